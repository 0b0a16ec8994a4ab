import type { Session, SessionEntry } from "@picofleet/api";
import { clip, type LogEntry } from "@picofleet/protocol";
import { nameAndRole, type StoredEntry, type Transaction } from "@picofleet/store";
import { type Conversation, lastSaidIn } from "@picofleet/store/console/sessions";
import type { Caller } from "../route.ts";

const LAST_SAID_LENGTH = 140;

/** A topic's name is somebody's words too. */
export async function sessionOf(tx: Transaction, conversation: Conversation, caller: Caller): Promise<Session> {
  const { id, agent, route, personId, topic, logLength, activeAt, busy } = conversation;
  const own = personId === caller.id;
  const name = own ? caller.name : personId && (await nameAndRole(tx, personId))?.name;
  const said = own ? await lastSaidIn(tx, conversation) : undefined;
  return {
    ...{ id, agent, account: route.account, chat: route.chat },
    person: personId === undefined ? undefined : { id: personId, name: name ?? "" },
    ...{ own, topic: own ? topic : undefined, lastSaid: said && clip(said, LAST_SAID_LENGTH) },
    ...{ entries: logLength, activeAt: activeAt || undefined, busy },
  };
}

export function entriesOf(stored: StoredEntry[]): SessionEntry[] {
  return stored.flatMap(({ position, createdAt, entry }) => {
    const content = contentOf(entry);
    return content ? { position, at: entry.type === "user" ? entry.sentAt : createdAt, ...content } : [];
  });
}

/** Never a model's reasoning, nor the notes with which a turn is steered. */
function contentOf(entry: LogEntry): Omit<SessionEntry, "position" | "at"> | undefined {
  switch (entry.type) {
    case "user":
      if (entry.event) return { type: "event", text: entry.text };
      return {
        type: "user",
        sender: entry.sender,
        text: entry.command ? `/${entry.command} ${entry.text}`.trim() : entry.text,
      };
    case "assistant": {
      const calls = entry.calls.map(({ name, arguments: written }) => ({ name, arguments: written }));
      return { type: "assistant", text: entry.text, model: entry.model || undefined, calls };
    }
    case "tool":
      return { type: "tool", text: entry.output, isError: entry.isError };
    case "opened":
      return { type: "attachment", text: entry.text };
    case "note":
      return entry.sentFor && { type: "event", text: entry.text };
    case "summary":
      return { type: "summary", text: entry.text };
    case "end":
      return { type: entry.reason, text: entry.detail ?? "" };
    case "reset":
      return { type: "reset", text: "" };
  }
}
