// The parts of a turn that are too small to show in its time. These run from source, in this process.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { Refusal } from "@picofleet/protocol";
import { parseConfig } from "../../../packages/config/src/index.ts";
import * as q from "../../../packages/store/src/index.ts";
import { TEAM } from "../../../packages/store/src/queries/memory/index.ts";
import { Ledger } from "../../../packages/usage/src/index.ts";
import { describeUsage } from "../../../services/router/src/commands/usage.ts";
import { briefingFor } from "../../../services/worker/src/memory/briefing.ts";
import { runRecall } from "../../../services/worker/src/tools/recall-run.ts";
import { until } from "../../chaos/until.ts";
import { type Database, log } from "../database.ts";
import type { Deployment } from "../deployment.ts";
import { scaled } from "../inputs.ts";
import { counted, sample, type Table } from "../report.ts";
import { addHistory, addMemories, begin, type Team, today } from "../seed.ts";
import { needle } from "./search.ts";

const RUNS = 40;
const UNSUMMED = 256;

async function newScope(deployment: Deployment, database: Database) {
  const chat = deployment.newChat();
  const conversation = await begin(database, chat);
  const { id, scopeId } = conversation;
  const { signal } = new AbortController();
  const session = { id, scopeId, contextFrom: 0 };
  const scope = {
    store: database.store,
    log,
    session,
    signal,
    lazy: {},
    config: { memory: {} },
    persona: { inputBudget: 100_000 },
  };
  return { chat, conversation, scope };
}

function recalls(scope: object, texts: string[], words?: number) {
  const { query, text } = needle(texts, words);
  return async () => assert((await runRecall(scope, { query })).output.includes(text), `"${query}" was not found`);
}

async function memoryAndHistory(table: Table, deployment: Deployment, database: Database) {
  const { store } = database;
  await addMemories(database, TEAM, scaled(1000));
  let owner: Awaited<ReturnType<typeof newScope>>;
  for (const count of [1000, 5000].map(scaled)) {
    owner = await newScope(deployment, database);
    const { scope } = owner;
    const [memories, size] = [await addMemories(database, scope.session.scopeId, count), counted(count, "memories")];
    await table.time(["`recall`, not cached", size], RUNS, () => recalls({ ...scope, lazy: {} }, memories));
    await table.time(["`recall`", size], RUNS, () => recalls(scope, memories));
    await table.time(["The note for a message", size], RUNS, () => {
      const { query, text } = needle(memories, 8);
      const history = [{ type: "user", sender: "Tester", sentAt: 0, text: query }];
      return async () => assert(JSON.stringify(await briefingFor({ ...scope, history })).includes(text));
    });
  }

  const { chat, conversation, scope } = owner;
  const history = await addHistory(database, conversation, scaled(20_000));
  const size = counted(history.length, "messages");
  const last = needle(history.slice(-1), 1);
  const findsLast = async () => (await runRecall(scope, { query: last.query })).output.includes(last.text);
  await table.once(["`recall`, the first, which indexes", size], () => until("the index", findsLast, 0));
  for (const words of [1, 3, 8]) {
    await table.time([`\`recall\` of ${words} ${words > 1 ? "words" : "word"}`, size], RUNS, () =>
      recalls(scope, history, words),
    );
  }

  const left = () => database.number(`select count(*) from session_log where session_id = '${conversation.id}'`);
  await table.time("Retention, a pass with nothing to delete", 5, () => async () => {
    for (let after = ""; after !== undefined; ) {
      const { sessionIds, next } = await store.transaction((tx) => q.findOldHistory(tx, 86_400_000, after));
      assert.deepEqual(sessionIds, []);
      after = next;
    }
  });
  await table.time("Retention, deleting a batch", 5, async () => {
    const before = await left();
    return async () => {
      await store.transaction((tx) => q.deleteOldHistory(tx, conversation.id, 1));
      return async () => assert((await left()) < before, "Nothing was deleted");
    };
  });

  await chat("/forget-me", "");
  const [{ code }] = await database.rows("select code from erasure_requests");
  await table.once(["Confirming `/forget-me`, on Telegram", size], async () => {
    await chat(`/forget-me ${code}`, "");
    return async () =>
      assert.equal(await database.number(`select count(*) from sessions where id = '${conversation.id}'`), 0);
  });
  await table.once(["From then until the log is gone", size], () =>
    until("the erasure", async () => (await left()) === 0),
  );
}

async function budgets(table: Table, { home }: Deployment, { store, number }: Database, team: Team) {
  const size = counted(await number("select count(*) from usage_calls"), "calls");
  function configWith(limit: object) {
    const settings = {
      model_list: [{ model_name: "m", model: "openai/m" }],
      budgets: { person: limit, deployment: limit },
    };
    return parseConfig(JSON.stringify(settings), { file: "config.json", home, env: {} });
  }
  const config = configWith({ daily_usd: 1e6, monthly_tokens: 1e14 });
  const person = { id: "person0", role: "owner" };
  const abilities = { maxLength: 4096, lengthUnit: "utf16", markup: "plain", media: false, threads: false };
  const route = { account: "telegram", chat: { kind: "direct", id: "1" }, abilities };

  let calls = 0;
  const record = (tx: q.Transaction) =>
    q.recordCall(tx, {
      ...{ id: randomUUID(), calledAt: Date.now(), day: today(), agent: "main", model: "openai/m0", estimated: 0 },
      ...{ inputTokens: 900, cachedInputTokens: 0, cacheWriteTokens: 0, outputTokens: 100, microdollars: 1000 },
      personId: `person${calls++ % Math.min(1000, team.sessions)}`,
    });
  const addUnsummed = () => store.transaction((tx) => sample(UNSUMMED, () => () => record(tx)));
  const summed = () => number("select sum(calls) from usage_totals where person_id = ''");

  const inserts = [];
  await store.transaction(q.sumUsage);
  await table.time([`Budgets: summing ${UNSUMMED} calls`, size], 10, async () => {
    const before = await summed();
    inserts.push(...(await addUnsummed()));
    return async () => {
      await store.transaction(q.sumUsage);
      return async () => assert((await summed()) >= before + UNSUMMED, "The calls were not summed");
    };
  });
  table.add(["Budgets: the insert, without the commit", size], inserts);

  await addUnsummed();
  const applicant = { person, isDirect: true, modelName: "m", most: { tokens: 1, microdollars: 1 }, signal: undefined };
  const hooks = { settle: async () => undefined, onHold: () => undefined };
  const enter = (ledger: Ledger) => ledger.enter({ ...applicant, ...hooks, lease: { id: randomUUID(), epoch: 1 } });
  const ledgerWith = (config: object) => new Ledger({ store, log, config, now: Date.now });
  await assert.rejects(enter(ledgerWith(configWith({ monthly_tokens: 100 }))), Refusal);
  const ledger = ledgerWith(config);
  await table.time(["Budgets: a check", size], 100, () => () => enter(ledger));
  await table.time(["Budgets: an owner's `/usage`", size], 10, async () => {
    await addUnsummed();
    return async () =>
      assert.match(await store.transaction((tx) => describeUsage(tx, config, person, route, Date.now())), /Person \d/);
  });
}

export async function timeQueries(table: Table, deployment: Deployment, database: Database, team: Team) {
  table.note(
    "Unless Telegram is named, these call the store's code directly. Every search also covers the team's memories.",
  );
  await memoryAndHistory(table, deployment, database);
  await budgets(table, deployment, database, team);
}
