// What asking for approval needs to know of chats.
import { type ChatState, chatKey, closesTurn, type Route } from "@picofleet/protocol";
import { and, eq, gt, gte, isNotNull, isNull, or, type SQL, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";
import { isInUse, likeliestSeen, routesOn } from "../jobs/people.ts";
import { asOwner, isOwnedBy } from "../own-scopes.ts";

const selectDirectRoute = statement(({ db, t: { sessions, scopes }, p }: Query<{ owner: string; routes: string }>) =>
  db
    .select({ route: sessions.route })
    .from(scopes)
    .innerJoin(sessions, eq(sessions.scopeId, scopes.id))
    .where(and(isOwnedBy(p.owner), isNotNull(sessions.role), isInUse, sql`${sessions.route} like ${p.routes}`))
    // The chat itself has a shorter route than any thread of it.
    .orderBy(...likeliestSeen, sql`length(${sessions.route})`)
    .limit(1),
);

const selectEntriesFrom = statement(({ db, t: { log }, p }: Query<{ id: string; from: number }>) =>
  db
    .select({ entry: log.entry })
    .from(log)
    .where(and(eq(log.sessionId, p.id), gte(log.position, p.from))),
);

const selectUnsent = statement(({ db, t: { outbox }, p }: Query<{ chat: string; pattern: string }>) =>
  db
    .select({ id: outbox.id })
    .from(outbox)
    .where(
      and(
        eq(outbox.chat, p.chat),
        sql`${outbox.reply} like ${p.pattern}`,
        // A first attempt that is under way may have arrived already.
        or(isNull(outbox.owner), gt(outbox.failures, 0)),
      ),
    ),
);

/** One statement, so that a reply on its way from a session to the outbox is seen in one of them. */
const selectSigns = statement(({ db, t, p }: Query<{ route: string; chat: string }>) => {
  const { sessions, outbox, approvals } = t;
  const inChat = (sign: SQL<string>, state: SQL) =>
    db
      .select({ sign })
      .from(sessions)
      .where(and(state, isNull(sessions.parentId), isNull(sessions.side), eq(sessions.route, p.route)));
  // Apart, so that each has its partial index.
  return inChat(sql`'working'`, isNotNull(sessions.dueAt))
    .unionAll(inChat(sql`'parked'`, sql`${sessions.parked} = 1`))
    .unionAll(
      db
        .select({ sign: sql<string>`'working'` })
        .from(outbox)
        .where(and(eq(outbox.chat, p.chat), isNotNull(outbox.dueAt))),
    )
    .unionAll(db.select({ sign: sql<string>`'asking'` }).from(approvals).where(eq(approvals.chat, p.chat)));
});

/** Undefined if they have never written to an agent directly, on that account if one is given. */
export async function directRouteOf(tx: Transaction, personId: string, account?: string): Promise<Route | undefined> {
  const [row] = await selectDirectRoute(tx, { owner: asOwner(personId), routes: routesOn(account) });
  return row && JSON.parse(row.route);
}

/** Whether the reply with that button has yet to reach the chat. */
export async function isButtonUnsent(tx: Transaction, chat: string, command: string): Promise<boolean> {
  return (await selectUnsent(tx, { chat, pattern: `%"command":${JSON.stringify(command)}%` })).length > 0;
}

export async function turnEndedSince(tx: Transaction, sessionId: string, position: number): Promise<boolean> {
  const rows = await selectEntriesFrom(tx, { id: sessionId, from: position });
  return rows.some(({ entry }) => closesTurn(JSON.parse(entry)));
}

/** `route` has to be as the bus parses it, since it is compared as text. */
export async function chatState(tx: Transaction, route: Route): Promise<ChatState> {
  const rows = await selectSigns(tx, { route: JSON.stringify(route), chat: chatKey(route.account, route.chat) });
  const has = (sign: string): boolean => rows.some((row) => row.sign === sign);
  if (has("working")) return "working";
  if (!has("parked")) return "idle";
  return has("asking") ? "asking" : "parked";
}
