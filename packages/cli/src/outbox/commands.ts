import type { Call, OutputOf } from "@picofleet/api/calls";
import { clip, describeSize } from "@picofleet/protocol";
import { withApi } from "../api/index.ts";
import { printJson, printTable } from "../print.ts";
import { UsageError } from "../usage-error.ts";
import { wholeNumber } from "../wiring/variables.ts";

type Unsent = OutputOf<"GET /api/outbox">["items"][number] & { text?: string; fileName?: string };

const PAGE = 100;
const DONE = { retry: "back in line; a running dispatcher sends within 2 seconds", drop: "removed" };

export async function showOutbox({ json, text }: { json?: boolean; text?: boolean }): Promise<void> {
  const replies = await withApi(({ call }) => readAll(call, text));
  if (json) return printJson(replies);
  if (replies.length === 0) return console.log("Every reply has been delivered.");
  const rows = replies.map((reply) => [
    String(reply.id),
    reply.state,
    `${reply.account} ${reply.chat.id}`,
    reply.person?.name ?? "",
    `${new Date(reply.createdAt).toISOString().slice(0, 19)}Z`,
    reply.problem ?? "",
    clip(contentOf(reply), 60),
  ]);
  printTable([["ID", "STATE", "CHAT", "PERSON", "WRITTEN", "PROBLEM", text ? "TEXT" : ""], ...rows]);
  if (replies.some(({ state }) => state === "dead")) {
    console.error(
      '\nSend a dead letter again with "picofleet outbox retry ID", or remove it with "picofleet outbox drop ID".',
    );
    if (!text) console.error('"picofleet outbox --text" shows an owner what each says, and is audited.');
  }
}

async function readAll(call: Call, withText: boolean | undefined): Promise<Unsent[]> {
  const all: Unsent[] = [];
  let cursor: string | undefined;
  do {
    const { items, next } = await call("GET /api/outbox", { cursor, limit: PAGE });
    const ids = items.map(({ id }) => id);
    const texts = withText && ids.length > 0 ? (await call("POST /api/outbox/read", { ids })).items : [];
    all.push(...items.map((item) => ({ ...item, ...texts.find(({ id }) => id === item.id) })));
    cursor = next;
  } while (cursor);
  return all;
}

function contentOf({ text = "", fileName, fileBytes = 0 }: Unsent): string {
  return fileName === undefined ? text : `[${fileName}, ${describeSize(fileBytes)}] ${text}`;
}

export async function settleReplies(
  action: keyof typeof DONE,
  typed: string[],
  { all = false, waiting, json }: { all?: boolean; waiting?: boolean; json?: boolean },
): Promise<void> {
  if (all === typed.length > 0) throw new UsageError(`Give either --all or the ids that "picofleet outbox" lists.`);
  const ids = all ? undefined : typed.map((id) => wholeNumber("A reply's id", id, 1, Number.MAX_SAFE_INTEGER));
  const state = waiting ? "waiting" : "dead";
  const { count } = await withApi(({ call }) => call(`POST /api/outbox/${action}`, { state, ids, all }));
  if (json) return printJson({ count });
  const [one, many] = waiting ? ["waiting reply", "waiting replies"] : ["dead letter", "dead letters"];
  const none = waiting ? "No reply is waiting, other than any that is being sent just now." : `There are no ${many}.`;
  console.log(count === 0 ? none : `${count} ${count === 1 ? one : many} ${DONE[action]}.`);
}
