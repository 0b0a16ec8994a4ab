import { getEventListeners, once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { startFakeModel } from "@picofleet/testkit/fake-model";
import { anthropicEvent, chatEvent } from "@picofleet/testkit/fake-model/stream";
import { describe, expect, it, onTestFinished } from "vitest";
import { chatWireOf, connect, delta, KEY, PROTOCOLS, roundOf, user } from "./test-support.ts";

const never = new Promise<never>(() => {});

function timeouts(overrides) {
  return { timeouts: { first_token_seconds: 50, idle_seconds: 50, total_seconds: 50, ...overrides } };
}

async function* thenSilence(...pieces) {
  yield* pieces;
  await never;
}

async function* forever(piece, ...first) {
  yield* first;
  while (true) yield await sleep(10, piece);
}

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, api_base: `http://127.0.0.1:${server.address().port}/v1` };
}

describe.each(PROTOCOLS)("%s", (model) => {
  it("shows text as it arrives", async () => {
    const { promise: released, resolve: release } = Promise.withResolvers();
    const { ask, shown } = await connect(model, async function* () {
      yield "One, ";
      yield await released;
    });
    const response = ask();
    await expect.poll(() => shown).toEqual(["One, "]);
    release("two.");
    expect(await response).toMatchObject({ text: "One, two.", calls: [], cutOff: false, usage: { outputTokens: 2 } });
    expect(shown).toEqual(["One, ", "One, two."]);
  });

  it("carries a round of parallel calls", async () => {
    const calls = [
      { id: "c1", name: "read_file", arguments: '{"path":"a rather long name.txt"}' },
      { id: "c2", name: "list_dir", arguments: "" },
    ];
    const { fake, ask } = await connect(model, ({ messages }) => (messages[1] ? "Read." : { text: "Looking.", calls }));
    const first = await ask();
    expect(first.calls).toEqual([calls[0], { ...calls[1], arguments: "{}" }]);
    await ask([user("hi"), ...roundOf(first), user("and"), user("also")]);
    expect(fake.requests[1]).toMatchObject({
      system: "Be brief.",
      tools: ["read_file"],
      messages: [
        { role: "user", text: "hi" },
        { role: "assistant", text: "Looking.", calls: first.calls },
        { role: "tool", callId: "c1", text: "done" },
        { role: "tool", callId: "c2" },
        { role: "user", text: "and" },
        { role: "user", text: "also" },
      ],
    });
  });

  // Gemini sends a call whole or not at all.
  it.skipIf(model.startsWith("gemini/")).each(['{"path":"a.txt","content":"ab', ""])(
    "leaves the cut-off arguments %j as they are",
    async (written) => {
      const { ask } = await connect(model, () => ({
        calls: [{ name: "write_file", arguments: written }],
        cutOff: true,
      }));
      expect(await ask()).toMatchObject({ cutOff: true, calls: [{ arguments: written }] });
    },
  );

  it("makes a damaged or foreign history acceptable, the same way each time", async () => {
    const { fake, ask } = await connect(model, () => "Fine.");
    const calls = [{ id: `functions.read:0|${"x".repeat(80)}`, name: "read file!", arguments: '{"a":"\\ud83d"}' }];
    const history = [
      user("half \ud83d, whole 😀, typed \\ud83d, both \\\ud83d"),
      { role: "assistant", text: " ", calls },
      { role: "tool", callId: calls[0].id, text: "", isError: true },
      { role: "assistant", text: "", calls: [] },
      user(" "),
    ];
    await ask(history);
    await ask([...history, ...roundOf({ text: "Fine.", calls: [] }), user("more")]);
    const [first, second] = fake.requests;
    expect(first.messages[0].text).toBe("half \ufffd, whole 😀, typed \\ud83d, both \\\ufffd");
    const field = ["messages", "input", "contents"].find((name) => name in first.body);
    const prefix = JSON.stringify(first.body[field]).slice(0, -1);
    expect(second.raw).toContain(prefix);
    expect({ ...second.body, [field]: [] }).toEqual({ ...first.body, [field]: [] });
  });

  it.each(["", " \n", "<think>Hm.</think>"])("takes %j for no answer", async (text) => {
    const { ask, shown } = await connect(model, () => text);
    await expect(ask()).rejects.toMatchObject({ kind: "empty" });
    expect(shown).toEqual([]);
  });

  it("reports the tokens of reasoning that led to no answer", async () => {
    const { ask } = await connect(model, () => ({ reasoning: "Hm".repeat(80), cutOff: true }));
    const usage = { inputTokens: expect.any(Number), outputTokens: 10 };
    await expect(ask()).rejects.toMatchObject({ kind: "empty", message: expect.stringContaining("max_tokens"), usage });
  });

  it("forbids calls while it still lists the tools, and forbids nothing when there are none", async () => {
    const { fake, send } = await connect(model, () => "Fine.");
    await send({ withoutCalls: true });
    await send({});
    await send({ withoutCalls: true, tools: [], system: "" });
    expect(fake.requests).toMatchObject([
      { withoutCalls: true, tools: ["read_file"] },
      { withoutCalls: false },
      { withoutCalls: false, tools: [], system: "" },
    ]);
  });

  it("hangs up and rejects with the signal's reason", async () => {
    const { fake, ask, shown } = await connect(model, () => thenSilence("Once"));
    const stop = new AbortController();
    const response = ask(undefined, stop.signal);
    await expect.poll(() => shown).toEqual(["Once"]);
    stop.abort("stopped");
    await expect(response).rejects.toBe("stopped");
    await expect.poll(() => fake.requests[0].disconnected).toBe(true);
    await expect(ask(undefined, stop.signal)).rejects.toBe("stopped");
    expect(fake.requests).toHaveLength(1);
    expect(getEventListeners(stop.signal, "abort")).toEqual([]);
  });

  it.each([
    ["no headers", () => never, "first_token_seconds"],
    ["headers only", () => ({ wire: thenSilence() }), "first_token_seconds"],
    ["an opening without a token", () => thenSilence(), "first_token_seconds"],
    [
      "comments and pings",
      () => ({ wire: forever(`: hi\n\n${anthropicEvent({ type: "ping" })}`) }),
      "first_token_seconds",
    ],
    ["an error body that never ends", () => ({ status: 500, wire: thenSilence("{") }), "first_token_seconds"],
    ["silence after some text", () => thenSilence("Once"), "idle_seconds"],
    ["text without end", () => forever("and "), "total_seconds"],
  ])("times out on %s", async (_, script, limit) => {
    const { fake, ask } = await connect(model, script, timeouts({ [limit]: 0.15 }));
    await expect(ask()).rejects.toMatchObject({ kind: "timeout", message: expect.stringContaining(limit) });
    await expect.poll(() => fake.requests.every((request) => request.disconnected)).toBe(true);
  });

  it("does not take a broken connection for an answer", async () => {
    const { ask } = await connect(model, async function* () {
      yield "Half an ans";
      throw new Error("broken");
    });
    await expect(ask()).rejects.toMatchObject({ kind: "unreachable" });
  });

  it("stops a response that is too long", async () => {
    const { fake, ask } = await connect(model, () => forever("x".repeat(200_000)));
    await expect(ask()).rejects.toThrow("more than 1000000 characters");
    await expect.poll(() => fake.requests[0].disconnected).toBe(true);
  });

  it.each([
    [200, "longer than 4000000 characters"],
    [500, "HTTP 500"],
  ])("stops a line without end in a %i response", async (status, complaint) => {
    const { ask } = await connect(model, () => ({ status, wire: forever("x".repeat(1_000_000), "data: ") }));
    await expect(ask()).rejects.toThrow(complaint);
  });

  it("reports a prompt that is too long", async () => {
    const { ask } = await connect(model, () => "Fine.", { contextWindow: 500 });
    expect((await ask([user("word ".repeat(400))])).text).toBe("Fine.");
    await expect(ask([user("word ".repeat(500))])).rejects.toMatchObject({ kind: "context-overflow" });
  });

  it.each([
    [{ status: 401 }, "auth"],
    [{ status: 400, message: "API key not valid. Please pass a valid API key." }, "auth"],
    [{ status: 402 }, "billing"],
    [{ status: 429, code: "insufficient_quota" }, "billing"],
    [{ status: 429, code: "enforced_spend_limit_reached" }, "billing"],
    [{ status: 400, message: "Your credit balance is too low." }, "billing"],
    [{ status: 429, message: "Reduce the length, or upgrade at /settings/billing" }, "rate-limit"],
    [{ status: 529, code: "overloaded_error" }, "overloaded"],
    [{ status: 502, wire: ["<html>Bad Gateway</html>"] }, "overloaded"],
    [{ status: 504 }, "timeout"],
    [{ status: 413 }, "context-overflow"],
    [{ status: 500, message: "the request exceeds the available context size" }, "context-overflow"],
    [
      { status: 400, wire: ['[{"error":{"message":"Input exceeds the maximum number of tokens"}}]'] },
      "context-overflow",
    ],
    [{ status: 400, message: "Invalid `signature` in `thinking` block" }, "format"],
    [{ status: 422, wire: ['{"detail":[{"msg":"Extra inputs"}]}'] }, "format"],
    [{ status: 404, wire: ['{"error":"model not found"}'] }, "not-found"],
    [{ wire: [anthropicEvent({ type: "error", error: { type: "overloaded_error" } })] }, "overloaded"],
    [{ wire: [chatEvent({ error: { code: 429, message: "Slow" } })] }, "rate-limit"],
    [{ wire: [chatEvent({ error: { type: "server_error" } })] }, "overloaded"],
  ])("takes %j for %s, and does not try again", async (answer, kind) => {
    const { fake, ask } = await connect(model, () => answer);
    await expect(ask()).rejects.toMatchObject({ name: "ModelError", kind });
    expect(fake.requests).toHaveLength(1);
  });

  it("reads the wait from the headers", async () => {
    const { ask } = await connect(model, () => ({ status: 429, headers: { "retry-after": "7" } }));
    await expect(ask()).rejects.toMatchObject({ kind: "rate-limit", retryAfterMs: 7000 });
  });

  it("follows no redirect", async () => {
    const { fake, ask } = await connect(model, () => ({ status: 307, wire: [], headers: { location: "/elsewhere" } }));
    await expect(ask()).rejects.toThrow("api_base");
    expect(fake.refused).toEqual([]);
  });

  it("keeps the key out of errors", async () => {
    const { ask } = await connect(model, () => ({ status: 401, message: `Incorrect API key: ${KEY}` }));
    const error = await ask().catch((error) => error);
    expect(error.message).toMatch(/small at 127.0.0.1:\d+: HTTP 401.*Incorrect API key: \[key\].*Check api_key/);
    expect(inspect(error, { depth: null })).not.toContain(KEY);
  });
});

it.each([
  [{ "retry-after": "7" }, 7000],
  [{ "retry-after": "1", "retry-after-ms": "250" }, 250],
  [{ "retry-after": "Wed, 01 Jan 2020 00:00:00 GMT" }, 0],
  [{ "retry-after": "soon" }, undefined],
  [{}, undefined],
])("reads the wait from %j", async (headers, retryAfterMs) => {
  const { ask } = await connect("openai/small", () => ({ status: 429, headers }));
  await expect(ask()).rejects.toMatchObject({ kind: "rate-limit", retryAfterMs });
});

const reasoning = { type: "response.output_item.added", output_index: 0, item: { type: "reasoning" } };
const thinking = { type: "content_block_start", index: 0, content_block: { type: "thinking", thinking: "" } };

const THINKERS = [
  ["reasoning_content", "openai/small", [delta({ reasoning_content: "Hm" })]],
  ["reasoning", "openai/small", [delta({ reasoning: "Hm" })]],
  ["a think tag", "openai/small", [delta({ content: "Hm" }), delta({ content: "<think>" })]],
  ["hidden thinking", "anthropic/small", [anthropicEvent({ type: "ping" }), anthropicEvent(thinking)]],
  ["encrypted reasoning", "openai-responses/small", [chatEvent({ type: "keepalive" }), chatEvent(reasoning)]],
  [
    "thought summaries",
    "gemini/small",
    [chatEvent({ candidates: [{ content: { parts: [{ text: "Hm", thought: true }] } }] })],
  ],
];

it("lets each kind of reasoning run past the first-token and idle deadlines", async () => {
  const limits = timeouts({ first_token_seconds: 1.5, idle_seconds: 1.5, total_seconds: 1.8 });
  await Promise.all(
    THINKERS.map(async ([kind, model, pieces]) => {
      const { ask, shown } = await connect(model, () => ({ wire: forever(...pieces) }), limits);
      await expect(ask(), kind).rejects.toThrow("total_seconds");
      expect(shown, kind).toEqual([]);
    }),
  );
});

it("holds back the start of an answer while the model's template opens its thoughts", async () => {
  let next = chatWireOf({ content: "Secret." }, { content: "</think>" }, { content: "One" });
  const { ask, shown } = await connect("vllm/small", () => next);
  await ask();
  shown.length = 0;
  expect([(await ask()).text, shown]).toEqual(["One", ["One"]]);

  next = { wire: [delta({ content: "Secret, and cut" }, "length")] };
  await expect(ask()).rejects.toMatchObject({ kind: "empty" });

  next = chatWireOf({ content: "Plain" });
  expect([(await ask()).text, shown]).toEqual(["Plain", ["One"]]);
  await ask();
  expect(shown).toEqual(["One", "Plain"]);
});

it("types an error that is on the choice", async () => {
  const error = { code: 402, message: "Out of money" };
  const wire = [chatEvent({ choices: [{ delta: {}, finish_reason: "error", error }] })];
  const { ask } = await connect("openrouter/small", () => ({ wire }));
  await expect(ask()).rejects.toMatchObject({ kind: "billing", message: expect.stringContaining("Out of money") });
});

it.each([
  ["nothing", [delta({ content: "Half" })]],
  ["[DONE] alone", [delta({ content: "Half" }), "data: [DONE]\n\n"]],
])("does not take a stream that ends in %s for an answer", async (_, wire) => {
  const { ask } = await connect("openai/small", () => ({ wire }));
  await expect(ask()).rejects.toMatchObject({ kind: "unreachable" });
});

it("answers at the last event, and hangs up on a server that lingers", async () => {
  const { fake, ask } = await connect("openai/small", () => ({
    wire: thenSilence(...chatWireOf({ content: "Hi." }).wire),
  }));
  expect((await ask()).text).toBe("Hi.");
  await expect.poll(() => fake.requests[0].disconnected).toBe(true);
});

it("keeps a finished answer whose connection then breaks", async () => {
  async function* wire() {
    yield delta({ content: "Hi." }, "stop");
    throw new Error("broken");
  }
  const { ask } = await connect("openai/small", () => ({ wire: wire() }));
  expect(await ask()).toMatchObject({ text: "Hi.", usage: undefined });
});

it("points at api_base when it gets a web page", async () => {
  const page = { wire: ["<!doctype html>"], headers: { "content-type": "text/html" } };
  const { fake, ask } = await connect("openai/small", () => page);
  await expect(ask()).rejects.toThrow("api_base");
  expect(fake.refused).toEqual([]);
});

it("reports a server that drops new connections, without sending again", async () => {
  let requests = 0;
  const { api_base } = await serve((request) => {
    requests++;
    request.socket.destroy();
  });
  const { ask } = await connect("openai/small", () => "", { api_base });
  await expect(ask()).rejects.toMatchObject({ kind: "unreachable" });
  expect(requests).toBe(1);
});

it("uses a socket again, and sends again if the server had given it up", async () => {
  const sockets = [];
  const { api_base } = await serve((request, response) => {
    if (sockets.push(request.socket) === 2) request.socket.destroy();
    else response.end(chatWireOf({ content: "Hi." }).wire.join(""));
  });
  const { ask } = await connect("openai/small", () => "", { api_base });
  await ask();
  await sleep(0);
  expect((await ask()).text).toBe("Hi.");
  expect(sockets.map((socket) => sockets.indexOf(socket))).toEqual([0, 0, 2]);
});

it("holds hundreds of calls open at once", async () => {
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  const { fake, ask } = await connect("openai/small", ({ messages }) => released.then(() => messages[0].text));
  const texts = Array.from({ length: 300 }, (_, index) => `call ${index}`);
  const responses = Promise.all(texts.map((text) => ask([user(text)])));
  await expect.poll(() => fake.requests.length).toBe(300);
  release();
  expect((await responses).map((response) => response.text)).toEqual(texts);
});

it("never falls back to plain text at an https address", async () => {
  const plain = await startFakeModel(() => "Hello.");
  const { ask } = await connect("openai/small", () => "", { api_base: plain.url.replace("http:", "https:") });
  await expect(ask()).rejects.toMatchObject({ kind: "unreachable", message: expect.stringContaining("SSL") });
  expect(plain.requests).toEqual([]);
});
