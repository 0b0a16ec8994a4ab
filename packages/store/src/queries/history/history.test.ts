import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { testLogger } from "@picofleet/testkit/log";
import { query, startPostgres, type TestPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import * as fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import * as q from "../../index.ts";
import { WholeStore } from "../../snapshot/index.ts";
import { loadShelf } from "../memory/index.ts";
import { readScopeEntry, searchScope } from "./search.ts";

const { log } = testLogger();
const DAY_MS = 86_400_000;
const abilities = { maxLength: 4096, lengthUnit: "utf16", markup: "plain", media: false, threads: true } as const;
const said = (text: string, more = {}) => ({
  type: "user",
  messageId: "m",
  sender: "Tester",
  sentAt: 0,
  text,
  ...more,
});
const answer = (text: string, more = {}) => ({ type: "assistant", text, calls: [], model: "m", ...more });
const calling = (...calls: [string, object][]) =>
  answer("", { calls: calls.map(([name, args]) => ({ id: name, name, arguments: JSON.stringify(args) })) });
const result = (index: number, output: string) => ({ type: "tool", index, output, isError: false });
const turn = (text: string) => [said(text), answer("ok")];
const turns = (count: number, text: string) => Array.from({ length: count }, () => turn(text)).flat();
const photo = (blob: string) => [said(""), { type: "opened", text: "a photo", image: { blob } }, answer("nice")];

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.remove());

describe.each(["SQLite", "Postgres"])("on %s", (dialect) => {
  async function open() {
    const url = dialect === "Postgres" ? await postgres.createDatabase() : undefined;
    const location = { url, file: join(tempFolder(), "db") };
    const store = await q.openStore(location, log);
    const sqlite = url ? undefined : new DatabaseSync(location.file);
    onTestFinished(() => store.close().then(() => sqlite?.close()));
    const run: q.Store["transaction"] = (work) => store.transaction(work);
    const sql = async (text: string) => (url ? query(url, text) : (sqlite?.prepare(text).all() ?? []));
    const count = async (table: string) => (await sql(`select 1 from ${table}`)).length;

    async function chat(person: string, entries: object[] = [], thread?: string) {
      const route = { account: "main", chat: { kind: "direct", id: person, thread }, abilities };
      const address = { agent: "main", route, person: { personId: person, role: "member" } };
      const { id } = await run((tx) => q.lockSession(tx, address, 1));
      const row = async () => (await sql(`select * from sessions where id = '${id}'`))[0];
      const asker = { id, scopeId: String((await row()).scope_id), contextFrom: Number.POSITIVE_INFINITY };
      const self = {
        ...asker,
        route,
        row,
        async add(more: object[]) {
          const from = Number((await row()).log_length);
          await run((tx) => q.appendToLog(tx, id, from, more));
          await sql(`update sessions set log_length = ${from + more.length} where id = '${id}'`);
        },
        async wake() {
          await run(async (tx) => q.addToInbox(tx, await q.lockSession(tx, address, 1), said("next")));
          return run((tx) => q.claimSession(tx, id, "worker"));
        },
        search: async (text: string, { indexForMs = 60_000, through = store, ...view } = {}) =>
          searchScope(through, { ...asker, ...view }, text, {
            shelves: [await run((tx) => loadShelf(tx, asker.scopeId))],
            indexForMs,
            signal: new AbortController().signal,
          }),
        find: async (text: string) => (await self.search(text)).matches.map((match) => match.text),
        age: (before = 1e9) =>
          sql(`update session_log set created_at = 1 where session_id = '${id}' and position < ${before}`),
        async expire() {
          let batches = 0;
          while (await run((tx) => q.deleteOldHistory(tx, id, DAY_MS))) batches++;
          return batches;
        },
        left: () => run((tx) => q.readLog(tx, id, 0)),
      };
      await self.add(entries);
      return self;
    }

    /** A store that does something else between a search's reading of the log and its writing of the index. */
    function interrupted(meanwhile: () => Promise<unknown>) {
      let calls = 0;
      return { transaction: async (work) => (++calls === 3 ? meanwhile().then(() => run(work)) : run(work)) };
    }

    async function restoreOwnBackup() {
      const whole = await WholeStore.open(location, log);
      const batches = await Array.fromAsync((await whole.snapshot()).batches);
      const replacement = await whole.beginReplacement({ shards: { from: 1, to: 1 }, takenAt: Date.now() });
      for (const { table, lines } of batches) await replacement.add(table, lines);
      await replacement.commit(true).finally(() => whole.close());
      return batches.map(({ table }) => table);
    }
    return { run, sql, count, chat, interrupted, restoreOwnBackup };
  }

  describe("facts", () => {
    it("are kept once in each scope, whatever their case and spacing", async () => {
      const { run } = await open();
      await run((tx) => q.saveFacts(tx, "a", ["Locker is 42.", " locker  IS 42", "", "nul \0", "x".repeat(900)]));
      await run((tx) => q.saveFacts(tx, "a", ["LOCKER IS 42", "Locker is -42."]));
      await run((tx) => q.saveFacts(tx, "b", ["Locker is 42."]));
      const texts = async (scope: string) =>
        (await run((tx) => loadShelf(tx, scope))).memories.map(({ text }) => text).sort();
      expect(await texts("a")).toEqual(["Locker is -42.", "Locker is 42.", "nul \0", "x".repeat(500)]);
      expect(await texts("b")).toEqual(["Locker is 42."]);
    });

    it("give way, past 2,000, in the order in which they were last stated", async () => {
      const { run, sql } = await open();
      await run((tx) => q.saveFacts(tx, "other", ["theirs"]));
      await run((tx) => q.saveFacts(tx, "a", ["repeated", "stale"]));
      await sql("update memories set saved_at = 1");
      await run((tx) => q.saveFacts(tx, "a", ["repeated", ...Array.from({ length: 1999 }, (_, n) => `fact ${n}`)]));
      const texts = (await run((tx) => loadShelf(tx, "a"))).memories.map(({ text }) => text);
      expect([texts.length, texts.includes("repeated"), texts.includes("stale")]).toEqual([2000, true, false]);
      expect((await run((tx) => loadShelf(tx, "other"))).memories).toHaveLength(1);
    });
  });

  describe("search", () => {
    it("forgives case, accents and endings, and finds words in unspaced scripts", async () => {
      const cases = {
        "Meet at the CAFÉ": ["cafe", "Cafés", "cafe\u0301", "meeting"],
        "two cats were running": ["cat", "run", "runs"],
        "a category of cities": ["categories", "city"],
        "Die Straße in Łódź": ["STRASSE", "lodz"],
        "Я живу в Москве": ["москва"],
        明天去北京开会: ["北京", "开会", "京", "会", "我们在北京吗"],
        猫はタマ: ["猫", "猫の名前", "ﾀﾏ"],
        "パスワードはＡＢ１２、食べた": ["ﾊﾟｽﾜｰﾄﾞ", "ab12", "食べる"],
        "서울에서 만나요": ["서울"],
        ไปกรุงเทพพรุ่งนี้: ["กรุงเทพ"],
        "mail bo@example.org\0now": ["bo@example.org", "now"],
      };
      const { chat, run } = await open();
      const texts = Object.keys(cases);
      const [inLog, inFacts] = [
        await chat(
          "1",
          [...texts, "东南"].map((text) => said(text)),
        ),
        await chat("2"),
      ];
      await run((tx) => q.saveFacts(tx, inFacts.scopeId, texts));
      for (const [text, queries] of Object.entries(cases)) {
        for (const words of queries) {
          expect([words, await inLog.find(words), await inFacts.find(words)]).toEqual([words, [text], [text]]);
        }
      }
      expect(await inLog.find("南京")).toEqual([]);
    });

    it("takes any text as a query, and finds any text by itself", async () => {
      const me = await (await open()).chat("1", [said("near and or not")]);
      for (const odd of ['"', "a' | !b & (c:*", "\\", "*", "-", "\0", "\ud800", "½ ⑴ ﷺ", "words:x ^y"]) {
        expect(await me.find(odd)).toEqual([]);
      }
      expect(await me.find('NEAR("AND" OR')).toHaveLength(1);
      expect(await me.search(`near ${"x".repeat(1e6)}`)).toMatchObject({ queryCut: true, matches: [{}] });
      const texts = await fc.sample(fc.string({ unit: "grapheme", maxLength: 12 }), { seed: 1, numRuns: 40 });
      await me.add(texts.map((text) => said(`${text}z`)));
      for (const text of texts) expect(await me.find(`${text}z`)).toContain(`${text}z`);
    });

    it("ranks all the words above some, rare above common, exact above loose, and what is in view last", async () => {
      const entries = ["locker code", "code of the locker", "Maria", ...Array(150).fill("Marie has code"), "locker"];
      const me = await (await open()).chat(
        "1",
        entries.map((text) => said(text)),
      );
      expect((await me.find("locker code")).slice(0, 4)).toEqual([...entries.slice(0, 2), "locker", "Marie has code"]);
      expect((await me.find("maria"))[0]).toBe("Maria");
      expect((await me.find("locker"))[0]).toBe("locker");
      expect((await me.search("locker", { contextFrom: 100 })).matches.at(-1)?.text).toBe("locker");
    });

    it("finds an old entry by words that are each in over a thousand later ones", async () => {
      const later = Array.from({ length: 2100 }, (_, n) => said(n % 2 ? "blue" : "door"));
      const me = await (await open()).chat("1", [said("blue door"), ...later]);
      expect((await me.find("door blue absent"))[0]).toBe("blue door");
    });

    it("finds an old entry for a question whose other words are in every later one", async () => {
      const question = "what was it that you and I said of the";
      const entries = [...turns(30, `${question} locker`), ...turns(1100, `${question} weather`)];
      const me = await (await open()).chat("1", entries);
      expect((await me.find(`${question} locker ok`))[0]).toBe(`${question} locker`);
    });

    it("says where in a long entry the match is", async () => {
      const text = `${"filler words ".repeat(30_000)}needle ${"more ".repeat(1000)}`;
      const me = await (await open()).chat("1", [calling(["exec", { command: "ls\ngrep" }]), result(0, text)]);
      expect((await me.search("needle")).matches).toMatchObject([{ at: text.indexOf("needle"), kind: "tool" }]);
      expect(await me.find("filler")).toHaveLength(1);
      expect(await me.find("grep")).toEqual(["Called exec\ncommand: ls\ngrep"]);
    });

    it("indexes a long document in several transactions, and takes it up again after one fails", async () => {
      const { chat, count, run } = await open();
      const me = await chat("1", [said(Array.from({ length: 20_000 }, (_, n) => `w${n + 100_000}`).join(" "))]);
      let calls = 0;
      const through = { transaction: (work) => (++calls > 3 ? Promise.reject(new Error("gone")) : run(work)) };
      await expect(me.search("w100000", { through })).rejects.toThrow("gone");
      expect(await count("passages")).toBe(24);
      expect(await Promise.all(["w100000", "w119999"].map(me.find))).toMatchObject([{ length: 1 }, { length: 1 }]);
      expect([await count("passages"), await count("passage_words")]).toEqual([80, 80]);
    });

    it("leaves out reasoning, and recall's calls and results, also where a batch begins with a result", async () => {
      const { chat, run } = await open();
      const me = await chat("1", [answer("hello", { replay: { model: "m", data: "plum" } })]);
      await me.add([calling(["recall", { query: "plum" }], ["exec", {}], ["recall", {}]), result(0, "plum")]);
      expect(await me.find("plum")).toEqual([]);
      await me.add([result(1, "plum jam"), result(2, "plum")]);
      expect(await me.find("plum")).toEqual(["plum jam"]);
      expect(await run((tx) => readScopeEntry(tx, me, undefined, 0))).toMatchObject({ text: "hello" });
    });

    it("covers all of a scope's sessions, and is the same whatever other scopes hold", async () => {
      const { chat, run } = await open();
      const [me, thread] = [await chat("1", turn("plum")), await chat("1", turn("pear"), "thread")];
      const before = await me.search("plum pear");
      expect(before.matches.map(({ place }) => place?.sessionId).sort()).toEqual([me.id, thread.id].sort());

      const other = await chat("2", turns(600, "plum secret"));
      await run((tx) => q.saveFacts(tx, other.scopeId, ["plum secret"]));
      expect(await other.find("secret")).not.toEqual([]);
      expect(await me.search("plum pear")).toEqual(before);
      expect(await me.find("secret")).toEqual([]);
      expect(await run((tx) => readScopeEntry(tx, me, thread.id.slice(0, 8), 0))).toMatchObject({ text: "pear" });
      expect(await run((tx) => readScopeEntry(tx, me, other.id.slice(0, 8), 0))).toBeUndefined();
    });

    it("indexes only when asked, goes on after a deadline, and indexes once for searches that race", async () => {
      const { chat, count } = await open();
      const me = await chat("1", [...turns(500, "filler"), said("needle")]);
      expect(await count("passages")).toBe(0);
      expect(await me.search("needle", { indexForMs: 0 })).toMatchObject({ matches: [], unindexed: 801 });
      expect(await me.search("needle", { indexForMs: 0 })).toMatchObject({ unindexed: 601 });
      expect(await Promise.all([1, 2, 3].map(() => me.find("needle")))).toEqual(Array(3).fill(["needle"]));
      expect([await count("passages"), await count("passage_words")]).toEqual([1001, 1001]);
    });

    it("has its facts after a restore, and builds its index anew", async () => {
      const { chat, run, count, interrupted, restoreOwnBackup } = await open();
      const me = await chat("1", turn("plum tree"));
      await run((tx) => q.saveFacts(tx, me.scopeId, ["plum jam"]));
      await me.find("plum");
      expect(await restoreOwnBackup()).toEqual(["scopes", "sessions", "session_log", "memory_shelves", "memories"]);
      expect(await Promise.all(["passages", "passage_words", "search_marks"].map(count))).toEqual([0, 0, 0]);

      await (await chat("1")).search("plum", { through: interrupted(restoreOwnBackup) });
      expect(await count("passage_words")).toBe(0);
      expect(await (await chat("1")).find("plum")).toEqual(["plum jam", "plum tree"]);
    });
  });

  describe("retention", () => {
    it("deletes old turns with their index rows, in batches, and keeps facts and positions", async () => {
      const { chat, run, count } = await open();
      const me = await chat("1", [...turns(300, "plum"), ...turn("pear")]);
      const other = await chat("2", turn("plum"));
      await run((tx) => q.saveFacts(tx, me.scopeId, ["plum jam"]));
      await me.find("plum");
      await me.age(600);
      expect(await run((tx) => q.findOldHistory(tx, DAY_MS, ""))).toEqual({ sessionIds: [me.id] });
      const batches = await Promise.all([me.expire(), me.expire(), other.expire()]);
      expect(batches[0] + batches[1]).toBeGreaterThan(2);

      expect([await me.left(), await other.left()]).toEqual([turn("pear"), turn("plum")]);
      expect([await count("passages"), await count("passage_words")]).toEqual([2, 2]);
      expect([await me.find("plum"), await me.find("pear")]).toEqual([["plum jam"], ["pear"]]);
      expect(await run((tx) => q.findOldHistory(tx, DAY_MS, ""))).toEqual({ sessionIds: [] });
      await me.age();
      await me.expire();
      expect(await me.wake()).toMatchObject({ contextFrom: 602, logLength: 602 });
    });

    it("deletes a todo list with the turn that saved it", async () => {
      const { chat, run, count } = await open();
      const me = await chat("1", [...turn("plum"), ...turn("pear")]);
      await run((tx) => q.saveTodos(tx, me.id, 2, [{ text: "pear", status: "open" }]));
      await me.age(2);
      await me.expire();
      expect(await count("todos")).toBe(1);
      await me.age();
      await me.expire();
      expect(await count("todos")).toBe(0);
    });

    it("never cuts inside a turn, however long, nor between a turn and its retry", async () => {
      const { chat } = await open();
      const long = [
        said("go"),
        ...Array(150)
          .fill([calling(["exec", {}]), result(0, "")])
          .flat(),
        answer("done"),
      ];
      const retried = [...turn("ask"), { type: "note", text: "n" }, said("", { command: "retry" }), answer("again")];
      for (const [name, kept] of Object.entries({ long, retried })) {
        const me = await chat(name, [...turn("first"), ...kept]);
        await me.age(kept.length + 1);
        await me.expire();
        expect(await me.left()).toEqual(kept);
        await me.age();
        await me.expire();
        expect(await me.left()).toEqual([]);
      }
    });

    it("leaves a busy session what its model sees", async () => {
      const { chat, sql } = await open();
      const me = await chat("1", [...turn("hidden"), { type: "reset" }, ...turn("seen")]);
      await sql("update sessions set context_from = 3");
      await me.age();
      await me.wake();
      await me.expire();
      expect(await me.left()).toEqual(turn("seen"));
      expect(Number((await me.row()).context_from)).toBe(3);
    });

    it("deletes old images, but not a file that waits to be sent", async () => {
      const { chat, run, sql } = await open();
      const old = Array.from({ length: 20 }, (_, n) => `old${n}`);
      const me = await chat("1", [...old, "unsent", "new"].flatMap(photo));
      await run(async (tx) => {
        for (const id of [...old, "unsent", "new", "file"]) await q.saveBlob(tx, me.id, id, Buffer.from(id));
        for (const blob of ["unsent", "file"]) {
          await q.addReply(tx, { route: me.route, markdown: "", answers: [], file: { blob } }, me.id);
        }
      });
      await sql("update outbox set due_at = null");
      await me.age(65);
      expect(await me.expire()).toBe(3);
      expect((await sql("select id from blobs order by id")).map(({ id }) => id)).toEqual(["file", "new", "unsent"]);
    });

    it("is not undone by a search that had already read the entries", async () => {
      const { chat, count, interrupted } = await open();
      const me = await chat("1", [...turn("plum"), ...turn("pear")]);
      await me.age(2);
      const { matches } = await me.search("plum pear", { through: interrupted(me.expire) });
      expect([matches.map(({ text }) => text), await count("passage_words")]).toEqual([["pear"], 2]);
    });
  });
});
