import { join } from "node:path";
import { testLogger } from "@picofleet/testkit/log";
import { startPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished } from "vitest";
import * as q from "../index.ts";

const DAY_MS = 86_400_000;
const route = { account: "main", chat: { kind: "direct", id: "1" }, abilities: {} };

it.each(["SQLite", "Postgres"])("bounds records by age, number and length on %s", async (dialect) => {
  const postgres = dialect === "Postgres" ? await startPostgres() : undefined;
  const store = await q.openStore(
    { url: await postgres?.createDatabase(), file: join(tempFolder(), "db") },
    testLogger().log,
  );
  onTestFinished(() => store.close().then(() => postgres?.remove()));
  const select = (text: string) => store.transaction(async (tx) => (await tx.runText(text, [])).flat());
  async function tidy(historyMs: number) {
    const last = await store.transaction((tx) => q.lastStaleRecord(tx, historyMs));
    while (await store.transaction((tx) => q.forgetRecordsThrough(tx, last)));
    return Number(await select("select count(*) from turns"));
  }

  const ids = [8, 3, 1].map((days) => `${q.recordIdAt(Date.now() - days * DAY_MS)}x`);
  for (const id of ids)
    await store.transaction((tx) => q.addRecord(tx, route, { id, source: "message", outcome: "open" }));
  expect([await tidy(0), await tidy(30 * DAY_MS), await tidy(2 * DAY_MS)]).toEqual([2, 2, 1]);

  const steps = Array.from({ length: 1500 }, () => ({ type: "tool", at: 1 }));
  await store.transaction((tx) => q.changeRecords(tx, ids, { steps }));
  await store.transaction((tx) => q.changeRecords(tx, ids, { steps: [{ type: "send", at: 2 }], outcome: "answered" }));
  expect(await select("select outcome from turns where steps not like '%send%'")).toEqual(["answered"]);

  await select(`with recursive n (i) as (select 1 union all select i + 1 from n where i < ${q.KEPT_RECORDS + 1500})
    insert into turns (id, source, outcome, account, chat, created_at, updated_at, steps)
    select '${q.recordIdAt(Date.now())}' || (1000000 + i), '', '', '', '', 0, 0, '' from n`);
  expect(await tidy(0)).toBe(q.KEPT_RECORDS);
  expect(await select("select id from turns where outcome = 'answered'")).toEqual([]);
});
