import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { loadConfig, parseConfig } from "@picofleet/config";
import { withoutOllama } from "@picofleet/testkit/ports";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished, vi } from "vitest";
import { runInit } from "./init.ts";

const NO_OLLAMA = await withoutOllama();
const KEY = { OPENAI_API_KEY: "hush-model" };

function setUp() {
  const folder = tempFolder();
  const said = vi.spyOn(console, "error").mockImplementation(() => undefined);
  onTestFinished(() => said.mockRestore());
  const files = (volume) =>
    Object.fromEntries(
      readdirSync(join(folder, volume)).map((name) => [name, readFileSync(join(folder, volume, name), "utf8")]),
    );
  return {
    folder,
    files,
    said: () => said.mock.calls.join("\n"),
    init: (env, options = {}) => runInit(folder, options, { PICOFLEET_HOME: "/home", ...NO_OLLAMA, ...env }),
    /** The config as the service that has this volume sees it. */
    configOf: (volume) =>
      parseConfig(files("config")["config.json"], { file: "config", home: "/home", env: files(volume) }),
    holders: (secret) => readdirSync(folder).filter((volume) => Object.values(files(volume)).join().includes(secret)),
  };
}

function ownConfig(text) {
  const file = join(tempFolder(), "config.json");
  writeFileSync(file, text);
  return { PICOFLEET_CONFIG: file };
}

it("generates different passwords, and keeps them", async () => {
  const { init, files, folder } = setUp();
  await init(KEY);
  const first = files("passwords");
  expect(new Set(Object.values(first)).size).toBe(10);
  await init({ ANTHROPIC_API_KEY: "other" });
  expect(files("passwords")).toEqual(first);
  expect(statSync(join(folder, "executor/NATS_PASSWORD")).mode & 0o777).toBe(0o400);
});

it("takes a comment after an empty value for no value, and changes nothing when it only checks", async () => {
  const { init, configOf } = setUp();
  await init({ ...KEY, ANTHROPIC_API_KEY: "# later" });
  await init({ ANTHROPIC_API_KEY: "other" }, { check: true });
  expect(configOf("worker").model_list[0].api_key.reveal()).toBe("hush-model");
  await expect(init({ PICOFLEET_MODEL: "nonsense" }, { check: true })).rejects.toThrow(/PICOFLEET_MODEL/);
});

it("refuses a channel's profile that has no account", async () => {
  await expect(setUp().init({ ...KEY, COMPOSE_PROFILES: "slack" })).rejects.toThrow("docs/channels/slack.md");
});

it("refuses a channel that Compose will start on a token that is not in .env", async () => {
  const { init } = setUp();
  await expect(init({ ...KEY, CHANNELS_WITH_TOKEN: "telegram" })).rejects.toThrow(
    /TELEGRAM_TOKEN starts.*in your shell/,
  );
  await init({ ...KEY, CHANNELS_WITH_TOKEN: "telegram", TELEGRAM_TOKEN: "1:hush" });
});

it("refuses a stored password that could break out of SQL or NATS's config", async () => {
  const { init, folder } = setUp();
  await init(KEY);
  writeFileSync(join(folder, "passwords/postgres"), "long enough'; select 1");
  await expect(init(KEY)).rejects.toThrow(/passwords\/postgres must hold/);
});

it("takes a secret away again when it leaves .env", async () => {
  const { init, holders, configOf } = setUp();
  await init({ ...KEY, TELEGRAM_TOKEN: "1:hush-bot" });
  expect([holders("hush-model"), holders("hush-bot")]).toEqual([["worker"], ["telegram"]]);
  await init({ ANTHROPIC_API_KEY: "other" });
  expect([holders("hush-model"), holders("hush-bot")]).toEqual([[], []]);
  expect(configOf("worker").channels).toEqual({});
});

it.each(["101,@Some_one", " 101  @Some_one ", '["101", "@Some_one"]'])(
  "reads %s as a list of senders",
  async (list) => {
    const { init, configOf } = setUp();
    await init({ ...KEY, TELEGRAM_TOKEN: "1:a", TELEGRAM_ALLOW_FROM: list });
    expect(configOf("telegram").channels.telegram.allow_from.map((each) => each.toLowerCase())).toEqual([
      "101",
      "@some_one",
    ]);
  },
);

it("keeps every setting of an operator's config, and moves each secret to the service that uses it", async () => {
  const { init, configOf, holders } = setUp();
  const env = {
    ...ownConfig(`{
      model_list: [
        { model_name: "a $\${b}", model: "openai/\${ID}", api_key: "hush-typed", price: { input: 1, output: 2 } },
        { model_name: "c", model: "anthropic/c", api_key: "\${OWN_KEY}", max_tokens: 99 },
        { model_name: "c", model: "gemini/c", reasoning_effort: "low" },
        { model_name: "ears", model: "groq/whisper", price: { minute: 0.002 } },
      ],
      agents: { defaults: { fallbacks: ["c"], workspace: "/elsewhere" } },
      channels: { telegram: { token: "1:hush-bot" }, help: { type: "telegram", token: "\${HELP}", allow_from: [7] } },
      console: { port: 1, token: "hush-console-0123456789" },
      tools: { exec: { network: "none" } },
      media: { image_model: "c", transcription_model: "ears", speech_when: "always" },
      budgets: {
        time_zone: "Asia/Tokyo",
        person: { daily_usd: 0.5 },
        roles: { owner: { daily_usd: "unlimited" } },
        people: [{ account: "telegram", id: 7, monthly_tokens: 1000 }],
      },
      retention: { history_days: 30 },
    }`),
    ...{ ID: "id", OWN_KEY: "hush-own", HELP: "2:hush-help", UNUSED_KEY: "hush-unused" },
  };
  await init(env);
  const plain = (config) => JSON.parse(JSON.stringify(config));
  const expected = plain(loadConfig("/home", env));
  expected.agents.defaults.workspace = "/home/workspace";
  Object.assign(expected.console, { host: "0.0.0.0", port: 18800 });
  expected.webhooks.host = "0.0.0.0";
  expect(plain(configOf("executor"))).toEqual(expected);

  const keys = configOf("worker").model_list.map(({ api_key }) => api_key?.reveal());
  expect(keys).toEqual(["hush-typed", "hush-own", undefined, undefined]);
  expect(Object.values(configOf("telegram").channels).map(({ token }) => token.reveal())).toEqual([
    "1:hush-bot",
    "2:hush-help",
  ]);
  expect(configOf("console").console.token.reveal()).toBe("hush-console-0123456789");
  expect(["typed", "own", "bot", "help", "console", "unused"].map((name) => holders(`hush-${name}`).join())).toEqual([
    ...["worker", "worker", "telegram", "telegram", "console", ""],
  ]);
});

it("keeps the settings of tools and agents, and gives their secrets only to whoever uses them", async () => {
  const { init, configOf, holders, files } = setUp();
  const env = {
    ...ownConfig(`{
      model_list: [{ model_name: "a", model: "openai/a" }, { model_name: "b", model: "openai/b" }],
      agents: {
        defaults: { workspace: "/mine", tools: ["web_*"] },
        list: { plain: {}, near: { workspace: "/mine/team", max_steps: 3 }, far: { workspace: "/far" } },
        routing: [{ agent: "near", channel: "terminal" }],
        subagents: { max_depth: 1 },
      },
      tools: { web: { allow_hosts: "wiki.test", search: { provider: "brave", api_key: "\${BRAVE_API_KEY}" } } },
      mcpServers: {
        "My Files": { command: "npx", args: ["", "$\${x}"], env: { Key: "hush-env", NONE: "", MAYBE: "\${UNSET:-}" } },
        remote: { url: "https://mcp.test/a?b", headers: { Authorization: "Bearer \${OTHER}" }, roles: "owner" },
        off: { url: "http://localhost/", headers: { Authorization: "\${UNSET}" }, disabled: true },
      },
      skills: { github: { token: "hush-github" }, registries: { own: { url: "https://r.test", token: "hush-registry" } } },
      permissions: { rules: [{ tools: "mcp__off__*", action: "ask", approver: "owner" }] },
      memory: { embedding_model: "b" },
    }`),
    ...{ BRAVE_API_KEY: "hush-search", OTHER: "hush-header" },
  };
  await init(env);
  const revealed = (value) => JSON.parse(JSON.stringify(value, (_key, each) => each?.reveal?.() ?? each));
  const given = loadConfig("/home", env);
  given.mcp.servers.off.headers = {};
  for (const [volume, sections] of Object.entries({
    executor: ["tools", "mcp"],
    worker: ["skills", "permissions", "memory"],
    console: ["skills"],
  })) {
    for (const section of sections) expect(revealed(configOf(volume)[section])).toEqual(revealed(given[section]));
  }
  const { agents } = configOf("console");
  expect({ ...agents, defaults: { ...agents.defaults, workspace: "/mine" }, list: given.agents.list }).toEqual(
    given.agents,
  );
  expect(agents.list).toEqual({ plain: {}, near: { workspace: "/home/workspace/team", max_steps: 3 }, far: {} });

  expect(["search", "env", "header", "github", "registry"].map((name) => holders(`hush-${name}`).join())).toEqual([
    ...["executor", "executor", "executor", "console,worker", "console,worker"],
  ]);
  expect(files("egress").PICOFLEET_EGRESS_ALLOW).toBe("wiki.test,mcp.test:443");
  expect(holders(files("passwords").egress)).toEqual(["egress", "executor", "passwords"]);
  const local = 'tools: { web: { search: { provider: "searxng", api_base: "http://localhost:8888" } } }';
  await expect(init(ownConfig(`{ model_list: { model_name: "a", model: "openai/a" }, ${local} }`))).rejects.toThrow(
    "host.docker.internal",
  );
});

it.each([
  'irc: { server: "localhost:6667", nick: "bot" }',
  'email: { address: "a@b.test", password: "p", imap_host: "imap.b.test", smtp_host: "LocalHost", authserv_id: "b.test" }',
  'onebot: { ws_url: "ws://127.0.0.1:3001" }',
])("refuses an account whose server would be the container itself: %s", async (account) => {
  const config = ownConfig(`{ model_list: { model_name: "a", model: "openai/a" }, channels: { ${account} } }`);
  await expect(setUp().init(config)).rejects.toThrow("host.docker.internal");
});

it("changes nothing when the settings are bad, and says why", async () => {
  const { init, files } = setUp();
  const notOllama = createServer((_request, response) => response.writeHead(404).end());
  await once(notOllama.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void notOllama.close());
  await init(KEY);
  const before = [files("config"), files("worker")];
  const unset = ownConfig('{ model_list: [{ model_name: "a", model: "openai/a", api_key: "${FORGOTTEN}" }] }');
  await expect(init(unset)).rejects.toThrow("FORGOTTEN");
  await expect(init({ ...KEY, OPENAI_BASE_URL: "http://LOCALHOST:8000/v1" })).rejects.toThrow("host.docker.internal");
  await expect(init({ ...KEY, TELEGRAM_TOKEN: "1:a", TELEGRAM_ALLOW_FROM: "+1 555" })).rejects.toThrow("allow_from");
  expect([files("config"), files("worker")]).toEqual(before);

  await init({ OLLAMA_HOST: `127.0.0.1:${notOllama.address().port}` });
  expect(files("config")["config.json"]).toContain('"model_list": []');
});

it("names the profile that a channel lacks, and traces only where something listens", async () => {
  const { init, said, files } = setUp();
  await init({ ...KEY, TELEGRAM_BOT_TOKEN: "1:a", COMPOSE_PROFILES: "telegram, observability" });
  expect(said()).not.toContain("COMPOSE_PROFILES");
  expect(files("core").OTEL_EXPORTER_OTLP_ENDPOINT).toBe("http://collector:4318");
  await init({ ...KEY, TELEGRAM_TOKEN: "1:a" });
  expect(said()).not.toContain("COMPOSE_PROFILES");
  await init({ ...KEY, TELEGRAM_BOT_TOKEN: "1:a" });
  expect(said()).toContain("COMPOSE_PROFILES=telegram");
  expect(files("core")).not.toHaveProperty("OTEL_EXPORTER_OTLP_ENDPOINT");
});

it("gives only workers a master key, also in a deployment that has its other passwords, or the one in .env", async () => {
  const { init, files, folder, holders } = setUp();
  await init(KEY);
  rmSync(join(folder, "passwords/master-key"));
  const { postgres } = files("passwords");
  await init(KEY);
  expect(files("passwords").postgres).toBe(postgres);
  expect(holders(files("worker").PICOFLEET_MASTER_KEY)).toEqual(["passwords", "worker"]);
  await expect(init({ ...KEY, PICOFLEET_MASTER_KEY: "short" })).rejects.toThrow("is no master key");
  await init({ ...KEY, PICOFLEET_MASTER_KEY: "m".repeat(64) });
  expect(holders("m".repeat(64))).toEqual(["worker"]);
});

it("takes a model without its key, and says how to store one", async () => {
  const { init, said, configOf } = setUp();
  await init({ PICOFLEET_MODEL: "groq/m" });
  expect(configOf("worker").model_list[0].api_key).toBeUndefined();
  expect(said()).toContain("docker compose exec worker picofleet auth login groq");
  await expect(init({ PICOFLEET_MODEL: "vllm/m" })).rejects.toThrow("host.docker.internal");
});

it.each(["HTTPS_PROXY", "https_proxy"])("gives %s only to the containers that connect outside", async (name) => {
  const { init, holders, files } = setUp();
  const env = { ...KEY, TELEGRAM_TOKEN: "1:a", [name]: "http://me:hush-proxy@proxy:3128", no_proxy: ".corp" };
  await init({ ...env, COMPOSE_PROFILES: "observability" });
  expect(holders("hush-proxy")).toEqual(["console", "egress", "telegram", "worker"]);
  expect(files("worker").NO_PROXY).toBe(".corp,collector,host.docker.internal");
  await init({ ...env, OTEL_EXPORTER_OTLP_ENDPOINT: "https://traces.example.com" });
  expect(holders("hush-proxy")).toEqual(["console", "core", "egress", "telegram", "worker"]);
  await expect(init({ ...KEY, [name]: "http://127.0.0.1:3128" })).rejects.toThrow(`${name} would be the container`);
  await expect(init({ ...KEY, [name]: "socks5://proxy" })).rejects.toThrow("SOCKS");
});
