import type { Session } from "@picofleet/api";
import type { OutputOf } from "@picofleet/api/calls";
import { clip, clipStart } from "@picofleet/protocol";
import { directScopeIds, findConversation } from "@picofleet/store/console/sessions";
import { type Match, searchScope } from "@picofleet/store/search";
import type { Context } from "../route.ts";
import { sessionOf } from "./views.ts";

type Results = OutputOf<"GET /api/sessions/search">;

const MAX_MATCHES = 30;
/** The index is built by searches, and whoever wants the rest asks again. */
const INDEX_FOR_MS = 50;
const DEADLINE_MS = 30_000;
const [LEAD_LENGTH, SNIPPET_LENGTH] = [60, 240];
const TYPES: Partial<Record<Match["kind"], Results["items"][number]["type"]>> = {
  user: "user",
  assistant: "assistant",
  tool: "tool",
  opened: "attachment",
  summary: "summary",
};

export async function search(query: string, { store, caller }: Context): Promise<Results> {
  const options = { shelves: [], indexForMs: INDEX_FOR_MS, signal: AbortSignal.timeout(DEADLINE_MS) };
  const matches: Match[] = [];
  let unindexed = 0;
  for (const scopeId of await store.transaction((tx) => directScopeIds(tx, caller.id))) {
    const found = await searchScope(store, { id: "", scopeId, contextFrom: 0 }, query, options);
    matches.push(...found.matches);
    unindexed += found.unindexed;
  }

  const items: Results["items"] = [];
  const sessions = new Map<string, Session | undefined>();
  await store.transaction(async (tx) => {
    for (const match of matches.sort((a, b) => b.score - a.score).slice(0, MAX_MATCHES)) {
      const { place, kind, time } = match;
      const type = TYPES[kind];
      if (!place || !type) continue;
      if (!sessions.has(place.sessionId)) {
        const conversation = await findConversation(tx, place.sessionId);
        sessions.set(place.sessionId, conversation && (await sessionOf(tx, conversation, caller)));
      }
      const session = sessions.get(place.sessionId);
      if (session) items.push({ session, position: place.position, at: time, type, text: snippetOf(match) });
    }
  });
  return { items, unindexed };
}

function snippetOf({ text, at }: Match): string {
  const lead = clipStart(text.slice(0, at), LEAD_LENGTH);
  const rest = clip(text.slice(at), SNIPPET_LENGTH - lead.length);
  const [before, after] = [lead.length < at ? "…" : "", at + rest.length < text.length ? "…" : ""];
  return before + (lead + rest).replaceAll(/\s+/g, " ").trim() + after;
}
