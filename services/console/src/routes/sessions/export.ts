import { Readable } from "node:stream";
import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Session, SessionEntry } from "@picofleet/api";
import { renderReply } from "@picofleet/markdown";
import { type Abilities, asCodeBlock, asCodeSpan, undisguised } from "@picofleet/protocol";
import type { Store } from "@picofleet/store";
import { type EntryPage, readEntries } from "@picofleet/store/console/sessions";
import type { Served } from "../route.ts";
import { entriesOf } from "./views.ts";

const ENTRIES_AT_ONCE = 100;
/** The model's Markdown is written anew, without HTML or images, which a viewer would run or load. */
const VIEWER: Abilities = {
  maxLength: 1_000_000,
  lengthUnit: "utf16",
  markup: "commonmark",
  media: false,
  threads: false,
};

const HEADINGS: Record<SessionEntry["type"], string> = {
  user: "User",
  assistant: "Assistant",
  tool: "Tool result",
  attachment: "Attachment",
  event: "Event",
  summary: "Summary",
  reset: "New conversation",
  stopped: "Stopped",
  failed: "Failed",
};

/** It is read as fast as the client takes it, and up to where the log ended at the start. */
export function exportOf(store: Store, session: Session, format: "markdown" | "json"): Served {
  const readFrom = (from: number): Promise<EntryPage> =>
    store.transaction((tx) => readEntries(tx, { id: session.id, order: "oldest", from, limit: ENTRIES_AT_ONCE }));
  async function* pages(): AsyncGenerator<SessionEntry[]> {
    for (let from: number | undefined = 0; from !== undefined && from < session.entries; await letOthersRun()) {
      const { entries, next }: EntryPage = await readFrom(from);
      yield entriesOf(entries.filter(({ position }) => position < session.entries));
      from = next;
    }
  }
  const [type, extension, write] =
    format === "json" ? ["application/json", "json", asJson] : ["text/markdown; charset=utf-8", "md", asMarkdown];
  const body = Readable.from(write(session, pages()), { objectMode: false });
  return { type, body, fileName: `conversation-${session.id.slice(0, 8)}.${extension}` };
}

async function* asJson(session: Session, pages: AsyncIterable<SessionEntry[]>): AsyncGenerator<string> {
  yield `{"session":${JSON.stringify(session)},"entries":[`;
  let count = 0;
  for await (const page of pages)
    yield page.map((entry) => `${count++ > 0 ? "," : ""}\n${JSON.stringify(entry)}`).join("");
  yield "\n]}\n";
}

async function* asMarkdown(session: Session, pages: AsyncIterable<SessionEntry[]>): AsyncGenerator<string> {
  const { person, chat, account, agent, topic } = session;
  const about = `${person ? asName(person.name) : `The group ${asName(chat.id)}`} with ${asName(agent)} on ${asName(account)}`;
  yield `# Conversation\n\n${about}${topic ? `, in the topic ${asName(topic)}` : ""}. Times are in UTC.\n`;
  for await (const page of pages) yield page.map(sectionOf).join("");
}

/** All that somebody wrote is in a fence or a quotation, so that it cannot pass for another entry. */
function sectionOf({ type, at, text, sender, calls = [], isError }: SessionEntry): string {
  const time = new Date(at).toISOString().slice(0, 16).replace("T", " ");
  const blocks = [
    `## ${sender ? asName(sender) : HEADINGS[type]}${isError ? " (error)" : ""}, ${time}`,
    ...(type === "assistant"
      ? renderReply(text, VIEWER).map((chunk) => chunk.text.replaceAll(/^/gm, "> "))
      : [text && asCodeBlock(text)]),
    ...calls.map((call) => `Called ${asName(call.name)}:\n\n${asCodeBlock(call.arguments)}`),
  ];
  return `\n${blocks.filter(Boolean).join("\n\n")}\n`;
}

function asName(name: string): string {
  return asCodeSpan(undisguised(name));
}
