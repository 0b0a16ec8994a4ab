import { setTimeout as sleep } from "node:timers/promises";
import { type FakeScript, startFakeModel } from "@picofleet/testkit/fake-model";
import { describe, expect, it } from "vitest";
import { ALICE, BOB, echo, lastSaid, MODEL_KEY, never, shell, startCluster, startEdge } from "./deployment.ts";

const entry = (model_name: string, api_base: string, more = {}) => ({
  model_name,
  model: "openai/test",
  api_base,
  api_key: "${MODEL_KEY}",
  ...more,
});
const spareEcho: FakeScript = (request) => `spare: ${lastSaid(request)}`;

/** A main model, and a fallback of another vendor. */
async function twoModels(script: FakeScript, { spareScript = spareEcho, settings = {} } = {}) {
  const [main, spare] = [await startFakeModel(script), await startFakeModel(spareScript)];
  const model_list = [entry("main", main.url, settings), entry("spare", spare.url, { model: "anthropic/test" })];
  return { main, spare, options: { config: { model_list, agents: { defaults: { fallbacks: ["spare"] } } } } };
}

describe("entries that share a name", () => {
  it("share the chats, and a chat without a cache goes on to the next, also after a restart", async () => {
    const servers = [await startFakeModel(() => "one"), await startFakeModel(() => "two")];
    const config = { model_list: servers.map(({ url }) => entry("main", url)) };
    const edge = await startEdge(echo, { config, account: { allow_from: ["*"] } });
    const round = () => Promise.all(Array.from({ length: 30 }, (_, index) => edge.ask(1000 + index, "hi")));
    const first = await round();
    expect(new Set(first)).toEqual(new Set(["one", "two"]));
    await edge.settled();
    await edge.restart("SIGTERM");
    expect(await round()).toEqual(first.map((server) => (server === "one" ? "two" : "one")));
  });
});

describe("a rate limit", () => {
  it("is kept by a worker that did not see it, and by one that starts later", async () => {
    const { main, options } = await twoModels(() => ({ status: 429, headers: { "retry-after": "600" } }));
    const cluster = await startCluster(echo, options, ["router", "dispatcher", "channel-telegram"]);
    const workers = await Promise.all([cluster.start("worker"), cluster.start("worker")]);
    expect(await cluster.ask(ALICE, "first")).toBe("spare: first");
    await cluster.settled();

    const sawIt = () => workers.filter(({ output }) => output.stderr.includes("The model call failed"));
    await expect.poll(sawIt).toHaveLength(1);
    await sawIt()[0].end("SIGTERM");
    expect(await cluster.ask(BOB, "second")).toBe("spare: second");

    await Promise.all(workers.map((worker) => worker.end("SIGTERM")));
    await cluster.start("worker");
    expect(await cluster.ask(BOB, "third")).toBe("spare: third");
    expect(main.requests).toHaveLength(1);
  });

  it("is over when the provider said it would be", async () => {
    const limits = [{ status: 429, headers: { "retry-after": "1" } }];
    const { options } = await twoModels((request) => limits.shift() ?? echo(request));
    const edge = await startEdge(echo, options);
    expect(await edge.ask(ALICE, "first")).toBe("spare: first");
    await sleep(1000);
    expect(await edge.ask(ALICE, "second")).toBe("re: second");
  });
});

describe("one session's bad request", () => {
  it("never takes the model from another", async () => {
    const bad = {
      malformed: { status: 400 },
      moderated: { status: 403, message: "Blocked by moderation." },
      forbidden: { status: 403 },
      large: { status: 429, message: "Request too large for this model", headers: { "retry-after": "600" } },
      long: { status: 400, code: "context_length_exceeded" },
      empty: "",
      crash: { status: 500 },
      hang: never(),
    };
    const settings = { timeouts: { first_token_seconds: 2 } };
    const { main, options } = await twoModels((request) => bad[lastSaid(request)] ?? echo(request), { settings });
    const edge = await startEdge(echo, options);
    for (const text of Object.keys(bad)) {
      await edge.ask(ALICE, "/new");
      expect(await edge.ask(ALICE, text)).toBe(`spare: ${text}`);
      expect(await edge.ask(BOB, `after ${text}`)).toBe(`re: after ${text}`);
    }
    const tries = (text: string) => main.requests.filter((request) => lastSaid(request) === text).length;
    expect(["malformed", "empty", "crash", "hang"].map(tries)).toEqual([1, 2, 1, 1]);
  });
});

describe("the deadlines", () => {
  const chunk = (delta: object, finish_reason = null) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
  async function* stream(first: string, repeated: string, times = Infinity) {
    yield first;
    for (let sent = 0; sent < times; sent++) yield await sleep(100, repeated);
    yield `${chunk({ content: "thought it through" }, "stop")}data: [DONE]\n\n`;
  }
  const thinking = chunk({ reasoning_content: "hm " });

  it.each([
    ["first_token_seconds", () => stream(": open\n\n", ": keep-alive\n\n")],
    ["idle_seconds", () => stream(thinking, ": keep-alive\n\n")],
    ["total_seconds", () => stream(thinking, thinking)],
  ])("hand the turn to the fallback after %s", async (deadline, wire) => {
    const { main, options } = await twoModels(() => ({ wire: wire() }), { settings: { timeouts: { [deadline]: 1 } } });
    const edge = await startEdge(echo, options);
    expect(await edge.ask(ALICE, "hi")).toBe("spare: hi");
    await expect.poll(() => edge.gateway.output.stderr).toContain(`timeouts.${deadline}`);
    await expect.poll(() => main.requests).toMatchObject([{ disconnected: true }]);
  });

  it("let a model finish that reasons for longer than the first two", async () => {
    const settings = { timeouts: { first_token_seconds: 2, idle_seconds: 2 } };
    const { options } = await twoModels(() => ({ wire: stream(thinking, thinking, 25) }), { settings });
    expect(await (await startEdge(echo, options)).ask(ALICE, "hi")).toBe("thought it through");
  });
});

describe("a model that breaks off in mid-turn", () => {
  it("is followed by another vendor's, which gets a valid conversation and leaves a clean chat", async () => {
    const [broken, retracted] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    async function* half() {
      yield "Half an ans";
      await broken.promise;
      throw new Error("The connection breaks.");
    }
    const { main, spare, options } = await twoModels(
      (request) => (request.messages.at(-1).role === "tool" ? half() : shell(request)),
      { spareScript: (request) => retracted.promise.then(() => shell(request)) },
    );
    const edge = await startEdge(echo, options);
    expect(await edge.ask(ALICE, "run echo x >> count; echo done")).toContain("Half an ans");
    broken.resolve();
    await edge.shows(ALICE).toEqual([expect.not.stringContaining("Half")]);
    retracted.resolve();
    await edge.shows(ALICE).toEqual(["output: done"]);

    expect(await edge.ask(ALICE, "thanks")).toBe("re: thanks");
    expect(spare.requests[0]).toMatchObject({ protocol: "anthropic" });
    expect([...main.refused, ...spare.refused]).toEqual([]);
    expect([...main.requests, ...spare.requests].map(({ raw }) => raw).join()).not.toContain("Half an ans");
    expect(edge.scopeFiles("count")).toEqual(["x\n"]);
  });
});

describe("when every model fails", () => {
  it("the chat is told each one's cause and when to come back, in our own words", async () => {
    const { spare, options } = await twoModels(() => ({ status: 401, message: `Bad key ${MODEL_KEY}` }), {
      spareScript: () => ({ status: 429, headers: { "retry-after": "600" } }),
    });
    const edge = await startEdge(echo, options);
    for (const user of [ALICE, BOB]) {
      expect((await edge.ask(user, "hi")).split("\n")).toEqual([
        "I could not answer: every model failed.",
        "",
        "• main: the model provider refused the API key. The operator needs to check it.",
        "• spare: the model provider is limiting our rate. Try again in 10 minutes.",
      ]);
    }
    expect(spare.requests).toHaveLength(1);
    expect(await edge.cli("status")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/worker +degraded +At its last call, the model main had its key refused\. /),
    });
  });
});
