// The audit table and the approvals' audit, read as one list. Each is paged by its own ids.
import { desc, type SQL, sql } from "drizzle-orm";
import { formerIds, nameAndRole } from "../queries/people.ts";
import { type Query, statement, type Transaction } from "../statement.ts";
import type { Audited } from "./audit.ts";

const MAX_PATTERNS = 8;

type Named = { id: string; name: string };

export interface LogEntry {
  id: string;
  at: number;
  action: string;
  actor: Named | null;
  subject: Named | null;
  detail: NonNullable<Audited["detail"]>;
}

export interface LogFilter {
  /** Done by or to them. With `byOthers`, only what others did to them. */
  personId?: string;
  byOthers?: boolean;
  /** Actions, in which `*` stands for anything. */
  actions?: string[];
  cursor?: string;
  limit: number;
}

type Source = "change" | "approval";
type Side = "any" | "actor" | "subject";
type Params = Record<string, string | number> & { before: number; person: string; limit: number };

/** One statement for each side, so that each runs down an index and stops at the limit. */
function selecting(source: Source, side: Side) {
  return statement(({ db, t, p }: Query<Params>) => {
    const [table, action, subject] =
      source === "change"
        ? [t.audit, sql<string>`action`, sql<string | null>`subject_id`]
        : [t.approvalAudit, sql<string>`'approval.' || event`, sql<string | null>`person_id`];
    const patterns = Array.from({ length: MAX_PATTERNS }, (_, index) => p[`pattern${index}`] as SQL);
    const matches = patterns.map((pattern) => sql`(${pattern} <> '' and ${action} like ${pattern})`);
    const whose = { any: sql`1 = 1`, actor: sql`actor_id = ${p.person}`, subject: sql`${subject} = ${p.person}` }[side];
    return db
      .select({
        id: table.id,
        at: table.createdAt,
        action,
        actorId: sql<string | null>`actor_id`,
        subjectId: subject,
        detail: table.detail,
      })
      .from(table)
      .where(sql`${whose} and id < ${p.before} and (${sql.join(matches, sql` or `)})`)
      .orderBy(desc(table.id))
      .limit(sql.placeholder("limit"));
  });
}

const bySide = (source: Source) => ({
  any: selecting(source, "any"),
  actor: selecting(source, "actor"),
  subject: selecting(source, "subject"),
});
const SELECT = { change: bySide("change"), approval: bySide("approval") };

/** The newest first. A cursor is the last id that was given of each table. */
export async function readAuditLog(tx: Transaction, filter: LogFilter): Promise<{ items: LogEntry[]; next?: string }> {
  const { personId, byOthers, actions = ["*"], cursor = "", limit } = filter;
  const [, change, approval] = /^(\d{1,15})-(\d{1,15})$/.exec(cursor) ?? [];
  const before = { change: Number(change ?? 1e15 - 1), approval: Number(approval ?? 1e15 - 1) };
  const people = personId ? [personId, ...(await formerIds(tx, personId))] : [""];
  const sides: Side[] = personId ? (byOthers ? ["subject"] : ["subject", "actor"]) : ["any"];
  const patterns = Object.fromEntries(
    Array.from({ length: MAX_PATTERNS }, (_, index) => [`pattern${index}`, actions[index]?.replaceAll("*", "%") ?? ""]),
  );

  async function read(source: Source) {
    const rows = [];
    for (const person of people) {
      for (const side of sides)
        rows.push(
          ...(await SELECT[source][side](tx, { ...patterns, person, before: before[source], limit: limit + 1 })),
        );
    }
    return [...new Map(rows.map((row) => [row.id, { ...row, source }])).values()].sort((a, b) => b.id - a.id);
  }

  // Each table keeps its own order, also where a clock has gone back, or the cursor would skip entries.
  const [changes, approvals] = [await read("change"), await read("approval")];
  const nameOf = namer(tx);
  const items: LogEntry[] = [];
  for (let taken = 0; taken < limit; taken++) {
    const row = ((changes[0]?.at ?? -1) >= (approvals[0]?.at ?? -1) ? changes : approvals).shift();
    if (!row) break;
    const { id, at, action, actorId, subjectId, source } = row;
    before[source] = id;
    if (byOthers && people.includes(actorId ?? "")) continue;
    const [actor, subject] = [await nameOf(actorId), await nameOf(subjectId)];
    items.push({ id: `${source}-${id}`, at, action, actor, subject, detail: JSON.parse(row.detail) });
  }
  return { items, next: changes.length + approvals.length > 0 ? `${before.change}-${before.approval}` : undefined };
}

function namer(tx: Transaction): (id: string | null) => Promise<Named | null> {
  const names = new Map<string, string>();
  return async (id) => {
    if (id === null) return null;
    const name = names.get(id) ?? (await nameAndRole(tx, id))?.name ?? "";
    names.set(id, name);
    return { id, name };
  };
}
