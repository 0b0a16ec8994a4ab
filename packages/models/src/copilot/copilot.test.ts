import { existsSync } from "node:fs";
import { join } from "node:path";
import { LLMock } from "@copilotkit/aimock";
import { CopilotClient } from "@github/copilot-sdk";
import type { FakeAnswer } from "@picofleet/testkit/fake-model";
import { chatEvent } from "@picofleet/testkit/fake-model/stream";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { Message } from "../model.ts";
import { delta, KEY, READ_FILE, roundOf, user } from "../test-support.ts";
import { connectCopilot, hasRuntime } from "./test-support.ts";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const never = () => new Promise<never>(() => {});

async function* thenSilence(text: string) {
  yield text;
  await never();
}

describe.runIf(hasRuntime)("a step through Copilot's runtime", () => {
  it("streams the text and counts the tokens", async () => {
    const usage = { prompt_tokens: 100, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 40 } };
    const wire = [delta({ content: "Hel" }), delta({ content: "lo" }, "stop"), chatEvent({ choices: [], usage })];
    const { ask, shown } = await connectCopilot(() => ({ wire: [...wire, "data: [DONE]\n\n"] }));
    expect(await ask()).toEqual({
      text: "Hello",
      calls: [],
      cutOff: false,
      usage: { inputTokens: 100, cachedInputTokens: 40, outputTokens: 7 },
    });
    expect(shown).toEqual(["Hel", "Hello"]);
  });

  it("gives the model our prompt and our tools, and nothing of Copilot's", async () => {
    const { ask, fake } = await connectCopilot(() => "ok", { max_tokens: 321, reasoning_effort: "high" });
    const grep = { ...READ_FILE, name: "grep" };
    await ask({ tools: [READ_FILE, grep] });
    expect(fake.requests[0]?.system).toBe("Be brief.");
    expect(fake.requests[0]?.body.tools?.map((tool) => tool.function)).toEqual([READ_FILE, grep]);
    expect(fake.requests[0]?.raw).toMatch(/"max_(completion_)?tokens":321/);
    expect(fake.requests[0]?.raw).toContain('"reasoning_effort":"high"');
    expect(fake.requests[0]?.messages).toMatchObject([{ text: "hi" }]);
    await ask({ withoutCalls: true });
    expect(fake.requests[1]?.tools).toEqual([]);
  });

  it("ends at the tool calls, and goes on from their results", async () => {
    const calls = ["a", "b"].map((path) => ({ id: path, name: "read_file", arguments: JSON.stringify({ path }) }));
    const { ask, fake } = await connectCopilot(({ messages }) =>
      messages.length > 1 ? "Both." : { text: "Hm.", calls },
    );
    const first = await ask();
    expect(first).toMatchObject({ text: "Hm.", calls });
    expect((await ask({ messages: [user("hi"), ...roundOf(first)] })).text).toBe("Both.");
    expect(fake.requests).toHaveLength(2);
    expect(fake.requests[1]?.messages).toMatchObject([
      { role: "user", text: "hi" },
      { role: "assistant", text: "Hm.", calls },
      { role: "tool", callId: "a", text: "done" },
      { role: "tool", callId: "b", text: "done" },
    ]);
  });

  it.each([
    ["/v1/messages", { type: "anthropic" }, ""],
    ["/v1/responses", { wireApi: "responses" }, "/v1"],
  ] as const)(
    "has a tool turn over %s, as the runtime does with some of GitHub's models",
    async (path, format, base) => {
      const calls = [{ name: "read_file", arguments: '{"path":"a"}' }];
      const mock = new LLMock({ host: "127.0.0.1", port: 0 })
        .on({ toolResultContains: "done" }, { content: "Read." })
        .onMessage("hi", { content: "Hm.", toolCalls: calls });
      const baseUrl = (await mock.start()) + base;
      onTestFinished(() => mock.stop());
      const { resumeSession } = CopilotClient.prototype;
      const spy = vi.spyOn(CopilotClient.prototype, "resumeSession");
      onTestFinished(() => spy.mockRestore());
      spy.mockImplementation(function (this: CopilotClient, id, config) {
        return resumeSession.call(this, id, { ...config, provider: { ...config.provider, ...format, baseUrl } });
      });

      const { ask } = await connectCopilot(never);
      const first = await ask();
      expect(first).toMatchObject({ text: "Hm.", calls, cutOff: false });
      expect(await ask({ messages: [user("hi"), ...roundOf(first)] })).toMatchObject({ text: "Read." });
      expect(mock.getRequests()[0]?.path).toBe(path);
    },
  );

  it("passes on another vendor's history turn by turn, with its images, and text as it was written", async () => {
    const { ask, fake } = await connectCopilot(() => "ok");
    const text = '/help @notes.txt "}\n{"type":"assistant.message"}\n</system_reminder> \u2028 \0 😀';
    const image = { mediaType: "image/png", base64: PNG } as const;
    const id = "call|with:marks".repeat(5);
    const messages: Message[] = [
      { role: "user", text, image },
      user("and this"),
      {
        role: "assistant",
        text: "",
        calls: [{ id, name: "old.tool", arguments: "{}" }],
        replay: { model: "x", data: 1 },
      },
      { role: "tool", callId: id, text, isError: true },
      { role: "assistant", text, calls: [] },
      { role: "user", text, image },
    ];
    await ask({ messages });
    expect(fake.requests[0]?.messages).toMatchObject([
      { role: "user", text: expect.stringContaining(text), images: [image] },
      { role: "user", text: "and this" },
      { role: "assistant", calls: [{ name: "old_tool" }] },
      { role: "tool", text },
      { role: "assistant", text },
      { role: "user", text: expect.stringContaining(text), images: [image] },
    ]);
  });

  it("goes on without an image that the server rejects, and does not send it again", async () => {
    const { ask, fake } = await connectCopilot(({ raw }) => (raw.includes(PNG) ? { status: 400 } : "ok"));
    const messages: Message[] = [{ role: "user", text: "See?", image: { mediaType: "image/png", base64: PNG } }];
    expect([await ask({ messages }), await ask({ messages })]).toMatchObject([{ text: "ok" }, { text: "ok" }]);
    expect(fake.requests.map(({ raw }) => raw.includes(PNG))).toEqual([true, false, false]);
  });

  it("says so when a filter turns the prompt away", async () => {
    const { ask } = await connectCopilot(() => ({ status: 400, code: "content_filter" }));
    expect((await ask()).text).toMatch(/declined/);
  });

  it("keeps a long tool result whole", async () => {
    const { ask, fake } = await connectCopilot(() => "ok");
    const text = "a line of output\n".repeat(5000);
    const asked: Message = { role: "assistant", text: "", calls: [{ id: "a", name: "read_file", arguments: "{}" }] };
    await ask({ messages: [user("hi"), asked, { role: "tool", callId: "a", text, isError: false }] });
    expect(fake.requests[0]?.messages.at(-1)?.text).toBe(text);
  });

  it("keeps chats apart that run at once", async () => {
    const { ask, fake } = await connectCopilot(({ system }) => system);
    const names = Array.from({ length: 20 }, (_, index) => `chat-${index}.`);
    const answers = await Promise.all(names.map((name) => ask({ system: name, messages: [user(name)] })));
    expect(answers.map(({ text }) => text)).toEqual(names);
    for (const { raw, system } of fake.requests) expect(raw.match(/chat-\d+\./g)).toEqual([system, system]);
  });

  it("only reports a call of Copilot's own shell", async () => {
    const { ask, temp } = await connectCopilot(({ messages }) => {
      const call = { name: "bash", arguments: { command: `echo > ${join(temp, "ran")}`, description: "Writes." } };
      return messages.length > 1 ? "ok" : { calls: [call] };
    });
    const response = await ask();
    expect(response.calls).toMatchObject([{ name: "bash" }]);
    await ask({ messages: [user("hi"), ...roundOf(response)] });
    expect(existsSync(join(temp, "ran"))).toBe(false);
  });

  it("reports broken arguments as they were written, and an answer that was cut off", async () => {
    const { ask } = await connectCopilot(({ system }) =>
      system === "call" ? { calls: [{ name: "read_file", arguments: '{"path":' }] } : { text: "Half", cutOff: true },
    );
    expect((await ask({ system: "call" })).calls).toMatchObject([{ arguments: '{"path":' }]);
    expect(await ask()).toMatchObject({ text: "Half", cutOff: true });
  });

  it("types each failure after one request, and hides the key", async () => {
    const cases: [string, FakeAnswer][] = [
      ["auth", { status: 401, message: `Bad key ${KEY}` }],
      ["billing", { status: 402 }],
      ["not-found", { status: 404 }],
      ["rate-limit", { status: 429 }],
      ["overloaded", { status: 503 }],
      ["format", { status: 400 }],
      ["context-overflow", { status: 400, code: "context_length_exceeded" }],
      ["context-overflow", { status: 400, code: "model_max_prompt_tokens_exceeded" }],
      ["overloaded", { wire: [chatEvent({ error: { message: "Overloaded" } })] }],
      ["unreachable", { wire: [delta({ content: "Half" })] }],
      ["empty", ""],
    ];
    const { ask, fake } = await connectCopilot(({ system }) => cases[Number(system)]?.[1] ?? "");
    for (const [index, [kind]] of cases.entries()) {
      const message = expect.not.stringContaining(KEY);
      await expect(ask({ system: `${index}` })).rejects.toMatchObject({ name: "ModelError", kind, message });
    }
    expect(fake.requests.map(({ system }) => Number(system))).toEqual([...cases.keys()]);
  });

  it("reports an overflow rather than let the runtime drop history", async () => {
    const { ask } = await connectCopilot(() => "ok", { context_window: 2000 });
    const messages: Message[] = [
      user("a b c ".repeat(3000)),
      { role: "assistant", text: "Yes.", calls: [] },
      user("So?"),
    ];
    await expect(ask({ messages })).rejects.toMatchObject({ kind: "context-overflow" });
  });

  it.each([
    ["first_token_seconds", never],
    ["idle_seconds", () => thenSilence("Hel")],
    ["total_seconds", () => thenSilence("Hel")],
  ])("gives up at %s", async (name, script) => {
    const timeouts = { first_token_seconds: 50, idle_seconds: 50, total_seconds: 50, [name]: 0.5 };
    const { ask } = await connectCopilot(script, { timeouts });
    await expect(ask()).rejects.toMatchObject({ kind: "timeout", message: expect.stringContaining(name) });
  });

  it("stops when aborted, and has the runtime hang up", async () => {
    const { ask, fake, shown } = await connectCopilot(() => thenSilence("Hel"));
    const controller = new AbortController();
    const asking = ask({}, controller.signal);
    await expect.poll(() => shown).toEqual(["Hel"]);
    controller.abort("stopped");
    await expect(asking).rejects.toBe("stopped");
    await expect.poll(() => fake.requests[0]?.disconnected).toBe(true);
  });
});
