import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { ACCOUNT_TYPES, loadConfig } from "@picofleet/config";
import { accountFields } from "@picofleet/config/edit";
import { startFakeModel } from "@picofleet/testkit/fake-model";
import { startFakeTelegram } from "@picofleet/testkit/fake-telegram";
import { withoutOllama } from "@picofleet/testkit/ports";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it } from "vitest";
import { runWizard } from "./wizard.ts";

const [UP, DOWN, ENTER] = ["\x1b[A", "\x1b[B", "\r"];
const NO_OLLAMA = await withoutOllama();
const EXISTING = '// Ours\n{ model_list: [{ model_name: "main", model: "demo/scripted" }] }\n';

/** Types each reply once its question has appeared. */
function setUp(env = {}, text?: string) {
  const home = tempFolder();
  const file = join(home, "config.json");
  if (text) writeFileSync(file, text);
  const terminal = { input: new PassThrough(), output: new PassThrough() };
  let [screen, seen] = ["", 0];
  terminal.output.on("data", (data) => {
    screen += stripVTControlCharacters(String(data));
  });
  async function converse(script: string[][], options = {}) {
    const type = async () => {
      for (const [question, keys] of script) {
        await expect.poll(() => screen.slice(seen), { interval: 2 }).toContain(question);
        seen = screen.length;
        terminal.input.write(keys);
      }
    };
    await Promise.all([runWizard({ file, home, env: { ...NO_OLLAMA, ...env } }, terminal, options), type()]);
    return loadConfig(home, env);
  }
  return { file, converse, screen: () => screen };
}

it("tries each key, asks again after a refusal, and stores what was typed without showing it", async () => {
  const key = 'hush"\\${HOME}';
  const model = await startFakeModel(({ headers, messages }) => {
    if (headers.authorization !== `Bearer ${key}`) return { status: 401, message: "Incorrect API key." };
    return messages.at(-1)?.role === "tool" ? "done" : { calls: [{ name: "ping", arguments: { word: "hello" } }] };
  });
  const telegram = await startFakeTelegram();
  const { converse, file, screen } = setUp({ OPENAI_API_KEY: "not-for-this-server" });
  const config = await converse([
    ["Which model provider?", UP + UP + ENTER],
    ["Base URL", `${model.url}/chat/completions\r`],
    ["API key", ENTER],
    ["Model id", "m\r"],
    ["What now?", ENTER],
    ["Which model provider?", ENTER],
    ["Base URL", ENTER],
    ["API key", ` ${key} \r`],
    ["Model id", ENTER],
    ["Which chat app?", DOWN + ENTER],
    ["mode:", ENTER],
    ["token:", "1:hush\r"],
    ["Change any of these?", ` ${ENTER}`],
    ["api_root: The Bot API server", `${telegram.url}\r`],
    ["allow_from:", "+1 555\r"],
    ["Phone numbers", `${"\x7f".repeat(6)}@Me, 5\r`],
    ["What now?", ENTER],
    ["mode:", ENTER],
    ["token:", `${telegram.token}\r`],
    ["api_root:", ENTER],
    ["allow_from:", ENTER],
  ]);
  expect(config.model_list).toMatchObject([{ model: "openai/m", api_base: model.url }]);
  expect(config.model_list[0].api_key.reveal()).toBe(key);
  expect(screen()).toContain("Incorrect API key. ");
  expect(config.channels.telegram).toMatchObject({ api_root: telegram.url, allow_from: ["@me", "5"] });
  expect(config.channels.telegram.token.reveal()).toBe(telegram.token);
  expect(screen()).toContain(`It works: @${telegram.bot.username}`);
  for (const secret of ["hush", telegram.token]) expect(screen()).not.toContain(secret);
  expect(JSON.stringify(model.requests.map(({ headers }) => headers))).not.toContain("not-for-this-server");
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

const SAMPLES = {
  ...{ app_id: "123", "feishu app_id": "cli_0123456789abcdef", address: "bot@example.test", host: "127.0.0.1" },
  ...{ ws_url: "ws://127.0.0.1:1", bridge_url: "ws://127.0.0.1:1", "maixcam allow_from": "127.0.0.1" },
};

it.each(ACCOUNT_TYPES)("adds a %s account that loads, and keeps the file's comments", async (type) => {
  const fields = accountFields(type);
  const sample = (key: string) => SAMPLES[`${type} ${key}`] ?? SAMPLES[key];
  const needed = fields.filter((field) => field.needed);
  const { converse, file } = setUp({}, EXISTING);
  const config = await converse(
    [
      ["What would you like to do?", ENTER],
      ["Which chat app?", DOWN.repeat(ACCOUNT_TYPES.indexOf(type) + 1) + ENTER],
      ...(fields.some(({ key }) => key === "mode") ? [["mode:", ENTER]] : []),
      ...needed.map(({ key }) => [`${key}:`, `${sample(key) ?? "sample"}\r`]),
      ["Change any of these?", ENTER],
      ...(type === "wechat" ? [] : [["allow_from:", `${sample("allow_from") ?? ""}\r`]]),
      ["Anything else?", ENTER],
    ],
    { check: false },
  );
  expect(config.channels[type].type).toBe(type);
  expect(readFileSync(file, "utf8")).toMatch(/^\/\/ Ours/);
});

it("adds a fallback whose key stays in its variable", async () => {
  const { converse, file } = setUp({ GEMINI_API_KEY: "hush" }, EXISTING);
  const script = [
    ["What would you like to do?", DOWN + ENTER],
    ["How is it to be used?", DOWN + ENTER],
    ["GEMINI_API_KEY is set", ENTER],
    ["Model id", "Flash\r"],
    ["Anything else?", ENTER],
  ];
  expect((await converse(script, { check: false })).agents.defaults).toMatchObject({
    model: "main",
    fallbacks: ["flash"],
  });
  expect(readFileSync(file, "utf8")).toContain('"${GEMINI_API_KEY}"');
});

it.each([
  ["Ctrl-C", "\x03"],
  ["Ctrl-D", "\x04"],
])("ends at %s", async (_name, key) => {
  const { converse, file } = setUp();
  await expect(converse([["Which model provider?", key]])).rejects.toMatchObject({ exitCode: 130 });
  expect(existsSync(file)).toBe(false);
});
