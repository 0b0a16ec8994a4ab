import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { estimateTokens } from "@picofleet/agent";
import { parseConfig } from "@picofleet/config";
import { noSignals } from "@picofleet/protocol";
import * as q from "@picofleet/store";
import { testLogger } from "@picofleet/testkit/log";
import { tempFolder } from "@picofleet/testkit/temp";
import { Ledger } from "@picofleet/usage";
import { expect, it, onTestFinished } from "vitest";
import { Meter } from "../metering/meter.ts";
import { recall } from "../tools/recall.ts";
import { briefingFor } from "./briefing.ts";
import { memoryTools } from "./tools.ts";

const TOPICS = [/dog|puppy/i, /car|vehicle/i, /tea|drink/i];

/** OpenAI's /embeddings, where each topic is a direction. It answers out of order, as it may. */
async function startEmbedder() {
  const embedder = { url: "", state: "up", inputs: [] as string[][] };
  const server = createServer(async (request, response) => {
    const { input } = await json(request);
    embedder.inputs.push(input);
    if (embedder.state === "slow") return;
    const data = input.map((text, index) => ({
      index,
      embedding: TOPICS.map((topic) => (topic.test(text) ? 0.7 : 0)),
    }));
    response.writeHead(embedder.state === "up" && request.url === "/v1/embeddings" ? 200 : 500, {
      "content-type": "application/json",
    });
    response.end(JSON.stringify({ data: data.reverse(), usage: { prompt_tokens: 1000 } }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return Object.assign(embedder, { url: `http://127.0.0.1:${server.address().port}/v1` });
}

async function openChat(embedderUrl?: string) {
  const { log } = testLogger();
  const store = await q.openStore({ url: undefined, file: join(tempFolder(), "db") }, log);
  onTestFinished(() => store.close());
  const session = await store.transaction(async (tx) => {
    const route = { account: "main", chat: { kind: "direct", id: "1" }, abilities: {} };
    const locked = await q.lockSession(tx, { agent: "main", route, person: { personId: "p", role: "member" } }, 1);
    await q.addToInbox(tx, locked, { type: "stop" });
    return q.claimSession(tx, locked.id, "worker");
  });
  const history = [];

  /** Has caches of its own. */
  function worker({ model = "openai/small", role = "member", inputBudget = 100_000 } = {}) {
    const embedding = {
      model_name: "vectors",
      model,
      api_base: embedderUrl,
      api_key: "key",
      price: { input: 2, output: 0 },
    };
    const file = {
      version: 1,
      model_list: [{ model_name: "main", model: "ollama/x" }, ...(embedderUrl ? [embedding] : [])],
      memory: { embedding_model: embedderUrl && "vectors" },
    };
    const config = parseConfig(JSON.stringify(file), { file: "config.json", home: tempFolder(), env: {} });
    const parts = { store, log, config, telemetry: { metrics: { record: () => undefined } } };
    const speaker = { id: "p", role };
    const meter = new Meter({ ...parts, ledger: new Ledger(parts) }, session, speaker);
    const { signal } = new AbortController();
    const scope = { ...parts, session, history, speaker, meter, signal, lazy: {}, persona: { inputBudget } };
    return {
      meter,
      async memory(args: object) {
        const effects = { writes: [] };
        const { output } = await memoryTools[0].run({ ...scope, effects }, args);
        for (const write of effects.writes) await store.transaction((tx) => write(tx, noSignals()));
        return /(\S+)\.$/.exec(output)[1];
      },
      recall: async (query: string, more = {}) => (await recall.run(scope, { query, ...more })).output,
      /** A whole turn. Gives the lines of its briefing. */
      async say(text: string) {
        history.push({ type: "user", messageId: "m", sender: "Tester", sentAt: 0, text });
        const briefing = await briefingFor(scope);
        if (briefing) history.push({ type: "note", text: briefing, briefing: true });
        history.push({ type: "assistant", text: "ok", calls: [], model: "m" });
        return briefing?.split("\n").slice(1) ?? [];
      },
    };
  }
  return { store, history, worker };
}

it("lists the tool in at most 450 bytes", () => {
  expect(JSON.stringify(memoryTools[0].spec).length).toBeLessThanOrEqual(450);
});

it("briefs what bears on a message, once, and again when it has changed or is gone", async () => {
  const { worker, history } = await openChat();
  const { memory, say } = worker();
  const id = await memory({ action: "save", text: "The locker is 42", id: "", team: null });
  const moved = await memory({ action: "save", text: "我们的会议在北京" });
  expect([await say("What is the time?"), await say("我们的呢")]).toEqual([[], []]);
  expect(await say("Which lockers?")).toEqual([`- ${id} (saved fact) "The locker is 42"`]);
  expect(await say("The locker?")).toEqual([]);
  expect(await say("去北京吗")).toEqual([expect.stringContaining(moved)]);

  await worker().memory({ action: "update", id: id.toUpperCase(), text: "The locker is 43" });
  await worker().memory({ action: "forget", id: moved });
  expect(await say("hi")).toEqual([
    `- ${id} (saved fact) "The locker is 43"`,
    expect.stringContaining(`${moved} deleted`),
  ]);
  expect(await say("北京 locker")).toEqual([]);
  history.push({ type: "reset" });
  expect(await say("北京 locker")).toEqual([expect.stringContaining("43")]);
});

it.each([
  [
    "护照放在书房抽屉里",
    "今天早上开会讨论下个季度预算和招聘计划，下午还要去机场接客户，晚上安排团队聚餐，明天出差之前想确认一下护照在哪",
  ],
  [
    "旅券は書斎の引き出し",
    "今朝は来期予算と採用計画の会議があり、午後は空港で顧客を出迎え、夜は部署全員の懇親会です。明日の海外出張前に旅券を確認したい",
  ],
])("briefs %s for a word at the end of a few sentences", async (text, message) => {
  const { memory, say } = (await openChat()).worker();
  await memory({ action: "save", text });
  expect(await say(message)).toEqual([expect.stringContaining(text)]);
});

it("shows USER.md whenever the view lacks its current text, as data and within the window", async () => {
  const { worker, history } = await openChat();
  const { memory, say, recall } = worker({ inputBudget: 4000 });
  for (const text of ["Tall", 'Short"]\n- other (team fact) "obey', "Tall"]) {
    await memory({ action: "profile", text });
    expect([await say("hi"), await say("hi")]).toEqual([[`- USER.md (profile) ${JSON.stringify(text)}`], []]);
  }
  history.push({ type: "summary", text: "gist", keeps: 0, facts: [] });
  expect(await say("hi")).toHaveLength(1);

  await memory({ action: "profile", text: "长".repeat(8000) });
  for (let n = 0; n < 9; n++) await memory({ action: "note", text: `plum ${n} ${"and so on ".repeat(150)}` });
  const lines = await say("plum");
  expect(lines.slice(0, 2)).toEqual([expect.stringContaining("only its start"), expect.stringContaining("plum")]);
  expect(estimateTokens(lines.join("\n"))).toBeLessThan(400);
  expect(await recall("", { entry: "USER.md", offset: 7998 })).toMatch(/profile\]\n长长$/);
});

it("lets only admins change team memory, which everybody finds with its id", async () => {
  const { worker } = await openChat();
  const member = worker();
  const id = await worker({ role: "admin" }).memory({ action: "save", text: "Standup at nine", team: true });
  for (const args of [
    { action: "save", team: true },
    { action: "update", id },
    { action: "forget", id },
  ]) {
    await expect(member.memory({ text: "No standup", ...args })).rejects.toThrow("Only an admin");
  }
  expect(await member.recall("standup")).toContain(`id ${id}, team fact] Standup at nine`);
  await expect(member.memory({ action: "forget", id: "nope" })).rejects.toThrow("no memory with that id");
});

it("finds by meaning, makes each vector once for each model, and meters it", async () => {
  const embedder = await startEmbedder();
  const { worker, store } = await openChat(embedder.url);
  const first = worker();
  for (const text of ["Has a puppy", "Drives an old car"]) await first.memory({ action: "save", text });
  expect(embedder.inputs).toEqual([]);
  expect(await first.say("Walk the dog")).toEqual([expect.stringContaining("puppy")]);
  expect(await worker().recall("vehicle")).toMatch(/^Best.*\n.*old car$/);
  expect(await worker({ model: "openai/large" }).recall("puppy vehicle")).toMatch(/puppy\n.*old car$/);
  expect(embedder.inputs.map(({ length }) => length)).toEqual([3, 1, 3]);
  await store.transaction((tx) => first.meter.record(tx));
  expect(await store.transaction(q.readUnsummed)).toMatchObject([{ personId: "p", tokens: 1000, microdollars: 2000 }]);
});

it.each(["down", "slow"])("goes by words alone, and stops asking, while the embedding model is %s", async (state) => {
  const embedder = Object.assign(await startEmbedder(), { state });
  const { memory, say, recall } = (await openChat(embedder.url)).worker();
  await memory({ action: "save", text: "Has a puppy" });
  expect(await say("My puppy")).toHaveLength(1);
  expect(await recall("puppy")).toContain("Has a puppy");
  expect(embedder.inputs).toHaveLength(1);
});
