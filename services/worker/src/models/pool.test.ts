import { join } from "node:path";
import { callModel } from "@picofleet/agent";
import { parseConfig } from "@picofleet/config";
import { loadCooldowns, openStore } from "@picofleet/store";
import { NO_TELEMETRY } from "@picofleet/telemetry";
import { type FakeScript, startFakeModel } from "@picofleet/testkit/fake-model";
import { testLogger } from "@picofleet/testkit/log";
import { startNats } from "@picofleet/testkit/nats";
import { tempFolder } from "@picofleet/testkit/temp";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startModelPool } from "./pool.ts";

const connected = vi.hoisted(() => [] as string[]);
vi.mock("../../../../packages/models/src/connect.ts", async (original) => {
  const real = await original();
  const connect = (entry, target) => connected.push(entry.model) && real.connect(entry, target);
  return { ...real, connect };
});

const keyOf = ({ headers }) => headers.authorization?.slice(7);
const REQUEST = { system: "Be brief.", tools: [], messages: [{ role: "user", text: "hi" }], tokens: 10 };

/** Workers that share a bus and a store. A model that does not fail answers with the key that it was sent. */
async function setUp(fails: FakeScript = () => undefined) {
  const { log, lines } = testLogger();
  const home = tempFolder();
  const nats = await startNats();
  const store = await openStore({ url: undefined, file: join(home, "db") }, log);
  onTestFinished(() => store.close());
  const model = await startFakeModel(async (request) => (await fails(request)) ?? `${keyOf(request)}`);
  const stored = { key: undefined };
  const entry = (model_name: string, api_key?: string) => ({
    model_name,
    model: "openai/x",
    api_base: model.url,
    api_key,
  });

  async function worker(model_list: object[], fallbacks: string[] = []) {
    const text = JSON.stringify({ version: 1, model_list, agents: { defaults: { fallbacks } } });
    const config = parseConfig(text, { file: "config.json", home, env: {} });
    const keys = { keyFor: async () => stored.key };
    const pool = await startModelPool({ bus: await nats.connect(), store, log, config, keys, telemetry: NO_TELEMETRY });
    onTestFinished(() => pool.stop());
    async function ask(session: string, names = ["main", ...fallbacks]) {
      const call = { ...pool.lineUp(names, session), signal: new AbortController().signal, onText() {} };
      const outcome = await callModel(() => REQUEST, call);
      return outcome.response?.text ?? outcome.notice;
    }
    function cooldown(session: string) {
      const { models, cooldowns } = pool.lineUp(["main"], session);
      return cooldowns.of(models[0].entry);
    }
    return { pool, ask, cooldown };
  }
  return { worker, entry, stored, store, lines, model, asked: () => model.requests.map(keyOf) };
}

describe("entries of one name", () => {
  it("share the chats evenly, and keep theirs when another is removed or the list is reordered", async () => {
    const { worker, entry } = await setUp();
    const entries = ["a", "b", "c", "d"].map((key) => ({ ...entry("main", key), api_base: "http://127.0.0.1:1/v1" }));
    const firstKeys = ({ pool }) =>
      Array.from({ length: 4000 }, (_, chat) => pool.lineUp(["main"], `${chat}`).models[0].entry.api_key.reveal());
    const all = firstKeys(await worker(entries));
    const rest = firstKeys(await worker(entries.slice(1).toReversed()));
    const shares = (keys) => Object.values(Object.groupBy(keys, String)).map(({ length }) => length / keys.length);
    expect(shares(all)).toEqual(Array(4).fill(expect.closeTo(1 / 4, 1)));
    expect(shares(rest)).toEqual(Array(3).fill(expect.closeTo(1 / 3, 1)));
    expect(rest.filter((_, chat) => all[chat] !== "a")).toEqual(all.filter((key) => key !== "a"));
  });

  it("take turns in one chat, until it has a cache or reasoning to lose", async () => {
    const { worker, entry } = await setUp();
    const { pool } = await worker(["a", "b"].map((key) => entry("main", key)));
    const firstKeys = (response) =>
      [1, 2].map((count) =>
        pool.lineUp(["main"], "chat", Array(count).fill(response)).models[0].entry.api_key.reveal(),
      );
    const distinct = (more) => new Set(firstKeys({ type: "assistant", ...more })).size;
    const kinds = [{ usage: { cachedInputTokens: 0 } }, { usage: { cachedInputTokens: 1024 } }, { replay: {} }];
    expect(kinds.map(distinct)).toEqual([2, 1, 1]);
  });
});

describe("a cooldown", () => {
  it("ends for every worker when the provider answers one of them again", async () => {
    let down = true;
    const { worker, entry, store } = await setUp(() => (down ? { status: 401 } : undefined));
    const [one, two] = [await worker([entry("main", "key")]), await worker([entry("main", "key")])];
    expect(await one.ask("a")).toContain("refused the API key");
    await expect.poll(() => two.cooldown("b")).toMatchObject({ cause: "auth" });
    expect(JSON.stringify(await store.transaction(loadCooldowns))).toContain("auth");
    down = false;
    expect(await two.ask("b")).toBe("key");
    await expect.poll(() => one.cooldown("a")).toBeUndefined();
    await expect.poll(() => store.transaction(loadCooldowns)).toEqual([]);
  });

  it("ends at once when the key is changed, in the config or in the store", async () => {
    const limited = { status: 429, headers: { "retry-after": "600" } };
    const { worker, entry, stored, asked } = await setUp((request) => (keyOf(request) === "old" ? limited : undefined));
    await (await worker([entry("main", "old")])).ask("a");
    expect(await (await worker([entry("main", "new")])).ask("a")).toBe("new");

    stored.key = "old";
    const { ask } = await worker([entry("main")]);
    for (const session of ["a", "b"]) expect(await ask(session)).toContain("Try again in 10 minutes");
    stored.key = "new";
    expect(await ask("a")).toBe("new");
    expect(asked()).toEqual(["old", "new", "old", "new"]);
  });

  it("for server errors starts when sessions on two workers have seen them", async () => {
    const { worker, entry, asked } = await setUp((request) =>
      keyOf(request) === "first" ? { status: 500 } : undefined,
    );
    const entries = [entry("main", "first"), entry("spare", "second")];
    const [one, two] = [await worker(entries, ["spare"]), await worker(entries, ["spare"])];
    await one.ask("a");
    await expect.poll(() => two.cooldown("a")).toBeDefined();
    expect(await two.cooldown("b")).toBeUndefined();
    await two.ask("b");
    await two.ask("c");
    expect(asked()).toEqual(["first", "second", "first", "second", "second"]);
  });

  it("costs a healthy call no query", async () => {
    const { worker, entry, store } = await setUp();
    const { ask } = await worker([entry("main", "key")]);
    const transaction = vi.spyOn(store, "transaction");
    expect(await ask("a")).toBe("key");
    expect(transaction).not.toHaveBeenCalled();
  });
});

describe("an entry that cannot work", () => {
  const broken = { model_name: "other", model: "nonsense/x" };

  it("stops the worker if the agent uses it", async () => {
    const { worker, entry } = await setUp();
    await expect(worker([entry("main", "key"), broken], ["other"])).rejects.toThrow("not a known protocol");
  });

  it("otherwise tells the chat that chose it, and the log why", async () => {
    const { worker, entry, lines } = await setUp();
    const { ask } = await worker([entry("main", "key"), broken, { model_name: "keyless", model: "groq/x" }]);
    const refusal = (words: string) => ({ name: "Refusal", message: expect.stringContaining(words) });
    await expect(ask("a", ["other", "main"])).rejects.toMatchObject(refusal('"other" is not set up correctly'));
    await expect(ask("a", ["keyless"])).rejects.toMatchObject(refusal('"keyless" has no API key'));
    expect(lines.join()).toContain("picofleet auth login groq");
  });

  it("gives way to another of its name", async () => {
    const { worker, entry } = await setUp();
    const { ask } = await worker([entry("main", "key"), broken, entry("other", "sound")]);
    for (let session = 0; session < 12; session++) expect(await ask(`${session}`, ["other"])).toBe("sound");
  });
});

it("loads the SDK of no entry but the agent's first until it is called", async () => {
  const { worker, entry } = await setUp();
  connected.length = 0;
  const spare = { ...entry("spare", "key"), model: "anthropic/x", context_window: 8000, max_tokens: 1000 };
  const { pool, ask } = await worker([entry("main", "key"), spare], ["spare"]);
  await ask("a");
  expect(pool.lineUp(["spare"], "a").models).toMatchObject([{ id: "anthropic/x", inputBudget: 7000 }]);
  expect(connected).toEqual(["openai/x"]);
  await ask("a", ["spare"]);
  expect(connected).toEqual(["openai/x", "anthropic/x"]);
});
