// Times what budgets add to a turn, with a month of 1,000,000 calls by 1,000 people in the store.
// node tests/bench/usage.ts [sqlite|postgres]
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { query, startPostgres } from "@picofleet/testkit/postgres";
import { parseConfig } from "../../packages/config/src/index.ts";
import * as q from "../../packages/store/src/index.ts";
import { createLogger } from "../../packages/telemetry/src/index.ts";
import { Ledger } from "../../packages/usage/src/index.ts";
import { describeUsage } from "../../services/router/src/commands/usage.ts";

const NOW = Date.parse("2027-03-31T12:00:00Z");
const CALLS_A_DAY = 32_259;

function fillDay(index: number): string {
  const [from, to] = [index * CALLS_A_DAY, (index + 1) * CALLS_A_DAY - 1];
  return `with recursive n(i) as (select ${from} union all select i + 1 from n where i < ${to})
    insert into usage_calls select i, '${randomUUID()}', ${20270301 + index}, 'p' || (i % 1000), 'main',
      'openai/m' || (i % 3), 900, 0, 0, 100, 1000, 0, 'no' from n`;
}

const folder = mkdtempSync(join(tmpdir(), "picofleet-bench-"));
const file = join(folder, "db");
const postgres = process.argv[2] === "postgres" ? await startPostgres() : undefined;
const url = await postgres?.createDatabase();
const log = createLogger({ level: "warn" });
const store = await q.openStore({ url, file }, log);

async function execute(script: string): Promise<void> {
  if (url) return void (await query(url, script));
  const database = new DatabaseSync(file);
  database.exec(script);
  database.close();
}

async function time(
  name: string,
  runs: number,
  work: () => Promise<unknown>,
  before?: () => Promise<unknown>,
): Promise<void> {
  const times: number[] = [];
  while (times.length < runs) {
    await before?.();
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  console.log(`${name}: ${times.sort((a, b) => a - b)[runs >> 1]?.toFixed(3)} ms`);
}

let calls = 0;
function record(tx: q.Transaction): Promise<void> {
  const spender = { personId: `p${calls++ % 1000}`, agent: "main", model: "openai/m0" };
  const used = { inputTokens: 900, cachedInputTokens: 0, cacheWriteTokens: 0, outputTokens: 100, microdollars: 1000 };
  return q.recordCall(tx, {
    id: randomUUID(),
    calledAt: NOW + calls,
    day: 20270331,
    ...spender,
    ...used,
    estimated: 0,
  });
}

function addTail(): Promise<void> {
  return store.transaction(async (tx) => {
    for (let count = 0; count < 256; count++) await record(tx);
  });
}

try {
  for (let index = 0; index < 31; index++) {
    await execute(fillDay(index));
    await store.transaction(q.sumUsage);
  }
  await execute(
    "insert into people select distinct person_id, person_id, 'member', 0 from usage_totals where person_id <> ''",
  );
  await execute(url ? "vacuum analyze" : "pragma wal_checkpoint(truncate)");
  if (!url) console.log(`SQLite's file: ${Math.round(statSync(file).size / 2 ** 20)} MiB`);

  const limit = { daily_usd: 1e6, monthly_tokens: 1e14 };
  const settings = {
    model_list: [{ model_name: "m", model: "openai/m" }],
    budgets: { person: limit, deployment: limit },
  };
  const config = parseConfig(JSON.stringify(settings), { file: "config.json", home: folder, env: {} });
  const ledger = new Ledger({ store, log, config, now: () => NOW });
  const person = { id: "p1", role: "owner" } as const;
  const abilities = { maxLength: 4096, lengthUnit: "utf16", markup: "plain", media: false, threads: false } as const;
  const route = { account: "telegram", chat: { kind: "direct", id: "1" }, abilities } as const;
  const applicant = { person, isDirect: true, modelName: "m", most: { tokens: 1, microdollars: 1 }, signal: undefined };
  const hooks = { settle: async () => undefined, onHold: () => undefined };

  await store.transaction((tx) => time("Recording a call, inside a commit", 2000, () => record(tx)));
  await time("Summing 256 calls", 21, () => store.transaction(q.sumUsage), addTail);
  await addTail();
  await time("A check, with 256 calls not yet summed", 201, () =>
    ledger.enter({ ...applicant, ...hooks, lease: { id: randomUUID(), epoch: 1 } }),
  );
  for (const role of ["member", "owner"] as const) {
    const ask = () => store.transaction((tx) => describeUsage(tx, config, { ...person, role }, route, NOW));
    await time(`/usage as ${role}, with 256 calls not yet summed`, 21, ask, addTail);
  }
} finally {
  await store.close();
  await postgres?.remove();
  rmSync(folder, { recursive: true });
}
