import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { Refusal } from "@picofleet/protocol";
import type { OldAgent, OldConversation, Place, Said } from "../plan.ts";
import { senderIn } from "./accounts.ts";
import type { Fields } from "./fields.ts";
import { jsonLinesIn, type Line, parseLine } from "./lines.ts";
import { instantIn, saidIn } from "./messages.ts";
import { kindNamed, placeAt, readSessionKey } from "./places.ts";
import { MIB, type Source } from "./source.ts";

/** The early format is one JSON value, which cannot be streamed. */
const MAX_WHOLE_BYTES = 64 * MIB;

export function readConversations(source: Source, agent: OldAgent): OldConversation[] {
  return source.list("conversation", join(agent.workspace, "sessions")).flatMap((file) => {
    // PicoClaw converts an early file to the later format under the same name.
    const isWhole = /(?<!\.meta)\.json$/.test(file) && !existsSync(`${file}l`);
    if (!isWhole && !file.endsWith(".jsonl")) return [];
    const found = source.attempt("conversation", file, () => (isWhole ? whole(source, file) : byLines(source, file)));
    return found ? { ...found, agent: agent.name } : [];
  });
}

function whole(source: Source, file: string): Omit<OldConversation, "agent"> {
  function load(): Line & { messages: unknown[] } {
    const session = parseLine(source.read(file, MAX_WHOLE_BYTES));
    if (!session) throw new Refusal("It is damaged or cut off.");
    return { ...session, messages: Array.isArray(session.messages) ? session.messages : [] };
  }
  const { key = basename(file, ".json"), updated } = load();
  return {
    key: String(key),
    place: readSessionKey(String(key)).place,
    updatedAt: instantIn(updated) ?? statSync(file).mtimeMs,
    async *read(): AsyncGenerator<Said> {
      const { summary, messages } = load();
      if (summary && typeof summary === "string") yield { type: "summary", text: summary };
      for (const message of messages) yield saidIn(message);
    },
  };
}

function byLines(source: Source, file: string): Omit<OldConversation, "agent"> {
  source.check(file);
  const meta = source.json("conversation", file.replace(/\.jsonl$/, ".meta.json"));
  const key = meta.text("key") ?? basename(file, ".jsonl");
  const [skip, summary] = [meta.number("skip") ?? 0, meta.text("summary") ?? ""];
  return {
    key,
    place: placeOf(meta) ?? readSessionKey(key).place,
    updatedAt: instantIn(meta.text("updated_at")) ?? statSync(file).mtimeMs,
    async *read(): AsyncGenerator<Said> {
      let count = 0;
      for await (const line of jsonLinesIn(file)) {
        if (count++ === skip) yield { type: "summary", text: summary };
        yield saidIn(line);
      }
      if (count <= skip) yield { type: "summary", text: summary };
    },
  };
}

/** A later key is a hash, and what went into it is the scope. */
function placeOf(meta: Fields): Place | undefined {
  const scope = meta.at("scope");
  const channel = scope.text("channel");
  const aliases = meta.texts("aliases").map((alias) => readSessionKey(alias).place);
  if (!channel) return aliases.find(({ type }) => type !== "shared") ?? aliases[0];
  const [kindWord, ...id] = scope.at("values").text("chat")?.split(":") ?? [];
  const sender = scope.at("values").text("sender");
  if (id.length === 0) {
    // It spans chats. One sender's words in groups are still their own, but several people's are nobody's.
    if (sender) return placeAt(channel, undefined, { kind: "direct", sender: senderIn(sender, [channel]) });
    return channel === "cli" ? placeAt(channel, undefined) : { type: "shared" };
  }
  // The first alias of a direct chat has its sender.
  const [direct] = aliases.flatMap((place) => (place.type === "chat" && place.sender) || []);
  return placeAt(channel, id.join(":"), {
    kind: kindNamed(kindWord),
    sender: direct && senderIn(direct, [channel]),
    thread: scope
      .at("values")
      .text("topic")
      ?.replace(/^topic:/, ""),
  });
}
