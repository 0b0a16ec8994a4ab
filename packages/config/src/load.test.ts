import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { OperatorError } from "@picofleet/protocol";
import { tempFolder } from "@picofleet/testkit/temp";
import { describe, expect, it } from "vitest";
import { configPath, homeFolder, loadConfig, parseConfig, secretsOf } from "./index.ts";

const MODELS = 'model_list: [{ model_name: "main", model: "openai/m" }]';
const parse = (text, env = {}) => parseConfig(text, { file: "c.json", home: "/h", env });
const withKeys = (keys) => `{ ${MODELS}, ${keys} }`;
const withModel = (keys) => `{ model_list: [{ model_name: "main", model: "openai/m", ${keys} }] }`;
const withAccount = (keys) => withKeys(`channels: { telegram: { token: "t", ${keys} } }`);

function refusal(text, env = {}) {
  try {
    parse(text, env);
  } catch (error) {
    expect(error).toBeInstanceOf(OperatorError);
    return error;
  }
  throw new Error("The config was accepted");
}

describe("a valid config", () => {
  it("gets every default, and admits nobody", () => {
    const { agents, tools, permissions, mcp, skills, memory, scheduler, triggers, devices, ...rest } = parse(
      withAccount(""),
    );
    // The manual's table of keys is tested against the other sections' defaults.
    expect([agents.list, agents.routing, permissions.rules, mcp.servers, tools.web.allow_hosts]).toEqual([
      {},
      [],
      [],
      {},
      [],
    ]);
    expect({ ...rest, agents: { defaults: agents.defaults }, tools: { exec: tools.exec } }).toEqual({
      version: 1,
      model_list: [
        {
          model_name: "main",
          model: "openai/m",
          context_window: 128000,
          timeouts: { first_token_seconds: 120, idle_seconds: 120, total_seconds: 900 },
        },
      ],
      agents: {
        defaults: {
          model: "main",
          fallbacks: [],
          workspace: "/h/workspace",
          max_steps: 40,
          tools: ["*"],
          skills: ["*"],
          mid_turn: "steer",
          session_ttl_hours: 0,
        },
      },
      channels: {
        telegram: {
          type: "telegram",
          token: { reveal: expect.any(Function) },
          api_root: "https://api.telegram.org",
          mode: "polling",
          allow_from: [],
          group_triggers: ["mention", "reply"],
          group_prefixes: [],
          tool_progress: "off",
          pacing: { per_second: 30, per_chat_per_minute: 60, per_group_per_minute: 20 },
        },
      },
      webhooks: { host: "127.0.0.1", port: 18801 },
      console: { host: "127.0.0.1", port: 18800 },
      tools: { exec: { timeout_seconds: 120, memory_mb: 1024, max_processes: 256, network: "public" } },
      media: { max_mb: 20, read_seconds: 60, speech_voice: "alloy", speech_when: "voice", speech_wait_seconds: 10 },
      budgets: {
        time_zone: "UTC",
        deployment: {},
        person: {},
        roles: { owner: {}, admin: {}, member: {}, guest: {} },
        people: [],
      },
      retention: { history_days: 0 },
      executor: { shards: 1 },
      limits: { messages_per_minute: 60, concurrent_turns: 2000 },
      log: { level: "info" },
    });
  });

  it("lets entries share a name in any letter case, and takes no sound model for the chat's", () => {
    const entries = ["Ears", "a", "A"].map((model_name) => ({ model_name, model: "x/y" }));
    const config = parse(JSON.stringify({ model_list: entries, media: { transcription_model: "ears" } }));
    expect(config.model_list.map(({ model_name }) => model_name)).toEqual(["Ears", "a", "a"]);
    expect([config.agents.defaults.model, config.media.transcription_model]).toEqual(["a", "Ears"]);
  });

  it("gives Ollama longer to start an answer, and no more context than it keeps", () => {
    const [entry] = parse('{ model_list: { model_name: "a", model: "Ollama/Qwen" } }').model_list;
    expect(entry).toMatchObject({ model: "ollama/Qwen", context_window: 4096, timeouts: { first_token_seconds: 300 } });
  });

  it.each([
    [
      withAccount('allow_from: [7, "7", "Some_One", "@X1", "*"]'),
      withAccount('allow_from: ["7","@some_one","@x1","*"]'),
    ],
    [withAccount("allowFrom: 7"), withAccount('allow_from: ["7"]')],
    [withAccount('allow_from: ""'), withAccount("")],
    [withAccount('api_root: " http://h/x// "'), withAccount('api_root: "http://h/x"')],
    [withKeys('Channels: { Telegram: { TOKEN: "t" } }'), withAccount("")],
    [withKeys('log: { level: "WARN" }'), withKeys('log: { level: "warn" }')],
    [withKeys('version: "1", console: { port: "0", host: "[::1]" }'), withKeys('console: { port: 0, host: "::1" }')],
    [withKeys('agents: { defaults: { model: "MAIN" } }, channels: null, $schema: "x"'), withKeys("")],
    [withModel('vision: "TRUE"'), withModel("vision: true")],
    [withModel('api_key: "", api_base: null'), withModel("")],
    [`\uFEFF// a\r\n{\r\n/* b */ ${MODELS},\r\n}\r\n`, withKeys("")],
  ])("reads %s as its clean form", (typed, clean) => {
    const plain = (text) => JSON.parse(JSON.stringify(parse(text)));
    expect(plain(typed)).toEqual(plain(clean));
  });

  it.each([
    ["~/w", "/u/w"],
    ["../w", "/w"],
    ["/srv/${A}/", "/srv/${B}"],
    ["/${B:-x}/${EMPTY:-y}", "/b/y"],
    ["/$${A}/$5", "/${A}/$5"],
  ])("resolves the workspace %s", (written, resolved) => {
    const env = { HOME: "/u", A: "${B}", B: "b", EMPTY: "" };
    const config = parse(withKeys(`agents: { defaults: { workspace: "${written}" } }`), env);
    expect(config.agents.defaults.workspace).toBe(resolved);
  });

  it("takes a number from a variable", () => {
    expect(parse(withKeys('console: { port: "${PORT}" }'), { PORT: "81\r" }).console.port).toBe(81);
  });
});

describe("a wrong config", () => {
  it.each([
    ["[]", "the config must be an object"],
    ["// nothing", "c.json is empty"],
    ["{}", "model_list needs a value"],
    ['{ model_list: [{ model_name: "a", model: "gpt" }] }', "model_list[0].model must have the form protocol/id"],
    [withModel("max_tokens: 128000"), "max_tokens must be below context_window (128000)"],
    [withModel("context_window: 128.000"), "context_window must be a whole number from 1024"],
    [withModel('context_window: "128,000"'), "context_window must be a whole number"],
    [withModel("timeouts: { total_seconds: 2147484 }"), "at most 86400"],
    [withModel("timeouts: { idle_seconds: Infinity }"), "at most 86400"],
    [withModel('base_url: "x"'), 'Did you mean "api_base"?'],
    [withModel('api_base: "localhost:8000"'), "starts with http://"],
    [withModel('api_base: "http://h/v1/chat/completions/"'), 'Remove "/chat/completions"'],
    [withModel('api_key: "$OPENAI_API_KEY"'), 'Write it as "${NAME}"'],
    [withModel('api_key: "${A B}"'), "api_key has a broken reference"],
    [withModel("vision: 1"), "vision must be true or false"],
    [withModel("api_key: true"), "api_key must be text"],
    [withKeys('media: { image_model: "eyes" }'), "media.image_model is not a model_name"],
    [withKeys('agents: { defaults: { model: "mian" } }'), 'Did you mean "main"?'],
    [withKeys('agents: { defaults: { fallbacks: ["openai/m"] } }'), "fallbacks[0] is not a model_name"],
    [withKeys('agents: { defaults: { workspace: "a\\new" } }'), "workspace holds a control character"],
    [withKeys("max_steps: 3"), "Did you mean agents.defaults.max_steps or"],
    [withKeys("telegram: {}"), "Did you mean channels.telegram?"],
    [withKeys("log: { zzz: 1 }"), "Choose from: level."],
    [withKeys('log: { level: "warning" }'), 'Did you mean "warn"?'],
    [withKeys('console: { port: "${PORT}" }'), "console.port needs the environment variable PORT"],
    [withKeys('console: { port: "${constructor}" }'), "variable constructor"],
    [withKeys('console: { host: "localhost:80" }'), "without a scheme or a port"],
    [withKeys("log: {},\nlog: {}"), "c.json:1: log is set again on line 2."],
    [withAccount("allow_from: [], allowFrom: []"), "as allow_from and allowFrom"],
    [withAccount("allow_from: [9007199254740993]"), "allow_from[0] would lose digits"],
    [withAccount('allow_from: "1,2"'), "must be one person's numeric id"],
    [withAccount('allow_from: ["${ID:-}"]'), "allow_from[0] is empty"],
    [withKeys('channels: { telegran: { token: "t" } }'), 'Did you mean "telegram"?'],
    [withKeys("channels: { telegram: {} }"), "channels.telegram.token needs a value"],
    [withKeys('channels: { Terminal: { type: "telegram", token: "t" } }'), "built-in chat"],
    [withKeys('channels: { "a.b": { type: "telegram", token: "t" } }'), 'channels["a.b"] is not a valid account name'],
    [withKeys('channels: { telegram: { token: "t" }, b: { type: "telegram", token: " t" } }'), "of channels.telegram"],
    ["{\r\n  a: 1\r\n  b: 2 }", "c.json: line 3, column 3 is not valid JSON5"],
    ["{ a: “b” }", "curly quotes"],
    ["{ a: ${B} }", "Put a reference in quotes"],
    ["{ a: [1", "never closed"],
    ['{ a: "b', "ends too early"],
  ])("%s is refused with its cause", (text, message) => {
    expect(refusal(text).message).toContain(message);
  });

  it("lists every problem once, in the order of the file", () => {
    const text = `{
      agents: { defaults: { model: "man" } },
      model_list: [{ model_name: "main", model: "x" }],
      channels: { telegram: { tokn: "t" }, work: { type: "telegrm" } },
      console: { port: 70000 },
    }`;
    expect(refusal(text).message.split("\n")).toEqual([
      "The config has 5 problems:",
      '  c.json:2: agents.defaults.model is not a model_name in model_list. Did you mean "main"?',
      expect.stringContaining("c.json:3: model_list[0].model must"),
      '  c.json:4: channels.telegram.tokn is not a known key. Did you mean "token"?',
      '  c.json:4: channels.work.type has an unknown value. Did you mean "telegram"?',
      "  c.json:5: console.port must be a whole number from 0 to 65535.",
    ]);
  });

  it("says only to upgrade when the file is newer", () => {
    expect(refusal("{ version: 2, novelty: 1 }").message).toMatch(/^The config has a problem:\n.*Upgrade picofleet\.$/);
  });

  it("stops at the limits of size, depth and problems", () => {
    expect(refusal(" ".repeat(2 ** 20 + 1)).message).toContain("limit of 1 MiB");
    expect(refusal("[".repeat(50_000)).message).toContain("column 33 is nested more than 32 deep");
    expect(refusal(withAccount(`allow_from: [${"0,".repeat(5000)}]`)).message.split("\n")).toHaveLength(51);
  });
});

describe("secrets", () => {
  const text = `{
    model_list: [{ model_name: "main", model: "openai/m", api_key: "\${KEY}" }],
    channels: { telegram: { token: "\${BOT}" } },
    console: { token: " hush-literal " },
  }`;

  it("need their variable only when revealed", () => {
    const config = parse(text, { KEY: "hush-key\n" });
    expect(config.model_list[0].api_key.reveal()).toBe("hush-key");
    expect(() => config.channels.telegram.token.reveal()).toThrow(/c\.json:3: channels\.telegram\.token .* BOT/);
    expect(secretsOf(config)).toEqual(["hush-key", "hush-literal"]);
  });

  it("do not show when the config is printed", () => {
    const config = parse(text, { KEY: "hush-key", BOT: "hush-bot" });
    expect(JSON.stringify(config) + inspect(config, { depth: null, showHidden: true })).not.toContain("hush");
  });

  it("are refused, unquoted, if they cannot go in a header", () => {
    const { api_key } = parse(text, { KEY: "hush\nkey" }).model_list[0];
    expect(() => api_key.reveal()).toThrow(/^(?!.*hush).*line break/s);
  });

  it.each([
    withModel("api_key: hush"),
    withModel('api_key: "hush" "hush"'),
    withModel('apikye: "hush"'),
    withModel('api_key: "hush${"'),
    withModel('api_base: "https://u:hush@h"'),
    withKeys('channels: { telegram: "hush" }'),
  ])("do not show in the error for %s", (wrong) => {
    expect(inspect(refusal(wrong))).not.toContain("hush");
  });
});

describe("the file", () => {
  it("is found through the environment", () => {
    expect(homeFolder({ HOME: "/u", PICOFLEET_HOME: "" })).toBe("/u/.picofleet");
    expect(homeFolder({ HOME: "/u", PICOFLEET_HOME: "~/p/" })).toBe("/u/p");
    expect(homeFolder({ PICOFLEET_HOME: "p" })).toBe(join(process.cwd(), "p"));
    expect(configPath("/h", {})).toBe("/h/config.json");
    expect(configPath("/h", { HOME: "/u", PICOFLEET_CONFIG: "~/c.json5" })).toBe("/u/c.json5");
  });

  it("is read and left as it is", () => {
    const home = tempFolder();
    const text = `\uFEFF${withKeys("Log: { Level: 'debug' }")}`;
    writeFileSync(join(home, "config.json"), text);
    expect(loadConfig(home, {}).log.level).toBe("debug");
    expect(readFileSync(join(home, "config.json"), "utf8")).toBe(text);
  });

  it("is explained when missing, a folder, or not UTF-8", () => {
    const home = tempFolder();
    expect(() => loadConfig(home, {})).toThrow(/no config at .*picofleet onboard/);
    expect(() => loadConfig(home, { PICOFLEET_CONFIG: home })).toThrow("is not a file");
    writeFileSync(join(home, "config.json"), `\uFEFF${withKeys("")}`, "utf16le");
    expect(() => loadConfig(home, {})).toThrow("Save it as UTF-8");
  });
});
