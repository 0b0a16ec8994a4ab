import { pipeline } from "node:stream/promises";
import type { Session, SessionEntry } from "@picofleet/api";
import type { Call } from "@picofleet/api/calls";
import { isAtLeast } from "@picofleet/config";
import { printable, undisguised } from "@picofleet/protocol";
import { ApiRefusal } from "../api/client.ts";
import { withApi } from "../api/index.ts";
import { printJson, printTable } from "../print.ts";
import { wholeNumber } from "../wiring/variables.ts";

const MAX_PAGE = 500;

interface Options {
  limit: string;
  json?: boolean;
  mine?: boolean;
  reason?: string;
}

type ReadPage<Item> = (page: { cursor?: string; limit: number }) => Promise<{ items: Item[]; next?: string }>;

async function collect<Item>(typed: string, read: ReadPage<Item>): Promise<{ items: Item[]; hasMore: boolean }> {
  const most = wholeNumber("--limit", typed, 1, 1_000_000);
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await read({ cursor, limit: Math.min(MAX_PAGE, most - items.length) });
    items.push(...page.items);
    cursor = page.next;
  } while (cursor && items.length < most);
  return { items, hasMore: cursor !== undefined };
}

export async function listSessions({ limit, mine, json }: Options): Promise<void> {
  const { items, hasMore } = await withApi(async ({ call }) => {
    const of = !mine && isAtLeast((await call("GET /api/me")).role, "admin") ? "everybody" : "me";
    return collect(limit, (page) => call("GET /api/sessions", { of, ...page }));
  });
  if (json) printJson(items);
  else if (items.length === 0) console.log("There are no conversations yet.");
  else printTable([["ID", "WITH", "ACCOUNT", "AGENT", "ENTRIES", "ACTIVE", "TOPIC"], ...items.map(rowOf)]);
  if (hasMore) console.error("There are older ones. --limit shows more.");
}

function rowOf({ id, person, chat, account, agent, entries, activeAt, topic = "" }: Session): string[] {
  return [
    id,
    person?.name ?? `group ${chat.id}`,
    account,
    agent,
    String(entries),
    activeAt ? timeOf(activeAt) : "",
    topic,
  ];
}

function timeOf(at: number): string {
  return `${new Date(at).toISOString().slice(0, 19)}Z`;
}

/** The reason is undefined for the caller's own, which needs none. */
async function reach(call: Call, id: string, reason?: string): Promise<{ session: Session; reason?: string }> {
  const session = await call("GET /api/sessions/:id", { id: id.trim().toLowerCase() });
  if (session.own) return { session };
  if (reason !== undefined) return { session, reason };
  const whose = session.person ? `${undisguised(session.person.name)}'s` : "a group's";
  throw new ApiRefusal(
    403,
    `That conversation is ${whose}. An owner can read it with --reason "WHY", which goes into the audit log.`,
  );
}

export async function showSession(typed: string, options: Options): Promise<void> {
  const { session, items, hasMore } = await withApi(async ({ call }) => {
    const { session, reason } = await reach(call, typed, options.reason);
    const read: ReadPage<SessionEntry> = (page) => {
      const input = { id: session.id, order: "newest", ...page } as const;
      return reason === undefined
        ? call("GET /api/sessions/:id/entries", input)
        : call("POST /api/sessions/:id/entries", { ...input, reason });
    };
    return { session, ...(await collect(options.limit, read)) };
  });
  const entries = items.toReversed();
  if (hasMore) console.error('There are earlier entries. --limit shows more, and "picofleet sessions export" all.');
  if (options.json) printJson({ session, entries });
  else for (const entry of entries) console.log(describe(entry));
}

/** The text is indented, so that it cannot pass for another entry. */
function describe({ at, type, sender, text, calls = [] }: SessionEntry): string {
  const lines = [text, ...calls.map((call) => `Called ${call.name} ${call.arguments}`)].filter(Boolean);
  const body = lines.map((line) => `\n${printable(line).replaceAll(/^/gm, "  ")}`).join("");
  return `${timeOf(at)} ${sender ? `${type} ${undisguised(sender)}` : type}${body}\n`;
}

export function exportSession(typed: string, options: { format: "markdown" | "json"; reason?: string }): Promise<void> {
  return withApi(async ({ call, download }) => {
    const { session, reason } = await reach(call, typed, options.reason);
    const input = { id: session.id, format: options.format };
    const body = await (reason === undefined
      ? download("GET /api/sessions/:id/export", input)
      : download("POST /api/sessions/:id/export", { ...input, reason }));
    // A terminal would obey escapes in what people wrote.
    const text = process.stdout.isTTY ? body.setEncoding("utf8").map((piece: string) => printable(piece)) : body;
    await pipeline(text, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") throw error;
    });
  });
}
