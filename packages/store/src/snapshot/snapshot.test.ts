import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { chatKey, noSignals } from "@picofleet/protocol";
import { testLogger } from "@picofleet/testkit/log";
import { query, startPostgres, type TestPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import * as q from "../index.ts";
import * as jobs from "../queries/jobs/index.ts";
import { listOutbox, type OutboxEntry } from "../test-support.ts";
import { WholeStore } from "./index.ts";
import { tableShapes } from "./tables.ts";

const { log } = testLogger();
const abilities = { maxLength: 4096, lengthUnit: "utf16", markup: "plain", media: false, threads: true } as const;
const routeTo = (id: string) => ({ account: "main", chat: { kind: "direct" as const, id }, abilities });
const addressOf = (id: string) => ({ agent: "main", route: routeTo(id), person: { personId: id, role: "member" } });
const person = { id: "1", role: "member" };
const said = (text: string) => ({ type: "user" as const, messageId: "m", sender: "Tester", person, sentAt: 0, text });
const ODD_TEXT = "quote\" back\\slash\ttab\nline \u2028 é 😀 \\u0000 '";

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.remove());

type Database = Awaited<ReturnType<typeof newDatabase>>;
type Batches = { table: string; lines: string[] }[];

async function newDatabase(dialect: string) {
  const url = dialect === "Postgres" ? await postgres.createDatabase() : undefined;
  const location = { url, file: join(tempFolder(), "db") };
  const store = await q.openStore(location, log);
  onTestFinished(() => store.close());
  const sqlite = url ? undefined : new DatabaseSync(location.file);
  onTestFinished(() => sqlite?.close());
  return {
    run: <Result>(work: (tx: q.Transaction) => Promise<Result>) => store.transaction(work),
    sql: async (text: string) => (url ? query(url, text) : (sqlite?.prepare(text).all() ?? [])),
    async whole<Result>(work: (whole: WholeStore) => Promise<Result>) {
      const whole = await WholeStore.open(location, log);
      return work(whole).finally(() => whole.close());
    },
  };
}

function dump(database: Database, meanwhile?: () => Promise<unknown>) {
  return database.whole(async (whole) => {
    const { batches } = await whole.snapshot();
    await meanwhile?.();
    const all: Batches = [];
    for await (const batch of batches) all.push(batch);
    return all;
  });
}

function load(database: Database, batches: Batches, { overwrite = true, from = 1, to = 1, takenAt = Date.now() } = {}) {
  return database.whole(async (whole) => {
    const replacement = await whole.beginReplacement({ shards: { from, to }, takenAt });
    for (const { table, lines } of batches) await replacement.add(table, lines);
    return replacement.commit(overwrite);
  });
}

const rowsOf = (batches: Batches, name: string) =>
  batches.filter(({ table }) => table === name).flatMap(({ lines }) => lines.map((line) => JSON.parse(line)));

function say(database: Database, chat: string, item = said("hello")) {
  return database.run(async (tx) => {
    const session = await q.lockSession(tx, addressOf(chat), 1);
    return { id: session.id, item: await q.addToInbox(tx, session, item) };
  });
}

const addReply = (database: Database, markdown: string) =>
  database.run((tx) => q.addReply(tx, { route: routeTo("1"), markdown, answers: [] }, null));

describe.each([
  ["SQLite", "Postgres"],
  ["Postgres", "SQLite"],
])("a snapshot of %s, restored to %s", (from, to) => {
  const pair = () => Promise.all([newDatabase(from), newDatabase(to)]);

  it("knows every table and column that the database has, but the search index and generated columns", async () => {
    const columns = await (await newDatabase(from)).sql(
      from === "Postgres"
        ? `select table_name as t, column_name as c from information_schema.columns
            where table_schema = 'public' and is_generated = 'NEVER'`
        : "select t.name as t, c.name as c from sqlite_schema t, pragma_table_info(t.name) c where t.type = 'table'",
    );
    const notCarried = /^(migrations|sqlite_sequence|search_marks|passages|passage_words.*)$/;
    const own = columns.filter(({ t }) => !notCarried.test(String(t)));
    const known = tableShapes().flatMap(({ name, columns }) => columns.map((column) => `${name}.${column.name}`));
    expect(known.sort()).toEqual(own.map(({ t, c }) => `${t}.${c}`).sort());
  });

  it("takes rows from before sessions could wait, and messages named their person", async () => {
    const target = await newDatabase(to);
    const route = JSON.stringify(routeTo("1"));
    const counts = { shard: 0, log_length: 1, context_from: 0, crashes: 0, stop_item: 0, epoch: 0 };
    const entry = JSON.stringify({ ...said('"person": me'), person: undefined });
    const rows = {
      scopes: { id: "scope", key: "k", shard: 0 },
      sessions: { id: "session", key: "k", agent: "main", scope_id: "scope", route, ...counts },
      session_log: { session_id: "session", position: 0, entry, created_at: 1 },
    };
    await load(
      target,
      Object.entries(rows).map(([table, row]) => ({ table, lines: [JSON.stringify(row)] })),
    );
    const restored = await dump(target);
    expect(rowsOf(restored, "sessions")).toMatchObject([{ parked: 0 }]);
    expect(JSON.parse(rowsOf(restored, "session_log")[0].entry)).toMatchObject({
      text: '"person": me',
      person: { role: "guest" },
    });
  });

  it("carries every value of every table there and back", async () => {
    const [source, target] = await pair();
    // One text serves as every key and every reference.
    for (const { name, columns } of tableShapes()) {
      const values = columns.map(({ name, type, required }) =>
        (name === "due_at" && !required) || name === "parent_id" || name === "side"
          ? "null"
          : type === "number"
            ? 2 ** 52 + 1
            : `'${ODD_TEXT.replaceAll("'", "''")}'`,
      );
      await source.sql(`insert into ${name} (${columns.map(({ name }) => name)}) values (${values})`);
    }
    const before = await dump(source);
    await load(target, before);
    await load(source, await dump(target));
    const after = await dump(source);

    const [{ id: session }, { id: scope }] = [rowsOf(after, "sessions")[0], rowsOf(after, "scopes")[0]];
    const lease = { owner: null, epoch: expect.any(Number) };
    const changed: Record<string, object> = {
      scopes: { id: scope, shard: 0 },
      sessions: {
        id: session,
        scope_id: scope,
        shard: 0,
        stop_item: 0,
        preview_id: null,
        current_topic: session,
        ...lease,
      },
      outbox: lease,
    };
    for (const { name } of tableShapes()) {
      const [row] = rowsOf(before, name);
      const ids = { ...(row.session_id && { session_id: session }), ...(row.scope_id && { scope_id: scope }) };
      expect(rowsOf(after, name)).toEqual(name === "approvals" ? [] : [{ ...row, ...ids, ...changed[name] }]);
    }
  });

  it("keeps a job for its chat, and ends the run that it had under way", async () => {
    const [source, target] = await pair();
    const chat = await source.run(async (tx) => {
      const { scopeId } = await q.lockSession(tx, addressOf("1"), 1);
      const [key, speaker] = [await jobs.chatSessionKey(tx, scopeId, routeTo("1")), { id: "p", role: "member" }];
      const times = { nextAt: 9, plannedAt: 1, createdAt: 1, failures: 0, reason: null, lastResult: null };
      const job = { id: "j", personId: "p", scopeId, chat: key, slot: null, state: "active", text: "go", ...times };
      await jobs.insertJob(tx, job);
      await jobs.recordRun(tx, job, { scheduledAt: 5, startedAt: 5, outcome: "running", detail: "" });
      const turn = { chat: key, key: "job:j", side: { label: "j" }, speaker, text: "go" };
      await q.addReply(
        tx,
        { route: routeTo("1"), markdown: "so far", answers: [] },
        await jobs.startSideTurn(tx, turn, noSignals()),
      );
      return key;
    });
    await load(target, await dump(source));

    const after = await dump(target);
    expect(rowsOf(after, "sessions")).toMatchObject([{ key: chat, due_at: null }]);
    expect(rowsOf(after, "jobs")).toMatchObject([{ chat, next_at: 9, scope_id: rowsOf(after, "scopes")[0].id }]);
    expect(rowsOf(after, "job_runs")).toMatchObject([{ outcome: "stopped" }]);
    expect([rowsOf(after, "inbox"), rowsOf(after, "outbox").length]).toEqual([[], 1]);
  });

  it("sees one moment while chats go on, in bounded batches", async () => {
    const [source] = await pair();
    const { id } = await say(source, "1");
    await source.run((tx) => q.appendToLog(tx, id, 0, Array(300).fill(said("x".repeat(20_000)))));
    const batches = await dump(source, () => say(source, "2"));
    expect(["sessions", "inbox", "session_log"].map((name) => rowsOf(batches, name).length)).toEqual([1, 1, 300]);
    expect(Math.max(...batches.map(({ lines }) => lines.join().length))).toBeLessThan(1_100_000);
  });

  it("carries large blobs in bounded batches, also after many small ones", async () => {
    const [source, target] = await pair();
    const { id } = await say(source, "1");
    const content = randomBytes(5_000_000);
    await source.run(async (tx) => {
      for (let count = 0; count < 60; count++) await q.saveBlob(tx, id, `small${count}`, Buffer.from("x"));
      await q.saveBlob(tx, id, "very large", content);
    });
    const batches = await dump(source);
    expect(Math.max(...batches.map(({ lines }) => lines.join().length))).toBeLessThan(1_600_000);
    await load(target, batches);
    const restored = await say(target, "1");
    const base64 = await target.run((tx) => q.readBlob(tx, restored.id, "very large"));
    expect(content.equals(Buffer.from(base64, "base64"))).toBe(true);
  });

  it("ends a turn that was summarised halfway, in a log whose start is gone, and logs no waiting command", async () => {
    const [source, target] = await pair();
    const { id } = await say(source, "1", { ...said(""), messageId: "command", command: "retry" });
    const summary = { type: "summary", text: "so far", keeps: 2, facts: [] };
    const entries = [said("look"), { type: "opened", text: "a photo" }, summary];
    await source.run((tx) => q.appendToLog(tx, id, 40, entries));
    await source.sql("update sessions set log_length = 43, context_from = 40");
    await load(target, await dump(source));

    const [session] = await target.sql("select id, log_length from sessions");
    const ending = [{ type: "end" }, { type: "note" }];
    expect(await target.run((tx) => q.readLog(tx, String(session.id), 0))).toMatchObject([...entries, ...ending]);
    expect(Number(session.log_length)).toBe(45);
    expect(await target.run(listOutbox)).toMatchObject([{ reply: { answers: ["m", "command"] } }]);
  });

  it("goes on counting above the restored rows, so that order holds and a new stop is heard", async () => {
    const [source, target] = await pair();
    for (const markdown of ["first", "second"]) await addReply(source, markdown);
    for (let count = 0; count < 5; count++) await say(source, "1", { type: "stop" });
    await source.sql("delete from inbox where id > 2");
    await load(target, await dump(source));

    await addReply(target, "third");
    expect((await target.run(listOutbox)).map(({ reply }) => reply.markdown)).toEqual(["first", "second", "third"]);
    const { id } = await say(target, "1");
    const claimed = await target.run((tx) => q.claimSession(tx, id, "worker"));
    expect((await say(target, "1", { type: "stop" })).item).toBeGreaterThan(claimed.stopItem);
  });

  it("cuts off whoever held a session or a reply", async () => {
    const [database] = await pair();
    const { id } = await say(database, "1");
    await addReply(database, "unsent");
    const chat = chatKey("main", routeTo("1").chat);
    const session = await database.run((tx) => q.claimSession(tx, id, "worker"));
    const reply = await database.run((tx) => q.claimReply(tx, chat, "dispatcher"));
    await load(database, await dump(database));

    expect(await database.run((tx) => q.lockHeldSession(tx, session, 0))).toBeUndefined();
    await database.run((tx) => q.removeReply(tx, reply));
    expect(await database.run((tx) => q.claimReply(tx, chat, "another"))).toMatchObject({ unconfirmed: 2 });
  });

  it("ends open and waiting turns with a notice, keeps their messages, and shelves old replies", async () => {
    const [source, target] = await pair();
    const [calling] = [await say(source, "1"), await say(source, "2"), await say(source, "3")];
    await say(source, "3", { type: "stop" });
    const calls = ["a", "b", "c"].map((id) => ({ id, name: "exec", arguments: "{}" }));
    const result = { type: "tool", index: 0, output: "ran", isError: false };
    const answer = { type: "assistant", text: "", calls: [], model: "m" };
    const entries = [said("hi"), answer, said("go"), { ...answer, calls }, result];
    await source.run((tx) => q.appendToLog(tx, calling.id, 0, entries));
    await source.sql(`update sessions set log_length = 5 where id = '${calling.id}'`);
    await addReply(source, "old");
    await source.sql("update outbox set created_at = created_at - 90000000");

    const unknown = { type: "tool", isError: true, output: expect.stringContaining("Outcome unknown") };
    const ending = [
      { type: "end", reason: "failed", detail: expect.any(String) },
      { type: "note", text: expect.stringContaining("restored") },
    ];
    const notice = (chat: string, answers: string[]) => ({
      dead: false,
      reply: { route: routeTo(chat), answers, markdown: expect.stringContaining('"continue"') },
    });
    for (const [age, notices] of [
      [0, [notice("1", ["m", "m"]), notice("2", ["m"])]],
      [90_000_000, []],
    ]) {
      await load(target, await dump(source), { takenAt: Date.now() - age });
      const logs = [];
      for (const { id, log_length } of await target.sql("select id, log_length from sessions order by route")) {
        logs.push(await target.run((tx) => q.readLog(tx, String(id), 0)));
        expect(logs.at(-1)).toHaveLength(Number(log_length));
      }
      expect(logs).toEqual([
        [...entries, { ...unknown, index: 1 }, { ...unknown, index: 2 }, said("hello"), ...ending],
        [said("hello"), ...ending],
        [said("hello"), { type: "end", reason: "stopped" }],
      ]);
      expect(await target.sql("select 1 from inbox union select 1 from sessions where due_at is not null")).toEqual([]);
      const chatOf = ({ dead, reply }: OutboxEntry) => (dead ? 0 : Number(reply.route.chat.id));
      const outbox = (await target.run(listOutbox)).sort((a, b) => chatOf(a) - chatOf(b));
      expect(outbox).toMatchObject([{ dead: true }, ...notices]);
    }
  });

  it("ends a parked turn, and leaves no subagent or approval waiting", async () => {
    const [source, target] = await pair();
    const [parked, idle] = [await say(source, "1"), await say(source, "2")];
    const calls = [{ id: "a", name: "spawn", arguments: "{}" }];
    const entries = [
      said("go"),
      { type: "assistant", text: "", calls, model: "m" },
      { type: "tool", index: 0, output: "started", isError: false, awaits: ["one", "two"] },
      { ...said("done"), messageId: "one", event: { key: "one" } },
    ];
    await source.run((tx) => q.appendToLog(tx, parked.id, 0, entries));
    await source.sql("delete from inbox");
    await source.sql("update sessions set due_at = null");
    await source.sql(`update sessions set log_length = 4, parked = 1 where id = '${parked.id}'`);
    await source.run(async (tx) => {
      for (const [id, parentId, rootId] of [
        ["child", parked.id, parked.id],
        ["grandchild", "child", parked.id],
        ["background", idle.id, idle.id],
      ]) {
        const rest = { state: "running", detail: {}, timeoutMs: 1000, model: "m", expert: null, restrictions: {} };
        await q.createSubagent(tx, { id, parentId, rootId, task: said("task"), ...rest }, noSignals());
      }
      await q.addReply(tx, { route: routeTo("1"), markdown: "a file", answers: [] }, "grandchild");
      const request = { personId: "1", approver: "admin", role: "member", tool: "exec", arguments: {} };
      await q.openApproval(tx, { ...request, code: "c", sessionId: parked.id, route: routeTo("1") }, 60_000);
    });
    await load(target, await dump(source));

    const sessions = await target.sql("select id from sessions where parked = 0 and due_at is null order by route");
    expect(await target.sql("select id from sessions order by route")).toEqual(sessions);
    expect(sessions).toHaveLength(2);
    expect(await target.sql("select 1 from subagents union select 1 from approvals")).toEqual([]);
    expect(await target.sql("select 1 from inbox")).toHaveLength(2);
    for (const { id } of sessions) {
      const [{ item }] = await target.run((tx) => q.readInbox(tx, String(id)));
      expect(item).toEqual({ type: "note", text: expect.stringContaining("ended its subagents") });
    }
    const restored = await target.run((tx) => q.readLog(tx, String(sessions[0].id), 0));
    expect(restored).toMatchObject([...entries, { type: "end" }, { type: "note" }]);
    expect((await target.run(listOutbox)).map(({ reply }) => reply.answers)).toEqual([[], ["m"]]);
    expect(await target.sql("select distinct session_id as id from outbox")).toEqual([sessions[0]]);
  });

  it("brings installed skills, and keeps the copies of this installation's folders", async () => {
    const [source, target] = await pair();
    for (const [database, name] of [
      [source, "theirs"],
      [target, "ours"],
    ]) {
      for (const place of ["installed", "home"]) {
        await database.sql(
          `insert into skills (place, folder, facts, body) values ('${place}', '${name}', '{}', '""')`,
        );
      }
      await database.sql(`insert into expert_files (agent, key, reading) values ('main', '${name}', '{}')`);
    }
    await load(target, await dump(source));
    expect(await target.sql("select place, folder from skills order by place")).toEqual([
      { place: "home", folder: "ours" },
      { place: "installed", folder: "theirs" },
    ]);
    expect(await target.sql("select key from expert_files")).toEqual([{ key: "ours" }]);
  });

  it.each([
    "skills (place, folder, facts, body) values ('installed', 'ours', '{}', '')",
    "memories (short_id, kind, digest, text, words, saved_at) values ('a', 'fact', 'd', '', '', 0)",
  ])("discards nothing unasked that was put in before the first chat: %s", async (row) => {
    const [source, target] = await pair();
    await target.sql(`insert into ${row}`);
    expect(await load(target, await dump(source), { overwrite: false })).toBeUndefined();
  });

  it("deals scopes out to another number of shards, and keeps them on the same number", async () => {
    const [source, target] = await pair();
    for (const chat of "123456") await say(source, chat);
    const shardsAfter = async (options: object) => {
      await load(target, await dump(source), options);
      const rows = await target.sql(
        "select s.shard from sessions s join scopes c on c.id = scope_id and c.shard = s.shard",
      );
      return rows.map(({ shard }) => Number(shard)).sort();
    };
    expect(await shardsAfter({ from: 1, to: 3 })).toEqual([0, 0, 1, 1, 2, 2]);
    await source.sql("update scopes set shard = 2");
    expect(await shardsAfter({ from: 3, to: 3 })).toEqual([2, 2, 2, 2, 2, 2]);
    expect(await shardsAfter({ from: 3, to: 2 })).toEqual([0, 0, 0, 1, 1, 1]);
  });

  it("leaves the store as it was if it is in use, or if the last row is bad", async () => {
    const [source, target] = await pair();
    await say(source, "1");
    await addReply(source, "twice");
    await say(target, "2");
    const [batches, before] = [await dump(source), await dump(target)];
    expect(await load(target, batches, { overwrite: false })).toBeUndefined();
    await expect(load(target, [...batches, ...batches.slice(-1)])).rejects.toThrow(/unique/i);
    await expect(load(target, [{ table: "future", lines: [] }])).rejects.toThrow(/later build.*table future/);
    const widened = batches.map(({ table, lines }) => ({
      table,
      lines: lines.map((line) => `{"mood":1,${line.slice(1)}`),
    }));
    await expect(load(target, widened)).rejects.toThrow(/later build.*column "mood"/);
    expect(await dump(target)).toEqual(before);
  });
});

it("switches Postgres over while chats keep writing", async () => {
  const [source, target] = [await newDatabase("SQLite"), await newDatabase("Postgres")];
  await say(source, "restored");
  const batches = await dump(source);
  let restoring = true;
  const chats = [..."1234"].map(async (chat) => {
    while (restoring) await q.outlastOutage(() => say(target, chat), log);
  });
  await load(target, batches).finally(() => {
    restoring = false;
  });
  await Promise.all(chats);
  expect(await target.sql("select 1 from sessions where key like '%restored%'")).toHaveLength(1);
  expect(await target.sql("select 1 from inbox where session_id not in (select id from sessions)")).toEqual([]);
});
