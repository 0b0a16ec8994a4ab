import { chatKey } from "@picofleet/protocol";
import { addTopic, listTopics, type Store } from "@picofleet/store";
import { adoptDraft, draftEntries, dropDraft, isUnused } from "@picofleet/store/imports";
import { counted } from "../../backup/progress.ts";
import { GATEWAYS, type OldConversation } from "../plan.ts";
import { reasonOf } from "../read/source.ts";
import { type Chats, type Destination, describeChat } from "./chats.ts";
import { keyOf, type Settled, type Step } from "./step.ts";
import { type Logged, transcribe } from "./transcript.ts";

/** One batch holds SQLite for some milliseconds, so a running gateway goes on. */
const BATCH_ENTRIES = 500;
const BATCH_CHARACTERS = 1_000_000;
const PROGRESS_EVERY = 1000;

export async function planConversations(move: Settled, chats: Chats): Promise<Step[]> {
  const { plan, ledger, source } = move;
  const steps: Step[] = [];
  const taken = new Set<string>();
  let toolMessages = 0;
  // Of several for one chat, the newest is the one that goes on.
  for (const old of plan.conversations.toSorted((a, b) => b.updatedAt - a.updatedAt)) {
    const key = keyOf("conversation", old.agent, old.key);
    const [name = ""] = old.key.split(" ");
    let found = chats.locate(old.place);
    if (typeof found === "string" && chats.isOwnersChat(old.place)) {
      found = chats.terminal(old.place.type === "chat" ? old.place.channel : "default");
    }
    const before = ledger.amountOf(key);
    if (typeof found === "string" || !move.hasAgent(old.agent)) {
      const note = typeof found === "string" ? found : `There is no agent ${old.agent}.`;
      steps.push({
        area: "conversation",
        what: name,
        ...(before === undefined ? { status: "left", note } : { status: "earlier" }),
      });
      continue;
    }
    const what = describeChat(found);
    const counts = await measure(move, old, what).catch((error) => source.leave("conversation", name, reasonOf(error)));
    if (!counts) continue;
    const { messages, damaged } = counts;
    if (damaged > 0)
      source.leave("conversation", `${counted(damaged, "line")} of ${what}`, "Cut off, damaged or over 16 MiB.");
    if (before !== undefined) {
      steps.push({ area: "conversation", what, status: "earlier" });
      if (messages <= before) continue;
      source.leave(
        "conversation",
        `${counted(messages - before, "message")} of ${what}`,
        "Written after it was imported.",
      );
    } else if (messages > 0) {
      const chat = old.agent + chatKey(found.route.account, found.route.chat);
      const destination = found;
      const isAside = taken.has(chat) || chats.hasSession(found);
      toolMessages += counts.tools;
      taken.add(chat);
      steps.push({
        area: "conversation",
        what: `${what}, ${counted(messages, "message")}`,
        status: "new",
        note: isAside
          ? `If that chat has a conversation already, this becomes a /topic named ${source.gateway}.`
          : undefined,
        write: (store) => write(store, move, chats, { old, key, destination, messages }),
      });
    }
  }
  if (toolMessages > 0) {
    source.leave(
      "conversation",
      counted(toolMessages, "tool call or result", "tool calls and results"),
      "The tools here are others.",
    );
  }
  return steps;
}

async function measure(
  { progress }: Settled,
  old: OldConversation,
  what: string,
): Promise<Record<"messages" | "tools" | "damaged", number>> {
  const counts = { messages: 0, tools: 0, damaged: 0 };
  for await (const { type } of old.read()) {
    if (type === "tool") counts.tools++;
    else if (type === "damaged") counts.damaged++;
    else if (type !== "summary" && counts.messages++ % PROGRESS_EVERY === 0) {
      progress(`Reading ${what}: ${counted(counts.messages, "message")}`);
    }
  }
  return counts;
}

interface Writing {
  old: OldConversation;
  key: string;
  destination: Destination;
  messages: number;
}

async function write(
  store: Store,
  move: Settled,
  chats: Chats,
  { old, key, destination, messages }: Writing,
): Promise<void> {
  const { gateway } = move.source;
  // It has the form of a session's id, which it becomes.
  const draft = keyOf(gateway, key);
  const { personId, role } = (await store.transaction((tx) => chats.open(tx, old.agent, destination))).person;
  // The old logs do not say who in a group spoke.
  const isGroup = destination.route.chat.kind === "group";
  const voice = isGroup
    ? ({ sender: "Somebody in the group", person: { id: "imported", role: "guest" } } as const)
    : { sender: destination.senderId ?? "Operator", person: { id: personId, role } };
  let batch: Logged[] = [];
  let [length, characters, keeps] = [0, 0, 0];
  async function flush(): Promise<void> {
    await store.transaction((tx) => draftEntries(tx, draft, length, batch));
    [length, batch, characters] = [length + batch.length, [], 0];
    move.progress(
      `Importing ${describeChat(destination)}: ${Math.min(length, messages)} of ${counted(messages, "message")}`,
    );
  }
  try {
    for await (const logged of transcribe(old.read(), {
      ...voice,
      gateway: GATEWAYS[gateway],
      at: Math.round(old.updatedAt),
    })) {
      const { entry } = logged;
      if (entry.type === "summary") keeps = entry.keeps;
      characters += "text" in entry ? entry.text.length : 0;
      if (batch.push(logged) >= BATCH_ENTRIES || characters >= BATCH_CHARACTERS) await flush();
    }
    await flush();
    await store.transaction(async (tx) => {
      if (!(await move.ledger.mark(tx, key, messages))) return dropDraft(tx, draft);
      const { chatSessionId } = (await chats.open(tx, old.agent, destination)).session;
      let id = chatSessionId;
      if (!(await isUnused(tx, id))) {
        const names = (await listTopics(tx, id)).map(({ name }) => name.toLowerCase());
        let name: string = gateway;
        for (let number = 2; names.includes(name); number++) name = `${gateway}-${number}`;
        id = await addTopic(tx, chatSessionId, name, personId);
      }
      await adoptDraft(tx, draft, id, { length, contextFrom: length - 1 - keeps });
    });
  } catch (error) {
    await store.transaction((tx) => dropDraft(tx, draft)).catch(() => undefined);
    throw error;
  }
}
