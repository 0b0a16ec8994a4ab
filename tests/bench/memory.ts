// Times memory on a store with 100,000 memories: `node tests/bench/memory.ts sqlite|postgres`.
// One scope is full, 94 have 1,000 each, and so has the team. The words are made up, with the frequencies of real ones.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startPostgres } from "@picofleet/testkit/postgres";
import * as q from "../../packages/store/src/index.ts";
import { erasePerson, takeErasureStep } from "../../packages/store/src/queries/erasure/tasks.ts";
import { loadShelf, planImport, TEAM } from "../../packages/store/src/queries/memory/index.ts";
import { createLogger } from "../../packages/telemetry/src/index.ts";
import { briefingFor } from "../../services/worker/src/memory/briefing.ts";
import { runRecall } from "../../services/worker/src/tools/recall-run.ts";

const VOCABULARY = 30_000;
const letters = (length: number) => String.fromCharCode(...Array.from({ length }, () => 97 + Math.random() * 26));
const vocabulary = Array.from({ length: VOCABULARY }, (_, rank) =>
  letters(2 + Math.log10(rank + 1) + Math.random() * 3),
);
const word = () => vocabulary[Math.floor(VOCABULARY ** Math.random()) - 1];
const sentence = (length: number) => Array.from({ length }, word).join(" ");
const said = (text: string) => ({ type: "user", sender: "Tester", sentAt: 0, text });

const folder = mkdtempSync(join(tmpdir(), "picofleet-bench-"));
const postgres = process.argv[2] === "postgres" ? await startPostgres() : undefined;
const log = createLogger({ level: "warn" });
const store = await q.openStore({ url: await postgres?.createDatabase(), file: join(folder, "db") }, log);

async function fill(shelf: string, count: number) {
  const drafts = Array.from({ length: count }, () => ({ kind: "fact", day: null, text: sentence(15) }));
  await store.transaction(async (tx) => planImport(await loadShelf(tx, shelf), drafts, null).write(tx));
}

async function newScope(personId: string, memories: number) {
  const route = { account: "main", chat: { kind: "direct", id: personId }, abilities: {} };
  const address = { agent: "main", route, person: { personId, role: "member" } };
  const session = await store.transaction((tx) => q.lockSession(tx, address, 1));
  await fill(session.scopeId, memories);
  const { signal } = new AbortController();
  return { store, log, session, signal, lazy: {}, config: { memory: {} }, persona: { inputBudget: 100_000 } };
}

function report(name: string, times: number[]) {
  times.sort((a, b) => a - b);
  const at = (share: number) => times[Math.floor((times.length - 1) * share)].toFixed(1);
  console.log(`${name}: ${at(0.5)} ms (${at(0.95)}), at most ${at(1)}, of ${times.length}`);
}

async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function measure(name: string, work: () => Promise<unknown>) {
  const times = [];
  for (let run = 0; run < 60; run++) times.push(await timed(work));
  report(name, times);
}

await fill(TEAM, 1000);
const [full, usual] = [await newScope("full", 5000), await newScope("usual", 1000)];
for (let scope = 0; scope < 93; scope++) await newScope(`p${scope}`, 1000);

for (const [name, scope] of Object.entries({ "1,000": usual, "5,000": full })) {
  await measure(`Search of ${name}, uncached`, () => runRecall({ ...scope, lazy: {} }, { query: sentence(3) }));
  await measure(`Search of ${name}`, () => runRecall(scope, { query: sentence(3) }));
  await measure(`Briefing from ${name}`, () => briefingFor({ ...scope, history: [said(sentence(8))] }));
}

for (let from = 0; from < 20_000; from += 1000) {
  const entries = Array.from({ length: 1000 }, () => said(sentence(25)));
  await store.transaction((tx) => q.appendToLog(tx, full.session.id, from, entries));
}
await store.transaction((tx) =>
  q.saveProgress(
    tx,
    full.session.id,
    { logLength: 20_000, contextFrom: 0, crashes: 0, previewId: null, parked: 0 },
    null,
  ),
);
await runRecall(full, { query: word() });
const steps = [await timed(() => store.transaction((tx) => erasePerson(tx, "full", { stops: [] })))];
report("Confirming /forget-me, with 5,000 memories and 20,000 entries", steps.slice());
for (let step: { type: string } | undefined; step?.type !== "idle"; ) {
  steps.push(await timed(async () => (step = await store.transaction(takeErasureStep))));
}
report("Each later transaction", steps.slice(1));

await store.close();
await postgres?.remove();
rmSync(folder, { recursive: true });
