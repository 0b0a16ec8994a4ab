// Times recall's search and retention on a large store: `node tests/bench/recall.ts sqlite|postgres [ROWS]`.
// Scopes have 20,000 entries each, of made-up words with the frequencies of real ones. All are indexed.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startPostgres } from "@picofleet/testkit/postgres";
import * as q from "../../packages/store/src/index.ts";
import { searchScope } from "../../packages/store/src/queries/history/search.ts";
import { loadShelf } from "../../packages/store/src/queries/memory/shelf.ts";
import { createLogger } from "../../packages/telemetry/src/index.ts";

const [dialect, rows = "1000000"] = process.argv.slice(2);
const [SCOPE_ENTRIES, VOCABULARY, WORDS_IN_AN_ENTRY] = [20_000, 30_000, 25];

let seed = 1;
function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}
const letters = (length: number) => String.fromCharCode(...Array.from({ length }, () => 97 + random() * 26));
const vocabulary = Array.from({ length: VOCABULARY }, (_, rank) => letters(2 + Math.log10(rank + 1) + random() * 3));
const sentence = (length: number) =>
  Array.from({ length }, () => vocabulary[Math.floor(VOCABULARY ** random()) - 1]).join(" ");

const folder = mkdtempSync(join(tmpdir(), "picofleet-bench-"));
const postgres = dialect === "postgres" ? await startPostgres() : undefined;
const location = { url: await postgres?.createDatabase(), file: join(folder, "db") };
const store = await q.openStore(location, createLogger({ level: "warn" }));

async function newScope(id: string, entries: number) {
  const route = { account: "main", chat: { kind: "direct", id }, abilities: {} };
  const session = await store.transaction(async (tx) => {
    const locked = await q.lockSession(tx, { agent: "main", route, person: { personId: id, role: "member" } }, 1);
    await q.addToInbox(tx, locked, { type: "stop" });
    const claimed = await q.claimSession(tx, locked.id, "bench");
    await q.saveProgress(tx, locked.id, { logLength: entries, contextFrom: 0, crashes: 0, previewId: null }, null);
    return claimed;
  });
  for (let from = 0; from < entries; from += 1000) {
    const batch = Array.from({ length: Math.min(1000, entries) }, (_, index) => ({
      ...(index % 2 ? { type: "assistant", calls: [], model: "m" } : { type: "user", sender: "Tester", sentAt: 0 }),
      text: sentence(WORDS_IN_AN_ENTRY),
    }));
    await store.transaction((tx) => q.appendToLog(tx, session.id, from, batch));
  }
  return session;
}

const search = (asker, query: string) =>
  store
    .transaction((tx) => loadShelf(tx, asker.scopeId))
    .then((shelf) =>
      searchScope(store, asker, query, { shelves: [shelf], indexForMs: 600_000, signal: new AbortController().signal }),
    );

async function report(name: string, times: number, work: () => Promise<unknown>) {
  const taken: number[] = [];
  for (let count = 0; count < times; count++) {
    const start = performance.now();
    await work();
    taken.push(Math.round(performance.now() - start));
  }
  taken.sort((a, b) => a - b);
  console.log(`${name}: median ${taken[times >> 1]} ms, 95th percentile ${taken[Math.floor(times * 0.95)]} ms`);
}

try {
  for (let stored = SCOPE_ENTRIES; stored < Number(rows); stored += SCOPE_ENTRIES) {
    await search(await newScope(`other${stored}`, SCOPE_ENTRIES), "index");
  }
  const me = await newScope("me", SCOPE_ENTRIES);
  await store.transaction((tx) =>
    q.saveFacts(
      tx,
      me.scopeId,
      Array.from({ length: 500 }, () => sentence(10)),
    ),
  );
  await report("First search", 1, () => search(me, sentence(3)));
  for (const words of [1, 3, 8]) await report(`Query of ${words}`, 60, () => search(me, sentence(words)));
  await report("Retention, nothing old", 20, () => store.transaction((tx) => q.findOldHistory(tx, 86_400_000, "")));
  await report("Retention, one batch", 20, () => store.transaction((tx) => q.deleteOldHistory(tx, me.id, 1)));
} finally {
  await store.close();
  await postgres?.remove();
  rmSync(folder, { recursive: true });
}
