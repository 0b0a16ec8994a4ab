import {
  exportAnySession,
  exportSession,
  getSession,
  listSessionEntries,
  listSessions,
  readAnySession,
  type Session,
  searchSessions,
} from "@picofleet/api";
import { ApiError, type OutputOf } from "@picofleet/api/calls";
import { isAtLeast } from "@picofleet/config";
import type { Transaction } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { findConversation, listConversations, type Place, readEntries } from "@picofleet/store/console/sessions";
import type * as z from "zod";
import { type Caller, checkRole, type Route, route } from "../route.ts";
import { entriesOf, sessionOf } from "./views.ts";

export function sessionRoutes(): Route[] {
  return [
    route(listSessions, async ({ of, person, cursor, limit }, { store, caller }) => {
      const personId = person ?? (of === "me" ? caller.id : undefined);
      if (personId !== caller.id) checkRole("admin", caller);
      return store.transaction(async (tx) => {
        const found = await listConversations(tx, { personId, after: placeIn(cursor), limit: limit + 1 });
        const items: Session[] = [];
        for (const each of found.slice(0, limit)) items.push(await sessionOf(tx, each, caller));
        const last = found.length > limit ? found[limit - 1] : undefined;
        return { items, next: last && `${last.activeAt}-${last.id}` };
      });
    }),

    route(searchSessions, async ({ query }, context) => (await import("./search.ts")).search(query, context)),

    route(getSession, ({ id }, { store, caller }) =>
      store.transaction((tx) => reach(tx, id, caller, isAtLeast(caller.role, "admin"))),
    ),

    route(listSessionEntries, (page, { store, caller }) =>
      store.transaction(async (tx) => {
        await reach(tx, page.id, caller, false);
        return readPage(tx, page);
      }),
    ),

    route(readAnySession, ({ reason, ...page }, { store, caller }) =>
      store.transaction(async (tx) => {
        await reachAudited(tx, page.id, caller, "conversation.read", reason);
        return readPage(tx, page);
      }),
    ),

    route(exportSession, async ({ id, format }, { store, caller }) => {
      const session = await store.transaction((tx) => reach(tx, id, caller, false));
      return (await import("./export.ts")).exportOf(store, session, format);
    }),

    route(exportAnySession, async ({ id, format, reason }, { store, caller }) => {
      const session = await store.transaction((tx) => reachAudited(tx, id, caller, "conversation.export", reason));
      return (await import("./export.ts")).exportOf(store, session, format);
    }),
  ];
}

function placeIn(cursor: string | undefined): Place | undefined {
  if (cursor === undefined) return undefined;
  const [, time, id] = /^(\d{1,15})-(.+)$/.exec(cursor) ?? [];
  if (!id) throw new ApiError(400, "cursor: must be the `next` of the page before.");
  return { activeAt: Number(time), id };
}

async function reach(tx: Transaction, id: string, caller: Caller, anybodys: boolean): Promise<Session> {
  const conversation = await findConversation(tx, id);
  if (conversation && (anybodys || conversation.personId === caller.id)) return sessionOf(tx, conversation, caller);
  throw new ApiError(404, `${anybodys ? "There is" : "You have"} no such conversation. It may have been deleted.`);
}

async function reachAudited(
  tx: Transaction,
  id: string,
  caller: Caller,
  action: string,
  reason: string,
): Promise<Session> {
  const session = await reach(tx, id, caller, true);
  const { account, chat, person } = session;
  await audit(tx, caller.id, {
    action,
    subjectId: person?.id,
    detail: { reason, account, chat: chat.id, session: id },
  });
  return session;
}

async function readPage(
  tx: Transaction,
  { cursor, ...page }: z.output<typeof listSessionEntries.input>,
): Promise<OutputOf<"GET /api/sessions/:id/entries">> {
  const { entries, next } = await readEntries(tx, { ...page, from: cursor === undefined ? undefined : Number(cursor) });
  return { items: entriesOf(entries), next: next?.toString() };
}
