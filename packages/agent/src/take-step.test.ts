import { expect, it } from "vitest";
import { buildRequest, promptOf } from "./build-request.ts";
import { call, user } from "./entries.test-support.ts";
import { openTurn } from "./open-turn.ts";
import { takeStep } from "./take-step.ts";
import { viewOf } from "./view.ts";

const prompt = promptOf("Be brief.", []);

/** Takes a turn through the model's responses. Gives the calls that ran, and the turn as the model sees it afterwards. */
async function run(...responses) {
  const ran = [];
  const complete = async () => ({ text: "Done.", calls: [], cutOff: false, ...responses.shift() });
  const context = {
    models: [{ id: "test/m", entry: { model_name: "main" }, inputBudget: 4000, maxImages: 0, complete }],
    prompt,
    signal: new AbortController().signal,
    offset: 0,
    maxModelCalls: 10,
    onText() {},
    onFailure() {},
    async check() {},
    brief: async () => undefined,
    loadImages: async () => new Map(),
    runTool: async (_, args) => ({ output: `result ${ran.push(args)}`, isError: false }),
  };
  let log = [user("go")];
  while (openTurn(log)) log = [...log, await takeStep(log, openTurn(log), context)];
  return { ran, messages: buildRequest(prompt, viewOf(log), { budget: 4000, images: new Map() }).messages };
}

it.each([
  ['{"path":"a.txt","content":"ab', true],
  ['{"path":"a.txt","content":"ab', false],
  ["", true],
])("runs no call that ends at %j (reported as cut off: %s), and replays valid JSON", async (written, cutOff) => {
  const { ran, messages } = await run({ calls: [call("whole", '{"n":1}'), call("cut", written)], cutOff });
  expect(ran).toEqual([{ n: 1 }]);
  expect(messages[1].calls[1].arguments).toBe("{}");
  expect(messages[3]).toMatchObject({ callId: "cut", isError: true, text: expect.stringContaining("smaller pieces") });
});

it("runs no call that is nested too deeply, and says so", async () => {
  const { ran, messages } = await run({ calls: [call("deep", `{"a":${"[".repeat(20_000)}${"]".repeat(20_000)}}`)] });
  expect(ran).toEqual([]);
  expect(messages[2].text).toContain("over 64 levels of nesting");
});

it("keeps every result with its own call when a provider repeats or omits ids", async () => {
  const round = (...ids) => ({ calls: ids.map((id, n) => call(id, JSON.stringify({ n, of: ids.length }))) });
  const { messages } = await run(round("c", "c", ""), round("c", "call_1"));
  const ids = messages.flatMap(({ calls = [] }) => calls.map(({ id }) => id));
  expect(new Set(ids.filter(Boolean)).size).toBe(5);
  expect(messages.filter(({ role }) => role === "tool")).toMatchObject(
    ids.map((callId, n) => ({ callId, text: `result ${n + 1}` })),
  );
});
