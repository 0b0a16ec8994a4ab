import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { noSignals } from "@picofleet/protocol";
import { testLogger } from "@picofleet/testkit/log";
import { query, startPostgres, type TestPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import * as q from "../../index.ts";
import { addToAudit, readAudit } from "../approvals/audit.ts";
import {
  erasePerson,
  finishExecutorJob,
  isErasureConfirmed,
  requestErasure,
  takeErasureStep,
} from "../erasure/tasks.ts";
import { searchScope } from "../history/search.ts";
import * as m from "./index.ts";

const fact = (text: string) => ({ kind: "fact", day: null, text });
const said = (id: string, text: string) => ({
  type: "user",
  person: { id, role: "member" },
  sender: "x",
  sentAt: 0,
  text,
});
const answer = (text: string) => ({ type: "assistant", text, calls: [], model: "m" });

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.remove());

describe.each(["SQLite", "Postgres"])("on %s", (dialect) => {
  async function open() {
    const url = dialect === "Postgres" ? await postgres.createDatabase() : undefined;
    const file = join(tempFolder(), "db");
    const store = await q.openStore({ url, file }, testLogger().log);
    const sqlite = url ? undefined : new DatabaseSync(file);
    onTestFinished(() => store.close().then(() => sqlite?.close()));
    const run: q.Store["transaction"] = (work) => store.transaction(work);
    const sql = async (text: string) => (url ? query(url, text) : (sqlite?.prepare(text).all() ?? []));
    const shelf = (name: string) => run((tx) => m.loadShelf(tx, name));
    return {
      run,
      sql,
      shelf,
      texts: async (name: string) => (await shelf(name)).memories.map(({ text }) => text),
      async change(name: string, plan: (shelf: m.Shelf) => m.Change) {
        const change = plan(await shelf(name));
        await run(change.write);
        return change;
      },
      async person(id: string) {
        await run((tx) => q.pairPerson(tx, "main", { id, name: `Name ${id}` }, "admin"));
        return (await run((tx) => q.countMessage(tx, "main", id))).personId;
      },
      /** A session with that log, which a worker holds if `isBusy`. */
      chat: (personId: string, entries: object[], { agent = "main", kind = "direct", isBusy = false } = {}) =>
        run(async (tx) => {
          const route = { account: "main", chat: { kind, id: kind === "group" ? "g" : personId }, abilities: {} };
          const locked = await q.lockSession(tx, { agent, route, person: { personId, role: "member" } }, 1);
          await q.addToInbox(tx, locked, { type: "stop" });
          const session = { ...(await q.claimSession(tx, locked.id, "worker")), logLength: entries.length };
          await q.appendToLog(tx, locked.id, 0, entries);
          await q.saveProgress(tx, locked.id, { ...session, parked: 0 }, isBusy ? "worker" : null);
          return session;
        }),
      async find(session: q.ClaimedSession, text: string) {
        const options = { shelves: [], indexForMs: 60_000, signal: new AbortController().signal };
        return (await searchScope(store, session, text, options)).matches.map((match) => match.text);
      },
      /** Does all that is due, and gives what executors were asked for. */
      async finish() {
        const asked = [];
        for (let step = await run(takeErasureStep); step.type !== "idle"; step = await run(takeErasureStep)) {
          if (step.type !== "executor") continue;
          asked.push(...step.sessions, ...step.scopes);
          await run((tx) => finishExecutorJob(tx, step));
        }
        return asked;
      },
    };
  }

  it("keeps what was asked for when compaction overflows, and refuses past its own limit", async () => {
    const { run, change, texts, shelf } = await open();
    await run((tx) => q.saveFacts(tx, "a", ["Likes tea", "Likes rain"]));
    await change("a", (own) => m.planSave(own, fact("likes TEA."), null));
    await run((tx) =>
      q.saveFacts(
        tx,
        "a",
        Array.from({ length: 2000 }, (_, n) => `fact ${n}`),
      ),
    );
    expect((await texts("a")).filter((text) => text.startsWith("Likes"))).toEqual(["Likes tea"]);

    const own = await shelf("a");
    const many = (count: number) => Array.from({ length: count }, (_, n) => fact(`saved ${n}`));
    expect(m.planImport(own, many(4999), null).outcome).toBe("Imported 4999. Already there: 0.");
    expect(() => m.planImport(own, many(5000), null)).toThrow("this would make 5001");
    expect(() => m.planSave(own, fact("x".repeat(2001)), null)).toThrow("holds 2000 characters");
  });

  it("does not learn a forgotten or corrected fact again, but saves it when asked", async () => {
    const { run, change, texts, sql } = await open();
    await change("a", (own) => m.planImport(own, ["My locker code is 4711", "我住在上海浦东"].map(fact), null));
    await change(m.TEAM, (team) => m.planSave(team, fact("Standup is at nine"), null));
    await change(m.TEAM, (team) => m.planDelete(team, team.memories[0]));
    await change("a", (own) => m.planDelete(own, own.memories[0]));
    await change("a", (own) => m.planEdit(own, own.memories[0], "Lives in Kyoto", null));
    expect(JSON.stringify(await sql("select text, words from memories"))).not.toMatch(/locker|上海/);
    const again = [
      "The code of Tester's locker is 4711.",
      "用户住在上海浦东",
      "The standup starts at nine",
      "Has a cat",
    ];
    await run((tx) => q.saveFacts(tx, "a", again));
    await change("a", (own) => m.planSave(own, fact("My locker code is 4711"), null));
    expect(await texts("a")).toEqual(["Lives in Kyoto", "Has a cat", "My locker code is 4711"]);
  });

  it("adds nothing by importing twice, and keeps the USER.md that is there", async () => {
    const { change, texts } = await open();
    await change("a", (own) => m.planSave(own, { kind: "user", day: null, text: "Tall" }, null));
    const drafts = m.fromMarkdown("## USER.md\n> Quick\n## Facts\n- ran\n- Ran.\n## 2026-01-31\n- ran");
    expect((await change("a", (own) => m.planImport(own, drafts, null))).outcome).toContain("Imported 3");
    expect((await change("a", (own) => m.planImport(own, drafts, null))).outcome).toContain("Imported 0");
    expect(await texts("a")).toEqual(["Tall\n\nQuick", "ran", "ran"]);
  });

  it("tells a claim of the scope's memories and the team's, and of nobody else's", async () => {
    const { chat, change } = await open();
    await change("other", (own) => m.planSave(own, fact("theirs"), null));
    expect((await chat("1", [])).hasMemories).toBe(0);
    await change(m.TEAM, (team) => m.planSave(team, fact("ours"), null));
    expect((await chat("2", [])).hasMemories).toBe(1);
  });

  it("leaves briefings out of search", async () => {
    const { chat, find } = await open();
    const notes = [
      { type: "note", text: "plum briefed", briefing: true },
      { type: "note", text: "plum noted" },
    ];
    expect(await find(await chat("1", notes), "plum")).toEqual(["plum noted"]);
  });

  it("erases a session with its subagents, fences its worker out, and leaves a long log to batches", async () => {
    const { run, sql, chat, find, finish } = await open();
    const parent = await chat("1", Array(700).fill(said("1", "plum")), { isBusy: true });
    const [child, other] = [await chat("2", [said("2", "pear")]), await chat("3", [said("3", "fig")])];
    await sql(`update sessions set parent_id = '${parent.id}' where id = '${child.id}'`);
    await run((tx) => q.saveBlob(tx, child.id, "blob", Buffer.from("pear")));
    await find(parent, "plum");
    const signals = noSignals();
    await run((tx) => q.eraseSession(tx, parent.id, signals));
    expect(await run((tx) => q.lockHeldSession(tx, parent, 700))).toBeUndefined();
    expect(signals.stops.map(({ session }) => session).sort()).toEqual([parent.id, child.id].sort());
    expect(await sql("select 1 from session_log")).toHaveLength(502);

    expect((await finish()).sort()).toEqual([parent.id, child.id].sort());
    const left = ["session_log", "inbox", "blobs", "passages", "search_marks"].map(
      (table) => `select session_id from ${table}`,
    );
    expect(await sql(`select id from sessions union ${left.join(" union ")}`)).toEqual([{ id: other.id }]);
    expect(await sql("select 1 from passage_words")).toEqual([]);
  });

  it("keeps a chat's newest reply handle, but not for long if its sender is erased or a stranger", async () => {
    const { run, sql, person } = await open();
    const route = (id: string) => ({
      account: "main",
      chat: { kind: "direct", id, thread: "t" },
      abilities: { handles: true },
    });
    const inDays = (days: number) => Date.now() + days * 86_400_000;
    const save = (id: string, value: string, days: number) =>
      run((tx) => q.saveReplyHandle(tx, route(id), { value, expiresAt: inDays(days) }));
    for (const id of ["1", "12", "3"]) await save(id, "new", 400);
    await save("12", "late", 399);
    await save("4", "expired", -1);
    const me = await person("1");
    await run((tx) => erasePerson(tx, me, noSignals()));
    await run((tx) => q.requestPairing(tx, route("3"), { id: "3", name: "" }));

    const found = [];
    for (const id of ["1", "12", "3", "4"]) found.push(await run((tx) => q.findReplyHandle(tx, route(id))));
    expect(found).toEqual(["new", "new", "new", undefined]);
    await run(q.forgetExpiredHandles);
    const rows = await sql("select expires_at from reply_handles order by expires_at");
    expect(rows.map((row) => Math.round((Number(row.expires_at) - Date.now()) / 86_400_000))).toEqual([0, 7, 400]);
  });

  it("erases a person under every agent, and in a group once its turn is over", async () => {
    const { run, sql, chat, find, finish, person, change, texts } = await open();
    const [me, you] = [await person("1"), await person("2")];
    const mine = [await chat(me, [said(me, "plum")]), await chat(me, [said(me, "plum")], { agent: "second" })];
    const yours = await chat(you, [said(you, "pear")]);
    const summary = { type: "summary", text: "plum gist", keeps: 0, facts: ["Grows plums"] };
    const log = [
      said(you, "pear 1"),
      answer("pear 2"),
      said(me, "plum"),
      said(you, "pear 3"),
      answer("re plum"),
      summary,
    ];
    const quoting = { ...said(you, "pear 4"), quote: { sender: "Name 1", text: "plum" } };
    const group = await chat(me, [...log, quoting, answer("pear 5")], { kind: "group", isBusy: true });
    await run((tx) => q.saveFacts(tx, group.scopeId, summary.facts));
    for (const name of [mine[1].scopeId, group.scopeId]) await change(name, (own) => m.planSave(own, fact("plum"), me));
    await change(m.TEAM, (team) => m.planSave(team, fact("for all"), me));
    await change(group.scopeId, (own) => m.planSave(own, fact("pear"), you));
    const detail = { tool: "exec", arguments: { command: "plum" }, account: "main", chat: "1" };
    await run((tx) => addToAudit(tx, { code: "c", event: "approved", personId: me, actorId: you }, detail));
    expect(await find(group, "plum")).toHaveLength(3);

    await run((tx) => erasePerson(tx, me, noSignals()));
    expect((await finish()).sort()).toEqual(mine.flatMap(({ id, scopeId }) => [id, scopeId]).sort());
    expect(await find(group, "plum")).toHaveLength(3);
    await run((tx) => q.saveProgress(tx, group.id, { ...group, parked: 0 }, null));
    await sql("update erasures set due_at = 0");
    await finish();

    for (const table of ["session_log", "memories", "people", "approval_audit", "approval_words"]) {
      expect(JSON.stringify(await sql(`select * from ${table}`))).not.toMatch(/plum|Name 1/i);
    }
    expect([await find(group, "plum"), (await find(group, "pear")).length, await find(yours, "pear")]).toEqual([
      [],
      5,
      ["pear"],
    ]);
    expect(await sql(`select 1 from sessions where id = '${group.id}' and context_from = 8`)).toHaveLength(1);
    expect([await texts(group.scopeId), await texts(m.TEAM)]).toEqual([["pear"], ["for all"]]);
    expect(await run((tx) => q.countMessage(tx, "main", "1"))).toMatchObject({
      personId: me,
      role: "admin",
      paired: true,
    });
    expect(await run((tx) => readAudit(tx, 100, 10))).toMatchObject([
      { tool: "exec", asker: { id: "1", name: "(erased)" }, by: { id: "2" } },
    ]);
  });

  it("leaves no task after a short session, but one for the executor if it called a tool", async () => {
    const { run, sql, chat, finish } = await open();
    const calling = { ...answer(""), calls: [{ id: "c", name: "exec", arguments: "{}" }] };
    const talked = await chat("1", [said("1", "plum"), answer("pear")]);
    const worked = await chat("2", [said("2", "plum"), calling, { type: "tool", index: 0, output: "" }, answer("")]);
    const cutOff = await chat("3", [said("3", "plum"), calling]);
    for (const { id } of [talked, worked, cutOff]) await run((tx) => q.eraseSession(tx, id, noSignals()));
    expect([await sql("select 1 from session_log"), (await sql("select 1 from erasures")).length]).toEqual([[], 2]);
    expect(await finish()).toEqual([worked.id, cutOff.id]);
    await sql("update erasures set due_at = 0");
    expect(await finish()).toEqual([cutOff.id]);
  });

  it.each([
    ["approvals", (id: string) => `'c', '${id}', 'you', 'g', 'admin', '{}', 0, ${Date.now() + 600_000}`],
    ["subagents", (id: string) => `'child', '${id}', 'running', '{}', 0, ${Date.now() + 600_000}`],
  ])("lets a group's turn that waits for %s end first, and erases the todos of theirs", async (table, values) => {
    const { run, sql, chat, find, finish, person } = await open();
    const me = await person("1");
    const log = [said(me, "plum"), { type: "tool", index: 0, output: "" }, answer("ok"), said("you", "pear")];
    const group = await chat(me, log, { kind: "group" });
    await run((tx) => q.saveTodos(tx, group.id, 1, [{ text: "plum", status: "open" }]));
    await sql("update sessions set parked = 1, due_at = null");
    await sql(`insert into ${table} values (${values(group.id)})`);
    await run((tx) => erasePerson(tx, me, noSignals()));
    await finish();
    expect(await sql("select 1 from sessions where parked = 1 and context_from = 0")).toHaveLength(1);

    await sql(`delete from ${table}`);
    await sql("update erasures set due_at = 0");
    await finish();
    expect([await find(group, "plum"), await sql("select 1 from todos")]).toEqual([[], []]);
  });

  it("makes a learned fact the saved one of whoever saves or imports it", async () => {
    const { run, change, shelf, texts } = await open();
    await run((tx) => q.saveFacts(tx, "group", ["plum", "pear", "fig"]));
    await change("group", (own) => m.planSave(own, fact("plum"), "me"));
    await change("group", (own) => m.planImport(own, [fact("pear")], "you"));
    expect((await shelf("group")).memories.map(({ kind }) => kind)).toEqual(["fact", "fact", "learned"]);
    await run((tx) => erasePerson(tx, "me", noSignals()));
    expect(await texts("group")).toEqual(["pear", "fig"]);
  });

  it("takes a confirmation only from whoever asked, and only in time", async () => {
    const { run, sql } = await open();
    const code = await run((tx) => requestErasure(tx, "me"));
    const confirms = (person: string, typed: string) => run((tx) => isErasureConfirmed(tx, person, typed));
    expect([await confirms("me", code), await confirms("you", code), await confirms("me", "yes")]).toEqual([
      true,
      false,
      false,
    ]);
    await sql("update erasure_requests set expires_at = expires_at - 300001");
    expect(await confirms("me", code)).toBe(false);
  });
});
