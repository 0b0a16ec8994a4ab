import { openTurn } from "@picofleet/agent";
import { parseConfig } from "@picofleet/config";
import { noSignals } from "@picofleet/protocol";
import * as q from "@picofleet/store";
import { listOutbox } from "@picofleet/store/test-support";
import { testLogger } from "@picofleet/testkit/log";
import { query, startPostgres, type TestPostgres } from "@picofleet/testkit/postgres";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { commitStep } from "../turn/commit-step.ts";
import { checkSubagentLimits } from "./limits.ts";
import { spawn } from "./spawn.ts";

const { log } = testLogger();
const abilities = { maxLength: 4096, lengthUnit: "utf16", markup: "plain", media: false, threads: false };
const route = { account: "main", chat: { kind: "direct", id: "1" }, abilities };
const speaker = { id: "p", role: "guest" };
const models = ["usual", "chosen"].map((model_name) => ({ model_name, model: "openai/m" }));
const answer = (text: string, calls = []) => ({ entry: { type: "assistant", text, calls, model: "m" } });

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.remove());

/** Sessions that are stepped by hand. No transaction is tried again, so a deadlock fails the test. */
async function start(subagents = {}) {
  const text = JSON.stringify({ model_list: models, agents: { subagents } });
  const config = parseConfig(text, { file: "c", home: "/", env: {} });
  const url = await postgres.createDatabase();
  const store = await q.openStore({ url, file: "" }, log);
  onTestFinished(() => store.close());
  const persona = {
    settings: config.agents.defaults,
    modelName: "chosen",
    inputBudget: 3000,
    tools: [["*"]],
    skills: [],
  };
  const lockRoot = (tx) => q.lockSession(tx, { agent: "main", route, person: { personId: "p", role: "guest" } }, 1);

  async function claim(id: string) {
    let state = await store.transaction(async (tx) => {
      const session = await q.claimSession(tx, id, "w");
      return commitStep(tx, { session, log: await q.readLog(tx, id, 0), persona, takenThrough: 0 }, undefined, "w");
    });
    function scope() {
      const [effects, { signal }] = [{ writes: [], replies: [] }, new AbortController()];
      const { session, log: history } = state;
      return { config, store, log, session, history, turn: openTurn(history), persona, speaker, effects, signal };
    }
    /** `locked` runs once the session is. */
    async function commit(step?, locked?: () => Promise<unknown>) {
      state = await store.transaction(async (tx) => {
        await q.lockHeldSession(tx, state.session, state.session.logLength);
        await locked?.();
        return commitStep(tx, state, step, "w");
      });
      return state;
    }
    /** Runs the call, and gives the step that is still to be committed. */
    async function callSpawn(background = false) {
      await commit(answer("", [{ id: "c", name: "spawn", arguments: "{}" }]));
      const own = scope();
      const outcome = await spawn(own, { task: "work", background }, `${id}-${state.session.logLength}`);
      return { entry: { type: "tool", index: 0, ...outcome }, effects: own.effects };
    }
    const child = async (background = false) => claim((await commit(await callSpawn(background))).signals.sessions[0]);
    return { id, commit, callSpawn, child, state: () => state, check: () => checkSubagentLimits(scope()) };
  }

  const rootId = await store.transaction(async (tx) => {
    const session = await lockRoot(tx);
    await q.addToInbox(tx, session, {
      type: "user",
      messageId: "1",
      sender: "",
      person: speaker,
      sentAt: 0,
      text: "go",
    });
    return session.id;
  });
  const sql = (text: string) => query(url, text);
  return {
    root: await claim(rootId),
    claim,
    sql,
    store,
    inbox: (id = rootId) => store.transaction(async (tx) => (await q.readInbox(tx, id)).map(({ item }) => item)),
    left: () => sql("select id from sessions where parent_id is not null union all select session_id from subagents"),
    somebodyWaits: () => expect.poll(() => sql("select 1 from pg_locks where not granted")).not.toEqual([]),
    /** As the router does it. */
    stop: (locked?: () => Promise<unknown>) =>
      store.transaction(async (tx) => {
        const [session, signals] = [await lockRoot(tx), noSignals()];
        await locked?.();
        await q.dropSubagents(tx, await q.subagentTree(tx, rootId), rootId, signals);
        if (session.busy) await q.sendToSession(tx, rootId, { type: "stop" }, signals);
        return signals;
      }),
  };
}

it("gives a subagent the speaker's role and its parent's model, and its parent a bounded answer", async () => {
  const { root, inbox, left } = await start();
  const child = await root.child();
  expect(child.state()).toMatchObject({ session: { model: "chosen", role: "guest" }, log: [{ person: speaker }] });
  await child.commit(answer("x".repeat(100_000)));
  const [{ text, person }] = await inbox();
  expect([/x{9,}/.exec(text)?.[0].length, person]).toEqual([1000, speaker]);
  expect(await left()).toEqual([]);
});

it("lets no answer through whose commit was waiting for a stop's lock", async () => {
  const { root, stop, inbox, left, somebodyWaits } = await start();
  const child = await root.child(true);
  await root.commit(answer("later"));
  let ending: Promise<unknown>;
  await stop(() => {
    ending = child.commit(answer("too late"));
    return somebodyWaits();
  });
  await ending;
  expect([await inbox(), await left()]).toEqual([[], []]);
});

it("starts no turn from an answer that came just before a stop", async () => {
  const { root, stop, claim } = await start();
  const child = await root.child(true);
  await root.commit(answer("later"));
  await child.commit(answer("done"));
  await stop();
  expect((await claim(root.id)).state()).toMatchObject({ idle: true, outcome: "stopped" });
});

it("makes no subagent in the commit that obeys a stop", async () => {
  const { root, stop, left } = await start();
  const step = await root.callSpawn();
  await stop();
  expect(await root.commit(step)).toMatchObject({ idle: true, outcome: "stopped" });
  expect(await left()).toEqual([]);
});

it("ends a subagent that was starting another and parking while it was stopped", async () => {
  const { root, stop, claim, inbox, left, somebodyWaits } = await start();
  const child = await root.child();
  const step = await child.callSpawn();
  let parking: ReturnType<typeof child.commit>;
  const signals = await stop(() => {
    parking = child.commit(step);
    return somebodyWaits();
  });
  expect(signals.stops.map(({ session }) => session)).toContain(child.id);
  const grandchild = await claim((await parking).signals.sessions[0]);
  await expect(grandchild.check()).rejects.toThrow("cancelled");
  await grandchild.commit({ entry: { type: "end", reason: "failed", detail: "cancelled" } });
  await claim(child.id);
  expect([await inbox(), await left()]).toEqual([[{ type: "stop" }], []]);
});

it("leaves no child behind a subagent that answers while that child is committing", async () => {
  const { root, inbox, left, somebodyWaits } = await start();
  const child = await root.child();
  const grandchild = await child.child(true);
  let ending: Promise<unknown>;
  await child.commit(answer("first"), () => {
    ending = grandchild.commit(answer("second"));
    return somebodyWaits();
  });
  await ending;
  expect(await inbox()).toMatchObject([{ text: expect.stringContaining("first") }]);
  expect(await left()).toEqual([]);
});

it("delivers an answer that comes while its parent is parking", async () => {
  const { root, claim, somebodyWaits } = await start();
  const child = await root.child(true);
  const step = await root.callSpawn();
  let ending: Promise<unknown>;
  await root.commit(step, () => {
    ending = child.commit(answer("early"));
    return somebodyWaits();
  });
  await ending;
  expect((await claim(root.id)).state().log.filter(({ event }) => event)).toHaveLength(1);
});

it("gives the last place to one of two subagents that both saw it free", async () => {
  const { root, claim } = await start({ max_running: 3 });
  const parents = [await root.child(true), await root.child(true)];
  const steps = await Promise.all(parents.map((parent) => parent.callSpawn()));
  const commits = await Promise.all(parents.map((parent, n) => parent.commit(steps[n])));
  const checks = await Promise.allSettled(
    commits.map(async ({ signals }) => (await claim(signals.sessions[0])).check()),
  );
  expect(checks.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

it("wakes a parent once when the subagent that it awaits is cancelled, and cancels that one's approval", async () => {
  const { root, store, sql, inbox, left } = await start();
  const child = await root.child();
  await store.transaction(async (tx) => {
    const request = { personId: "p", approver: "admin", role: "guest", tool: "exec", arguments: {}, route };
    await q.openApproval(tx, { ...request, code: "c", sessionId: child.id }, 60_000);
    for (const _ of [1, 2]) await q.cancelSubagents(tx, root.id, [child.id], noSignals());
  });
  expect(await sql("select 1 from approvals")).toEqual([]);
  await child.commit();
  expect(await inbox()).toMatchObject([{ event: {}, text: expect.stringContaining("was cancelled") }]);
  expect(await left()).toEqual([]);
});

it("keeps a file that a subagent has sent for as long as it is on its way", async () => {
  const { root, store } = await start();
  const child = await root.child();
  const file = { blob: "b", name: "a.txt", mediaType: "text/plain", bytes: 1 };
  await store.transaction(async (tx) => {
    await q.saveBlob(tx, child.id, "b", Buffer.from("x"));
    await q.addReply(tx, { route, markdown: "", answers: [], file }, child.id);
  });
  await child.commit(answer("sent"));
  expect(await store.transaction(listOutbox)).toMatchObject([{ reply: { file } }]);
  expect(await store.transaction((tx) => q.readBlob(tx, root.id, "b"))).toBe("eA==");
});
