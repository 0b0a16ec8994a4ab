import type { OutputOf } from "@picofleet/api/calls";
import { clip, undisguised } from "@picofleet/protocol";
import { withApi } from "../api/index.ts";
import { printJson, printTable } from "../print.ts";
import { wholeNumber } from "../wiring/variables.ts";
import { personNamed } from "./find.ts";

type Party = OutputOf<"POST /api/audit/approvals/read">["entries"][number]["by"];

const MAX_LIMIT = 1000;
const MAX_LOG_LIMIT = 500;
const CALL_WIDTH = 80;

export async function showAudit(options: { limit: string; before?: string; json?: boolean }): Promise<void> {
  const limit = wholeNumber("--limit", options.limit, 1, MAX_LIMIT);
  const last = Number.MAX_SAFE_INTEGER;
  const before = options.before === undefined ? last : wholeNumber("--before", options.before, 1, last);
  const { entries: found, next } = await withApi(({ call }) =>
    call("POST /api/audit/approvals/read", { before, limit }),
  );
  const entries = found.map((entry) => ({ ...entry, at: new Date(entry.at).toISOString() }));
  if (options.json) return printJson({ entries, next });
  if (entries.length === 0) return console.log("The audit log has no entries to show.");

  const rows = entries.map(({ id, at, event, code, asker, by, tool, arguments: args, reason }) => [
    String(id),
    at.replace(/\.\d+/, ""),
    code,
    event,
    describePerson(asker),
    describePerson(by),
    clip(undisguised(`${tool} ${args ? JSON.stringify(args) : "(erased)"}`), CALL_WIDTH),
    clip(undisguised(reason ?? ""), CALL_WIDTH),
  ]);
  printTable([["ENTRY", "TIME", "CODE", "EVENT", "FOR", "BY", "CALL", "REASON"], ...rows]);
  if (next) console.log(`Older entries: picofleet people audit --before ${next}`);
}

export async function showLog(
  options: { limit: string; json?: boolean } & Partial<Record<"person" | "actions" | "cursor", string>>,
): Promise<void> {
  const { actions, cursor } = options;
  const limit = wholeNumber("--limit", options.limit, 1, MAX_LOG_LIMIT);
  const page = await withApi(async ({ call }) => {
    const person = options.person === undefined ? undefined : (await personNamed(call, options.person)).id;
    return call("GET /api/audit", { person, actions, cursor, limit });
  });
  if (options.json) return printJson(page);
  if (page.items.length === 0) return console.log("The audit log has no entries to show.");
  const rows = page.items.map(({ at, action, actor, subject, detail }) => [
    new Date(at).toISOString().replace(/\.\d+/, ""),
    action,
    ...[actor, subject].map((person) => clip(undisguised(person?.name ?? "-"), 40)),
    clip(
      undisguised(
        Object.entries(detail)
          .map((pair) => pair.join("="))
          .join(" "),
      ),
      CALL_WIDTH,
    ),
  ]);
  printTable([["TIME", "ACTION", "BY", "ABOUT", "DETAIL"], ...rows]);
  if (page.next) console.log(`Older entries: add --cursor ${page.next}`);
}

function describePerson(person: Party): string {
  return person ? `${clip(undisguised(person.name), 40)} (${person.account} ${person.id})` : "-";
}
