import { statSync } from "node:fs";
import { basename, join } from "node:path";
import type { OldChat, OldConversation, Place, Said } from "../plan.ts";
import { senderIn } from "./accounts.ts";
import { Fields } from "./fields.ts";
import { jsonLinesIn, parseLine } from "./lines.ts";
import { saidIn } from "./messages.ts";
import { placeAt, readSessionKey } from "./places.ts";
import { MIB, type Source } from "./source.ts";

/** Each entry holds a copy of its skills' descriptions, so the index grows large. */
const MAX_INDEX_BYTES = 64 * MIB;
/** What OpenClaw puts around a message for its own model. */
const WRAPPING = /^[^\n]*\(untrusted[^\n]*\):\n```json\n.*?\n```\s*|\[\[\s*reply_to[^\]]*\]\]\s*/gms;

export function readConversations(source: Source, id: string, agent: string, mainKey?: string): OldConversation[] {
  const folder = join(source.folder, "agents", id, "sessions");
  const indexFile = join(folder, "sessions.json");
  const text = source.text("conversation", indexFile, MAX_INDEX_BYTES);
  const index = text === undefined ? {} : parseLine(text);
  if (!index) source.leave("conversation", source.nameOf(indexFile), "It is damaged or cut off.");
  const unclaimed = new Set(source.list("conversation", folder).filter((file) => file.includes(".jsonl")));
  const byStem = Map.groupBy(unclaimed, (file) => basename(file).replace(/(-topic-.*)?\.jsonl$/, ""));
  const conversations = Object.entries(index ?? {}).flatMap(([key, value]): OldConversation | [] => {
    const entry = Fields.of(value);
    const [named, sessionId] = [basename(entry.text("session_file") ?? ""), entry.text("session_id")];
    const file = [join(folder, named), ...(byStem.get(sessionId ?? "") ?? [])].find((each) => unclaimed.has(each));
    if (!file) return [];
    unclaimed.delete(file);
    const updatedAt = source.attempt("conversation", file, () => {
      source.check(file);
      return entry.number("updated_at") ?? statSync(file).mtimeMs;
    });
    if (updatedAt === undefined) return [];
    return {
      key: `${key} ${sessionId}`,
      agent,
      updatedAt,
      place: placeOf(key, entry, mainKey),
      read: () => read(file),
    };
  });
  for (const file of unclaimed) {
    source.leave("conversation", source.nameOf(file), "Reset or deleted, so nothing says whose that was.");
  }
  return conversations;
}

/** The key has ids in lower case, or a person's linked name. The entry's origin has them as the platform does. */
function placeOf(key: string, entry: Fields, mainKey: string | undefined): Place {
  const { place } = readSessionKey(key, mainKey);
  const origin = entry.at("origin");
  const [channel, from] = [origin.text("provider") ?? entry.text("last_channel"), origin.text("from")];
  const isDirect = place.type === "shared" || (place.type === "chat" && place.kind === "direct");
  if (!channel || !from || !isDirect) return place;
  const known = { kind: "direct", sender: senderIn(from, [channel]), accountId: origin.text("account_id") } as const;
  const last = placeAt(channel, origin.text("native_channel_id"), known);
  if (last.type !== "chat") return place;
  return place.type === "shared" ? { ...place, last } : { ...last, thread: (place as OldChat).thread };
}

async function* read(file: string): AsyncGenerator<Said> {
  for await (const line of jsonLinesIn(file)) {
    if (!line) yield { type: "damaged" };
    else if (line.type === "compaction" && typeof line.summary === "string") {
      yield { type: "summary", text: line.summary, keepsFrom: String(line.firstKeptEntryId) };
    } else if (line.type === "message") {
      const said = saidIn(line.message, String(line.id));
      yield "text" in said ? { ...said, text: said.text.replaceAll(WRAPPING, "") || said.text } : said;
    }
  }
}
