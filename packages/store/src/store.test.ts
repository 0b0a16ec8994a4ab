import { statSync } from "node:fs";
import { join } from "node:path";
import { chatKey } from "@picofleet/protocol";
import { testLogger } from "@picofleet/testkit/log";
import { startPostgres, type TestPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import { sql } from "drizzle-orm";
import { integer as pgInteger, pgTable } from "drizzle-orm/pg-core";
import { integer as sqliteInteger, sqliteTable } from "drizzle-orm/sqlite-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import * as q from "./index.ts";

const { log } = testLogger();
const abilities = { maxLength: 4096, lengthUnit: "utf16", markup: "plain", media: false, threads: true } as const;
const routeTo = (id: string, kind: "direct" | "group" = "direct", thread?: string) => ({
  account: "main",
  chat: { kind, id, thread },
  abilities,
});
const route = routeTo("1");
const chat = chatKey(route.account, route.chat);
const sender = { id: "1", name: "Tester" };
const address = { agent: "main", route, person: { personId: "p1", role: "member" as const } };
const said = (text: string) => ({ type: "user" as const, messageId: text, sender: "Tester", sentAt: 0, text });
const envelope = (messageId: string) => ({ route, sender, messageId, sentAt: 0, parts: [] });

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.remove());

describe.each(["SQLite", "Postgres"])("the store on %s", (dialect) => {
  async function newLocation() {
    return {
      url: dialect === "Postgres" ? await postgres.createDatabase() : undefined,
      file: join(tempFolder(), "db"),
    };
  }

  async function open(location?: Awaited<ReturnType<typeof newLocation>>) {
    const store = await q.openStore(location ?? (await newLocation()), log);
    onTestFinished(() => store.close());
    return <Result>(work: (tx: q.Transaction) => Promise<Result>) => store.transaction(work);
  }

  async function withRunnableSession() {
    const run = await open();
    const id = await run(async (tx) => {
      const session = await q.lockSession(tx, address, 1);
      await q.addToInbox(tx, session, said("hello"));
      return session.id;
    });
    return { run, id };
  }

  it("refuses a database whose tables another script made, and says how to move its data", async () => {
    const location = await newLocation();
    const run = await open(location);
    const migrations = (dialect === "SQLite" ? sqliteTable : pgTable)("migrations", {
      version: (dialect === "SQLite" ? sqliteInteger : pgInteger)("version"),
    });
    await run((tx) => tx.run(({ db }) => db.update(migrations).set({ version: 1 }), {}));
    const makeRoom = dialect === "SQLite" ? "Move picofleet.db" : "Create an empty database";
    await expect(open(location)).rejects.toThrow(RegExp(`another build.*backup.*${makeRoom}.*restore`, "s"));
  });

  it("has every column that the schema declares, and migrates only once", async () => {
    const location = await newLocation();
    await (await open(location))((tx) => q.markSeen(tx, envelope("m")));
    const run = await open(location);
    const rows = await run(async (tx) => {
      const found = [];
      for (const name of [
        "people",
        "identities",
        "pairings",
        "seen",
        "agents",
        "scopes",
        "sessions",
        "inbox",
        "log",
        "outbox",
      ]) {
        found.push(...(await tx.run(({ db, t }) => db.select().from(t[name]), {})));
      }
      return found;
    });
    expect(rows).toMatchObject([{ messageId: "m" }]);
  });

  it("rolls back a failed transaction without touching those beside it", async () => {
    const run = await open();
    const mark = (id: string, fail = false) =>
      run(async (tx) => {
        const fresh = await q.markSeen(tx, envelope(id));
        if (fail) throw new Error("refused");
        return fresh;
      });
    const outcomes = await Promise.allSettled([mark("a"), mark("b", true), mark("c")]);
    expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
    expect([await mark("a"), await mark("b"), await mark("c")]).toEqual([false, true, false]);
  });

  it.each([0, 1, 40])("fails for a write's own reason, and keeps nothing, when %i more follow it", async (more) => {
    const { run, id } = await withRunnableSession();
    const entries = (count: number) => Array.from({ length: count }, () => said("hello"));
    const writing = run(async (tx) => {
      await q.appendToLog(tx, id, 0, entries(1));
      await q.appendToLog(tx, id, 0, entries(1 + more));
    });
    await expect(writing).rejects.toThrow(/unique/i);
    expect(await run((tx) => q.readLog(tx, id, 0))).toEqual([]);
  });

  it("sees a message once among many copies, remembers it for 30 days, and then forgets it", async () => {
    const run = await open();
    const mark = () => run((tx) => q.markSeen(tx, envelope("m")));
    const age = (days: number) =>
      run((tx) =>
        tx.run(({ db, t, now }) => db.update(t.seen).set({ createdAt: sql`${now} - ${days * 86_400_000}` }), {}),
      );
    expect((await Promise.all(Array.from({ length: 12 }, mark))).filter(Boolean)).toHaveLength(1);
    await age(29);
    expect([await run(q.forgetOldSeen), await mark()]).toEqual([false, false]);
    await age(31);
    expect([await run(q.forgetOldSeen), await mark()]).toEqual([true, true]);
  });

  it("does not take a new bot's message for an old bot's with the same id", async () => {
    const run = await open();
    const mark = (receiver: string) => run((tx) => q.markSeen(tx, { ...envelope("1"), receiver }));
    expect([await mark("trial"), await mark("real"), await mark("real")]).toEqual([true, true, false]);
  });

  it("keeps people's text out of a failed statement's error", async () => {
    const run = await open();
    const append = () => run((tx) => q.appendToLog(tx, "session", 0, [said("a private word")]));
    await append();
    const error = await append().catch((failure) => failure);
    expect(error).not.toBeInstanceOf(q.StoreUnavailableError);
    expect(error.message).toMatch(/unique/i);
    expect(error.stack + JSON.stringify(error)).not.toContain("private word");
  });

  it("stores NUL and half an emoji unchanged", async () => {
    const run = await open();
    const entries = [said("a\0b\ud83d")];
    await run((tx) => q.addPerson(tx, "main", { id: "1", name: "a\0b" }, "member"));
    await run((tx) => q.appendToLog(tx, "session", 0, entries));
    expect(await run((tx) => q.readLog(tx, "session", 0))).toEqual(entries);
  });

  it("makes one person of a sender's simultaneous first messages, and counts them by the minute", async () => {
    const run = await open();
    await Promise.all([1, 2, 3].map(() => run((tx) => q.addPerson(tx, "main", sender, "member"))));
    expect(await run((tx) => tx.run(({ db, t }) => db.select().from(t.people), {}))).toHaveLength(1);
    const count = async () => (await run((tx) => q.countMessage(tx, "main", "1")))?.recentMessages;
    expect([await count(), await count()]).toEqual([1, 2]);
    await run((tx) =>
      tx.run(({ db, t }) => db.update(t.identities).set({ windowStart: sql`window_start - 61000` }), {}),
    );
    expect(await count()).toBe(1);
  });

  it("gives a stranger one pairing code at a time, good for one use until it expires", async () => {
    const run = await open();
    const request = () => run((tx) => q.requestPairing(tx, route, sender));
    const code = String(await request());
    expect(await request()).toBeUndefined();
    expect(await run((tx) => q.takePairing(tx, ` ${code.toLowerCase()}-`))).toMatchObject({ sender });
    expect(await run((tx) => q.takePairing(tx, code))).toBeUndefined();

    const next = String(await request());
    await run((tx) => tx.run(({ db, t }) => db.update(t.pairings).set({ expiresAt: 1 }), {}));
    expect(await run((tx) => q.takePairing(tx, next))).toBeUndefined();
    await run(q.forgetExpiredPairings);
    expect(await request()).toHaveLength(8);
  });

  it("shares a scope among a person's chats and a group's topics, and keeps its shard", async () => {
    const run = await open();
    const scopeOf = (personId: string, to: typeof route, shards: number) =>
      run(async (tx) => {
        const session = await q.lockSession(tx, { ...address, route: to, person: { personId, role: "owner" } }, shards);
        await q.addToInbox(tx, session, said("hello"));
        const { scopeId, shard, role } = { ...(await q.claimSession(tx, session.id, "worker")) };
        return { scopeId, shard, role };
      });
    const own = await scopeOf("p1", routeTo("1"), 1);
    expect(await scopeOf("p1", routeTo("2"), 1000)).toEqual(own);
    const group = await scopeOf("p1", routeTo("1", "group", "a"), 1);
    expect(await scopeOf("p2", routeTo("1", "group", "b"), 1000)).toEqual({ ...group, role: null });
    const other = await scopeOf("p2", routeTo("1"), 1);
    expect(new Set([own, group, other].map(({ scopeId }) => scopeId)).size).toBe(3);
  });

  it("gives a session to one worker, and fences it out once another has taken over", async () => {
    const { run, id } = await withRunnableSession();
    const claims = await Promise.all([1, 2, 3].map(() => run((tx) => q.claimSession(tx, id, "old"))));
    const [old, ...others] = claims.filter((claim) => claim !== undefined);
    expect(others).toEqual([]);
    expect(await run((tx) => q.lockHeldSession(tx, old, 0))).toBeDefined();
    expect(await run((tx) => q.lockHeldSession(tx, old, 1))).toBeUndefined();

    await run((tx) => q.expireSessions(tx, "old"));
    expect(await run(q.overdueSessions)).toMatchObject([{ key: id }]);
    expect(await run((tx) => q.claimSession(tx, id, "new"))).toMatchObject({ crashes: 1 });
    await run((tx) => q.handBackSession(tx, old));
    expect(await run((tx) => q.lockHeldSession(tx, old, 0))).toBeUndefined();
    expect(await run((tx) => q.renewSessions(tx, "old"))).toEqual([]);
    expect(await run((tx) => q.renewSessions(tx, "new"))).toMatchObject([{ id }]);
  });

  it("keeps a waiting turn's age when a worker starts", async () => {
    const { run } = await withRunnableSession();
    const age = async () => (await run(q.measureSessions)).waiting.ageMs;
    await expect.poll(age).toBeGreaterThan(1500);
    await run((tx) => q.expireSessions(tx, "new"));
    expect(await age()).toBeGreaterThan(1500);
  });

  it("counts no crash for a session that was handed back, and offers no idle one", async () => {
    const { run, id } = await withRunnableSession();
    await run(async (tx) => q.handBackSession(tx, await q.claimSession(tx, id, "one")));
    expect(await run((tx) => q.claimSession(tx, id, "two"))).toMatchObject({ crashes: 0 });
    await run((tx) =>
      q.saveProgress(tx, id, { logLength: 0, contextFrom: 0, crashes: 0, previewId: null, parked: 0 }, null),
    );
    expect(await run((tx) => q.claimSession(tx, id, "three"))).toBeUndefined();
    expect(await run(q.measureSessions)).toEqual({ runnable: 0, waiting: { depth: 0, ageMs: 0 } });
  });

  it("never reuses an inbox id, since stops are told apart by theirs", async () => {
    const { run, id } = await withRunnableSession();
    const stop = () => run(async (tx) => q.addToInbox(tx, await q.lockSession(tx, address, 1), { type: "stop" }));
    const first = await stop();
    await run((tx) => q.removeFromInbox(tx, id, first));
    expect(await stop()).toBeGreaterThan(first);
  });

  it("offers a chat's replies oldest first, one at a time, past a dead letter", async () => {
    const run = await open();
    for (const markdown of ["one", "two"]) await run((tx) => q.addReply(tx, { route, markdown, answers: [] }, null));
    const claim = () => run((tx) => q.claimReply(tx, chat, "dispatcher"));
    const state = { nextChunk: 0, unconfirmed: 0, repeater: null, failures: 1, error: "no\0" };

    const first = await claim();
    expect(first).toMatchObject({ reply: { markdown: "one" }, unconfirmed: 1 });
    expect(await claim()).toBeUndefined();
    await run((tx) => q.expireReplies(tx, "dispatcher"));
    expect(await run(q.overdueChats)).toMatchObject([{ key: chat }]);
    const second = await claim();
    expect(second).toMatchObject({ reply: { markdown: "one" }, unconfirmed: 2 });
    expect(await run((tx) => q.releaseReply(tx, first, { ...state, dueInMs: 0 }))).toBe(false);

    await run((tx) => q.releaseReply(tx, second, { ...state, dueInMs: 60_000 }));
    expect([await claim(), await run(q.overdueChats)]).toEqual([undefined, []]);
    await run((tx) => q.hurryReplies(tx, chat));
    const third = await claim();
    await run((tx) => q.releaseReply(tx, third, { ...state, dueInMs: null }));
    expect(await run(q.countOutbox)).toMatchObject({ waiting: 1, dead: 1 });
    expect(await claim()).toMatchObject({ reply: { markdown: "two" } });
  });

  it("reads prompt files again only after they change", async () => {
    const run = await open();
    await run((tx) => q.savePromptFiles(tx, "main", { "SOUL.md": "one" }));
    const known = await run((tx) => q.loadPromptFiles(tx, "main"));
    expect(await run((tx) => q.loadPromptFiles(tx, "main", known))).toBe(known);
    await run((tx) => q.savePromptFiles(tx, "main", { "SOUL.md": "two" }));
    expect((await run((tx) => q.loadPromptFiles(tx, "main", known))).files).toEqual({ "SOUL.md": "two" });
  });
});

it("keeps a SQLite file to its owner", async () => {
  const file = join(tempFolder(), "db");
  const store = await q.openStore({ url: undefined, file }, log);
  expect([file, `${file}-wal`].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
  await store.close();
});

it("lets many services migrate one Postgres at once", async () => {
  const location = { url: await postgres.createDatabase(), file: "" };
  const stores = await Promise.all([1, 2, 3, 4].map(() => q.openStore(location, log)));
  for (const store of stores) {
    expect((await store.transaction(q.measureSessions)).runnable).toBe(0);
    await store.close();
  }
});

it("renews a worker's leases on Postgres without waiting for a row that is locked", async () => {
  const store = await q.openStore({ url: await postgres.createDatabase(), file: "" }, log);
  onTestFinished(() => store.close());
  await store.transaction(async (tx) => {
    const session = await q.lockSession(tx, address, 1);
    await q.addToInbox(tx, session, said("hello"));
    await q.claimSession(tx, session.id, "worker");
  });
  const held = await store.transaction(async (locking) => {
    await q.lockSession(locking, address, 1);
    return store.transaction((tx) => q.renewSessions(tx, "worker"));
  });
  expect(held).toHaveLength(1);
});

it("names the cure for a Postgres database that does not exist", async () => {
  const location = { url: `${await postgres.createDatabase()}_typo`, file: "" };
  await expect(q.openStore(location, log)).rejects.toThrow(/_typo.*DATABASE_URL must name an existing database/);
});
