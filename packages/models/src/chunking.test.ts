import { setImmediate as nextTurn } from "node:timers/promises";
import { anthropic } from "@picofleet/testkit/fake-model/anthropic";
import { chat } from "@picofleet/testkit/fake-model/chat";
import { gemini } from "@picofleet/testkit/fake-model/gemini";
import { responses } from "@picofleet/testkit/fake-model/responses";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { connect } from "./test-support.ts";
import { VisibleText } from "./visible-text.ts";

const cutPoints = fc.array(fc.nat(), { maxLength: 30 });

function cut(whole, points) {
  const ends = [...points.map((point) => point % (whole.length + 1)), whole.length].sort((a, b) => a - b);
  return ends.map((end, at) => whole.slice(ends[at - 1] ?? 0, end));
}

function visible(pieces, cutOff = false) {
  const text = new VisibleText();
  for (const piece of pieces) text.add(piece);
  return text.finish(cutOff);
}

it.each([
  ["<think>Hm.</think>\n\nYes.", "Yes."],
  ["\n<thinking>`Hm</thinking>Yes <thought>a</thought>and no.", "Yes and no."],
  ["Hm.\n</think>\n\nYes.", "Yes."],
  ["They greet me.</think>Hello.", "Hello."],
  ["好的。</think>\n你好", "你好"],
  ["<think>Hm.</think>It ends so.</think>", "It ends so.</think>"],
  ["<think>Never closed", ""],
  ["Use `<think>` and `</think>`.", "Use `<think>` and `</think>`."],
  ["```\n<think>`\n</think>\n```<think>Hm</think>", "```\n<think>`\n</think>\n```"],
  ["The <think> tag opens it.", "The <think> tag opens it."],
  ["Then </think> closes it, if a <th", "Then </think> closes it, if a <th"],
])("shows %j as %j", (written, expected) => {
  expect(visible([written])).toBe(expected);
  expect(visible(written.split(""))).toBe(expected);
});

it("hides a thought that the output limit cut off", () => {
  expect(visible(["Yes.<think>But"], true)).toBe("Yes.");
});

it("finds the same visible text however it is split", async () => {
  const part = fc.constantFrom(
    "<think>",
    "</think>",
    "<thinking>",
    "</thinking>",
    "<",
    "<th",
    "`",
    "``",
    "\n",
    " ",
    "a",
    ".",
  );
  const written = fc.array(part, { maxLength: 20 }).map((parts) => parts.join(""));
  const property = fc.property(written, cutPoints, (whole, points) => visible(cut(whole, points)) === visible([whole]));
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});

it.each([
  ["openai/small", chat],
  ["openai-responses/small", responses],
  ["anthropic/small", anthropic],
  ["gemini/small", gemini],
])("assembles the same from %s however tokens and bytes are split", async (model, { stream }) => {
  let wire = [];
  // Without a turn of the event loop between them, the pieces would arrive as one.
  async function* apart() {
    for (const piece of wire) yield await nextTurn(piece);
  }
  const { fake, ask, shown } = await connect(model, () => ({ wire: apart() }));
  await ask().catch(() => {});
  const [{ body }] = fake.requests;
  const reading = { prompt: { model }, sign: () => "c2lnbmVk" };
  const prose = fc.string({ unit: fc.constantFrom("a", " ", "\n", '"', "\\", "é", "漢", "😀", "<", "{", "\u2028") });
  const lineEnd = fc.constantFrom("\n", "\r\n");
  const inputs = fc.record({
    prose,
    paths: fc.array(prose, { maxLength: 3 }),
    tokens: cutPoints,
    bytes: cutPoints,
    lineEnd,
  });
  const property = fc.property(inputs, async ({ prose, paths, tokens, bytes, lineEnd }) => {
    const text = `A${prose}`;
    const calls = paths.map((path, at) => ({ id: `c${at}`, name: "read_file", arguments: JSON.stringify({ path }) }));
    const answer = {
      pieces: cut(`<think>secret</think>\n${text}`, tokens),
      calls,
      reasoning: `Hm${prose}`,
      inputTokens: 1,
      serial: 1,
    };
    const events = await Array.fromAsync(stream(answer, reading, body));
    wire = cut(Buffer.from(events.join("").replaceAll("\n", lineEnd)), bytes);
    shown.length = 0;
    const response = await ask();
    expect(response).toMatchObject({ text, calls, usage: { inputTokens: 1 } });
    expect(JSON.stringify(response.replay)).toContain("c2lnbmVk");
    expect(shown.filter((partial) => !text.startsWith(partial) || !partial.isWellFormed())).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
