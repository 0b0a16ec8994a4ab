import { describe, expect, it } from "vitest";
import { maxImagesOf } from "./connect.ts";
import { connect, entryOf, PROTOCOLS, roundOf, user } from "./test-support.ts";

const GOOD = { mediaType: "image/png", base64: "AAAA" };
const BAD = { mediaType: "image/jpeg", base64: "BBBB" };
const imagesIn = ({ messages }) => messages.flatMap(({ images }) => images ?? []);
const rejecting = (answer) => (request) =>
  imagesIn(request).some(({ base64 }) => base64 === BAD.base64) ? answer : { reasoning: "Hm.", text: "Fine." };

describe.each(PROTOCOLS)("%s", (model) => {
  it("is shown each image with its text", async () => {
    const { fake, ask } = await connect(model, () => "Fine.");
    await ask([user("look"), { ...user("one"), image: GOOD }, { ...user("two"), image: BAD }]);
    expect(fake.requests[0].messages.map(({ text, images }) => [text, images])).toEqual([
      ["look", undefined],
      ["one", [GOOD]],
      ["two", [BAD]],
    ]);
  });

  it("goes on without an image that it rejects, and still sees a later one", async () => {
    const { fake, ask } = await connect(model, rejecting({ status: 400, message: "Could not process image" }));
    const history = [{ ...user("one"), image: BAD }];
    await ask([...history, ...roundOf(await ask(history)), { ...user("two"), image: GOOD }]);
    expect(fake.requests.map(imagesIn)).toEqual([[BAD], [], [GOOD]]);
    expect(fake.requests[2].messages).toMatchObject([
      { text: expect.stringMatching(/^one\n.*cannot see it/) },
      { reasoning: "Hm." },
      { text: "two" },
    ]);
  });
});

it.each([
  { status: 400, message: "messages[1].content must be a string" },
  { status: 400, code: "content_filter" },
  { status: 404, message: "No endpoints found that support image input" },
  { status: 413, message: "Request Entity Too Large" },
  { status: 500, message: "this model is missing data required for image input" },
])("answers without the image after %j", async (answer) => {
  const { ask } = await connect("openai/small", rejecting(answer));
  expect((await ask([{ ...user("hi"), image: BAD }])).text).toBe("Fine.");
});

it.each([
  { status: 401 },
  { status: 404, message: "No such model" },
  { status: 429, message: "Rate limit reached for input-images per min" },
  { status: 400, code: "context_length_exceeded" },
  { status: 503 },
])("does not blame the image for %j", async (answer) => {
  const { fake, ask } = await connect("openai/small", rejecting(answer));
  await expect(ask([{ ...user("hi"), image: BAD }])).rejects.toMatchObject({ name: "ModelError" });
  expect(fake.requests).toHaveLength(1);
});

it("keeps sending an image if the request failed without it too", async () => {
  const { fake, ask } = await connect("openai/small", () => ({ status: 400 }));
  for (const _ of [1, 2]) await expect(ask([{ ...user("hi"), image: GOOD }])).rejects.toMatchObject({ kind: "format" });
  expect(fake.requests.map(imagesIn)).toEqual([[GOOD], [], [GOOD], []]);
});

it.each([
  ["openai/gpt-5.2", undefined, 10],
  ["openai/gpt-5.2", false, 0],
  ["deepseek/deepseek-flash", undefined, 10],
  ["deepseek/deepseek-v4-pro", undefined, 0],
  ["deepseek/deepseek-v4-pro", true, 10],
  ["openrouter/deepseek/deepseek-r1", undefined, 0],
  ["groq/llama-4-scout", undefined, 3],
  ["groq/openai/gpt-oss-120b", undefined, 0],
  ["zhipu/glm-4.6", undefined, 0],
  ["zhipu/glm-4.6v", undefined, 10],
])("lets %s with vision %s see %i images", (model, vision, expected) => {
  expect(maxImagesOf(entryOf(model, { vision }))).toBe(expected);
});
