import { join } from "node:path";
import { parseConfig } from "@picofleet/config";
import { noSignals } from "@picofleet/protocol";
import * as q from "@picofleet/store";
import { listOutbox } from "@picofleet/store/test-support";
import { testLogger } from "@picofleet/testkit/log";
import { tempFolder } from "@picofleet/testkit/temp";
import { describe, expect, it, onTestFinished } from "vitest";
import { askForApproval } from "./ask.ts";

const routeOf = (id: string, kind = "direct") => ({ account: "telegram", chat: { kind, id }, abilities: {} });

/** Member 1 asks. Those in `talkers` have a direct chat. */
async function setUp(roles: Record<string, string>, talkers: string[], route = routeOf("1")) {
  const { log } = testLogger();
  const store = await q.openStore({ url: undefined, file: join(tempFolder(), "db") }, log);
  onTestFinished(() => store.close());
  const channels = { telegram: { token: "1:a", allow_from: ["1", "2", "3"] } };
  const text = JSON.stringify({ model_list: [{ model_name: "main", model: "openai/m" }], channels });
  const config = parseConfig(text, { file: "config.json", home: "/", env: {} });
  const { speaker, session } = await store.transaction(async (tx) => {
    for (const [id, role] of Object.entries({ 1: "member", ...roles })) {
      await q.addPerson(tx, "telegram", { id, name: "`/approve`\u202e" }, role);
      const person = await q.countMessage(tx, "telegram", id);
      if (talkers.includes(id)) await q.lockSession(tx, { agent: "main", route: routeOf(id), person }, 1);
    }
    const person = await q.countMessage(tx, "telegram", "1");
    const { id } = await q.lockSession(tx, { agent: "main", route, person }, 1);
    return { speaker: { id: person.personId, role: "member" }, session: { id, route, parentId: null, logLength: 0 } };
  });
  const effects = { writes: [], replies: [] };
  const scope = { config, store, log, speaker, session, effects, turn: { latest: {} } };
  return {
    store,
    ask: (args = {}) => askForApproval(scope, { name: "skills_install", args }),
    commit: (entries = []) =>
      store.transaction(async (tx) => {
        await q.appendToLog(tx, session.id, 0, entries);
        for (const write of effects.writes) await write(tx, noSignals());
        return (await listOutbox(tx)).map(({ reply }) => reply);
      }),
  };
}

describe("asking for approval", () => {
  it("goes to entitled people who are still admitted, and gives the asker no code", async () => {
    const { ask, commit } = await setUp({ 2: "admin", 3: "member", 4: "owner" }, ["2", "3", "4"]);
    expect(await ask()).toMatchObject({ awaits: [expect.any(String)], blocks: true });
    const [own, admins, ...others] = await commit();
    expect([own.route.chat.id, admins.route.chat.id, others]).toEqual(["1", "2", []]);
    expect(JSON.stringify(own)).not.toContain("/approve");
    expect(admins.markdown).toContain("A call for `'/approve'\\u202e` (member)");
  });

  it("counts on an admin without a direct chat only in a group", async () => {
    expect((await (await setUp({ 2: "admin" }, [])).ask()).output).toContain("none can be reached");
    expect(await (await setUp({ 2: "admin" }, [], routeOf("-5", "group"))).ask()).toHaveProperty("awaits");
  });

  it("refuses a call that is too long to show", async () => {
    const { ask, commit } = await setUp({ 2: "admin" }, ["2"]);
    expect(await ask({ text: "x".repeat(20_000) })).toMatchObject({ isError: true });
    expect(await commit()).toEqual([]);
  });

  it("opens nothing if the turn is stopped in the same commit", async () => {
    const { store, ask, commit } = await setUp({ 2: "admin" }, ["2"]);
    await ask();
    expect(await commit([{ type: "end", reason: "stopped" }])).toEqual([]);
    expect(await store.transaction(q.listApprovals)).toEqual([]);
  });
});
