import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileValues } from "@picofleet/config/edit";
import { listPeople, openStore } from "@picofleet/store";
import { importedFrom } from "@picofleet/store/imports";
import { jobsAfter } from "@picofleet/store/jobs";
import { createLogger } from "@picofleet/telemetry";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished } from "vitest";
import { findSources } from "./find.ts";
import { planContents, READERS } from "./steps.ts";
import { planOwner } from "./write/owner.ts";
import { planSettings } from "./write/settings.ts";
import { Ledger } from "./write/step.ts";

const TOKEN = "123456:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";
const DISCORD_USER = "123456789012345678";

async function emptyHome() {
  const home = tempFolder();
  const store = await openStore({ url: undefined, file: join(home, "db") }, createLogger({ level: "error" }));
  onTestFinished(() => store.close());
  async function migrate(gateway, files, owners?) {
    const folder = tempFolder();
    for (const [name, content] of Object.entries({ "workspace/SOUL.md": "Kind.", ...files })) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
    }
    const [source] = findSources(gateway, folder, {});
    const ledger = new Ledger(gateway, await store.transaction((tx) => importedFrom(tx, gateway)));
    const move = {
      source,
      plan: await READERS[gateway](source),
      home,
      env: {},
      ledger,
      store,
      progress: () => undefined,
    };
    const { settled, steps } = planSettings(move);
    const [owner, owning] = await planOwner(settled, owners);
    const items = [...steps, ...owning, ...(await planContents(settled, owner))];
    for (const item of items) await item.write?.(store);
    const people = await store.transaction(listPeople);
    return {
      config: fileValues(readFileSync(join(home, "config.json"), "utf8")),
      said: items.map(({ status, what, note }) => `${status}: ${what}: ${note}`).join("\n"),
      owners: people.flatMap(({ role, account, senderId }) =>
        role === "owner" && account !== "terminal" ? `${account}:${senderId}` : [],
      ),
      jobs: await store.transaction((tx) => jobsAfter(tx, "")),
    };
  }
  return { home, migrate };
}

const migrate = async (gateway, files, owners?) => (await emptyHome()).migrate(gateway, files, owners);

const telegram = { enabled: true, token: TOKEN, allow_from: [7] };
const entry = { model_name: "glm-4.7", model: "zhipu/glm-4.7" };

it.each([
  [
    0,
    { agents: { defaults: { model: "glm-4.7" } }, providers: { groq: { api_key: "g" }, zhipu: { api_key: "k${x}" } } },
    "",
  ],
  [1, { model_list: [{ ...entry, api_keys: ["k${x}"] }] }, ""],
  [2, { model_list: [{ ...entry, enabled: true }] }, 'model_list:\r\n  glm-4.7:\r\n    api_keys: ["k${x}"]\r\n'],
])("reads version %i of PicoClaw's config", async (version, more, secrets) => {
  const old = {
    version: version || undefined,
    agents: { defaults: { model_name: "glm-4.7" } },
    channels: { telegram },
    ...more,
  };
  const { config, owners } = await migrate("picoclaw", {
    "config.json": `\uFEFF${JSON.stringify(old)}`,
    ".security.yml": secrets,
  });
  expect(config).toMatchObject({
    model_list: [{ ...entry, api_key: "k$${x}" }],
    agents: { defaults: { model: "glm-4.7" } },
    channels: { telegram: { token: TOKEN, allow_from: ["7"] } },
  });
  expect(owners).toEqual(["telegram:7"]);
});

it("names a variable for an encrypted secret, keeps a tool that was off denied, and quotes no secret", async () => {
  const { config, said } = await migrate("picoclaw", {
    "config.json": {
      agents: { defaults: { model_name: "g", model_fallbacks: ["c"] } },
      model_list: [
        { model_name: "g", model: "antigravity/gemini-3-flash" },
        { model_name: "c", model: "anthropic/claude-sonnet-4.6", api_base: "https://api.anthropic.com/v1" },
      ],
      channels: {
        telegram: { ...telegram, token: "enc://hush", allow_from: ["*", "+44 1", "@Ann"] },
        slack: { enabled: true, bot_token: "hush" },
      },
      tools: {
        exec: { enabled: false },
        mcp: { enabled: true, servers: { Git: { enabled: true, command: "git-mcp", env: { KEY: "hush" } } } },
      },
    },
    ".security.yml": "channels: [hush: {",
  });
  expect(config).toMatchObject({
    model_list: [{ model: "gemini/gemini-3-flash" }, { model: "anthropic/claude-sonnet-4-6" }],
    agents: { defaults: { model: "g", fallbacks: [] } },
    permissions: { rules: [{ tools: ["exec"], action: "deny" }] },
    mcp: { servers: { git: { command: "git-mcp", env: { KEY: "hush" } } } },
  });
  expect(config.channels).toEqual({ telegram: { token: "${TELEGRAM_TOKEN}", allow_from: ["@Ann"] } });
  expect(said).toMatch(/left: slack: .*app_token is needed/);
  expect(said).toMatch(/left: \.security\.yml: .*not valid YAML/);
  expect(said).not.toContain("hush");
});

const openclaw = (channels, more = {}) => ({ "openclaw.json": { channels, ...more } });
const two = {
  telegram: { botToken: TOKEN, allowFrom: [7] },
  discord: { token: "d", allowFrom: [`user:${DISCORD_USER}`] },
};

it.each([
  ["two people", openclaw({ telegram: { botToken: TOKEN, allowFrom: [7, 8] } }), []],
  ["one on each of two platforms", openclaw(two), []],
  ["a username", openclaw({ telegram: { botToken: TOKEN, allowFrom: ["@ann"] } }), []],
  ["one, and anybody", openclaw({ telegram: { botToken: TOKEN, dmPolicy: "open", allowFrom: [7] } }), []],
  [
    "one, and another where picofleet has no channel",
    openclaw({ telegram: two.telegram, signal: { allowFrom: ["+15550100"] } }),
    [],
  ],
  [
    "one who paired",
    { ...openclaw({ telegram: { botToken: TOKEN } }), "credentials/telegram-allowFrom.json": { allowFrom: ["7"] } },
    ["telegram:7"],
  ],
  ["a declared owner", openclaw(two, { commands: { ownerAllowFrom: ["telegram:7"] } }), ["telegram:7"]],
  [
    "linked identities",
    openclaw(two, { session: { identityLinks: { me: ["telegram:7", `discord:${DISCORD_USER}`] } } }),
    [`discord:${DISCORD_USER}`, "telegram:7"],
  ],
])("infers the owner, or nobody, from %s", async (_, files, owners) => {
  expect((await migrate("openclaw", files)).owners.sort()).toEqual(owners);
});

it("routes by the most specific binding, and sends each job where it went or nowhere", async () => {
  const job = (name, delivery, schedule = { kind: "cron", expr: "0 0 9 * * *", tz: "Asia/Tokyo" }) => ({
    ...{ id: name, name, schedule, delivery, payload: { kind: "agentTurn", message: name } },
  });
  const { config, jobs, said } = await migrate("openclaw", {
    "openclaw.json": `{
      agents: { list: [{ id: "work" }, { id: "home", default: true }] },
      bindings: [
        { agentId: "work", match: { channel: "telegram", accountId: "shop" } },
        { agentId: "home", match: { channel: "telegram", accountId: "shop", peer: { kind: "direct", id: "7" } } },
      ],
      channels: {
        telegram: { allowFrom: [7, 8], accounts: { default: { botToken: "${TOKEN}" }, shop: { botToken: "9${TOKEN}" } } },
        discord: { token: "d", allowFrom: [${DISCORD_USER}] },
      },
    }`,
    "cron/jobs.json": {
      jobs: [
        job("forum", { channel: "telegram", accountId: "shop", to: "-100:topic:5" }),
        job("stranger", { channel: "telegram", to: "9" }),
        job("last", { channel: "last" }),
        job("unknown", { channel: "discord", to: `user:${DISCORD_USER}` }),
        job("hasty", { channel: "telegram", to: "7" }, { kind: "every", everyMs: 1000 }),
      ],
    },
  });
  expect(config.agents.routing).toMatchObject([
    { agent: "main", account: ["telegram-shop"], sender: ["7"] },
    { agent: "work", account: ["telegram-shop"] },
  ]);
  expect(config.channels.discord.allow_from).toEqual([DISCORD_USER]);
  expect(jobs.sort((a, b) => a.text.localeCompare(b.text))).toMatchObject([
    {
      route: {
        account: "telegram-shop",
        chat: { kind: "group", id: "-100", thread: "5" },
        abilities: { markup: "telegram-html" },
      },
      ...{ ceiling: "member", state: "active", zone: "Asia/Tokyo", schedule: { expression: "0 9 * * *" } },
    },
    { route: { account: "telegram", chat: { kind: "direct", id: "9" } }, state: "paused" },
  ]);
  for (const name of ["last", "unknown", "hasty"]) expect(said).toContain(`left: ${name}: `);
});

it("adds another bot beside the one of that name, with its jobs", async () => {
  const { home, migrate } = await emptyHome();
  const own = {
    model_list: [{ model_name: "a", model: "demo/scripted" }],
    channels: { telegram: { token: `9${TOKEN}` } },
  };
  writeFileSync(join(home, "config.json"), JSON.stringify(own));
  const payload = { message: "Hi", channel: "telegram", to: "7", deliver: true };
  const files = {
    "config.json": { channels: { telegram } },
    "workspace/cron/jobs.json": { jobs: [{ id: "j", schedule: { kind: "every", everyMs: 60_000 }, payload }] },
  };
  await migrate("picoclaw", files);
  const { config, jobs, owners } = await migrate("picoclaw", files);
  expect(config.channels).toEqual({
    ...own.channels,
    "telegram-picoclaw": { type: "telegram", token: TOKEN, allow_from: ["7"] },
  });
  expect(jobs).toMatchObject([{ action: "message", route: { account: "telegram-picoclaw" } }]);
  expect(owners).toEqual(["telegram-picoclaw:7"]);
});

const SLACK = { botToken: "xoxb-1", appToken: "xapp-1" };
const model = (name) => ({ model_name: name, model: `${name}/m`, api_key: "k" });

it("sends each key to the host that PicoClaw sent it to", async () => {
  const { config } = await migrate("picoclaw", {
    "config.json": {
      model_list: [
        ...["moonshot", "minimax", "venice"].map(model),
        { model_name: "c", model: "anthropic/c", auth_method: "token", api_base: "https://unused.example/v1" },
      ],
      tools: { web: { tavily: { enabled: true, api_key: "t", base_url: "https://search.example/search" } } },
    },
    "auth.json": { credentials: { anthropic: { access_token: "a" } } },
  });
  expect(config.model_list.map(({ api_base }) => api_base)).toEqual([
    "https://api.moonshot.cn/v1",
    "https://api.minimaxi.com/v1",
    "https://api.venice.ai/api/v1",
    undefined,
  ]);
  expect(config.tools.web.search.api_base).toBe("https://search.example");
});

it("sends each key to the host that OpenClaw sent it to, and lists the keys and files that stay", async () => {
  const key = (provider, key) => ({ type: "api_key", provider, key });
  const { config, said } = await migrate("openclaw", {
    ...openclaw(
      {
        feishu: { appId: "cli_0123456789abcdef", appSecret: "s", domain: "https://own.example" },
        telegram: { botToken: TOKEN, accounts: { shop: { tokenFile: "shop.txt" } } },
      },
      {
        agents: { defaults: { model: { primary: "openai/a", fallbacks: ["zai/b"] } } },
        auth: { order: { openai: ["openai:new"] } },
        tools: { web: { search: { provider: "tavily", apiKey: "hush" } } },
      },
    ),
    ".env": "ZAI_API_KEY=z\nOTHER=hush",
    "shop.txt": `9${TOKEN}`,
    "agents/main/agent/auth-profiles.json": {
      profiles: { "openai:old": key("openai", "hush"), "openai:new": key("openai", "n") },
    },
    "agents/main/agent/models.json": {
      providers: { openai: { baseUrl: "https://proxy.example/v1", api: "openai-completions" } },
    },
    "agents/gone/sessions/a.jsonl": "",
    "workspace/cron/backup.sh": "true",
  });
  expect(config).toMatchObject({
    model_list: [{ api_base: "https://proxy.example/v1", api_key: "n" }, { api_key: "z" }],
    channels: { feishu: { api_root: "https://own.example" }, "telegram-shop": { token: `9${TOKEN}` } },
  });
  expect(JSON.stringify(config) + said).not.toContain("hush");
  for (const what of ["the login openai:old", "the variable OTHER", "agents/gone"])
    expect(said).toContain(`left: ${what}: `);
  expect(said).toContain("new: workspace/cron (1 file)");
});

it("keeps what OpenClaw's agents could not do, and names the limits on groups", async () => {
  const limited = {
    id: "j",
    schedule: { kind: "every", everyMs: 60_000 },
    payload: { message: "Hi", toolsAllow: ["read"] },
  };
  const { config, said, jobs } = await migrate("openclaw", {
    ...openclaw(
      {
        telegram: { botToken: TOKEN, groups: { "-100": {} } },
        slack: { ...SLACK, groupPolicy: "disabled", dm: { enabled: false, allowFrom: ["U0123456789"] } },
        discord: { token: "d" },
      },
      {
        agents: { entries: { main: { skills: [] }, kids: { tools: { allow: ["read"] } } } },
        tools: { $include: "./tools.json5" },
        plugins: { entries: { discord: { enabled: false } } },
        skills: { entries: { off: { enabled: false } } },
      },
    ),
    "tools.json5": "{ profile: 'coding', deny: ['WEB_*'], exec: { security: 'allowlist' } }",
    "skills/off/SKILL.md": "---\nname: off\ndescription: Off.\n---\nOff.",
    "cron/jobs.json": { jobs: [limited] },
  });
  expect(config.permissions.rules).toEqual([
    { tools: ["web_search", "web_fetch", "message"], action: "deny" },
    { tools: ["exec"], action: "ask" },
  ]);
  const { defaults, list } = config.agents;
  expect([defaults.tools, defaults.skills, list.kids.skills]).toEqual([undefined, [], ["*"]]);
  expect(list.kids.tools.filter((tool) => /_file|exec|mcp|cron/.test(tool))).toEqual(["read_file", "send_file"]);
  expect(config.channels).toMatchObject({ slack: { group_triggers: [], allow_from: [] } });
  expect([config.channels.discord, jobs]).toEqual([undefined, []]);
  expect(said).toMatch(/left: the lists of groups .* of telegram/);
  expect(said).toContain("left: off: Disabled.");
});

it("keeps PicoClaw's switches, and says so where the config in use does not take them", async () => {
  const files = {
    "config.json": {
      tools: {
        web: { enabled: false },
        exec: { allow_remote: false },
        mcp: { servers: { a: { command: "a", enabled: true } } },
      },
    },
    "workspace/AGENT.md": "---\ntools: [exec, web_search, read_file]\n---\nHello.",
  };
  const { config } = await migrate("picoclaw", files);
  const [denied, asked] = config.permissions.rules;
  expect(denied.tools).toEqual(expect.arrayContaining(["web_search", "write_file", "mcp__*"]));
  expect(denied.tools).not.toContain("read_file");
  expect([asked, config.mcp.servers.a.disabled]).toEqual([{ tools: ["exec"], action: "ask" }, true]);

  const inUse = await emptyHome();
  writeFileSync(join(inUse.home, "config.json"), '{ model_list: [{ model_name: "a", model: "demo/scripted" }] }');
  expect((await inUse.migrate("picoclaw", files)).said).toMatch(/left: permissions.rules: deny .*holds only if/);
});

it("reads nanobot's pairings, second allowlist, withheld consent and empty list of tools", async () => {
  const { config, owners } = await migrate("nanobot", {
    "config.json": {
      channels: {
        telegram,
        slack: {
          enabled: true,
          ...SLACK,
          allowFrom: ["U0123456789"],
          dm: { policy: "open", allowFrom: ["U9876543210"] },
        },
        email: {
          enabled: true,
          imapHost: "imap.gmail.com",
          smtpHost: "smtp.gmail.com",
          imapUsername: "a@example.org",
          imapPassword: "p",
        },
      },
      tools: { mcpServers: { a: { command: "a", enabledTools: [] } } },
    },
    "pairing.json": { approved: { telegram: ["8|bo"] } },
  });
  expect(config.channels).toMatchObject({
    telegram: { allow_from: ["7", "8"] },
    slack: { allow_from: ["U0123456789"] },
  });
  expect([config.channels.email, config.mcp.servers.a.disabled, owners]).toEqual([undefined, true, []]);
});

it("gives the owner neither another person's agent's memory, nor a saved conversation", async () => {
  const { said } = await migrate(
    "openclaw",
    {
      ...openclaw(
        { telegram: { botToken: TOKEN, allowFrom: [7, 8] } },
        {
          agents: { list: [{ id: "main" }, { id: "mine" }, { id: "hers" }] },
          bindings: Object.entries({ mine: "7", hers: "8" }).map(([agentId, id]) => ({
            agentId,
            match: { channel: "telegram", peer: { kind: "direct", id } },
          })),
        },
      ),
      "workspace/memory/2026-03-01-gift.md":
        "- **Session Key**: agent:main:telegram:direct:8\n\nuser: It is a surprise",
      "workspace-mine/MEMORY.md": "- Likes tea",
      "workspace-hers/MEMORY.md": "- Likes coffee",
      "workspace-hers/diary.txt": "Dear diary",
    },
    ["telegram:7"],
  );
  expect(said.match(/(?<=^new: .*notes?, for )\w+/gm)).toEqual(["mine"]);
  expect(said).not.toContain("diary");
  for (const what of ["workspace/memory/2026-03-01-gift.md", "workspace-hers"])
    expect(said).toContain(`left: ${what}: `);
});

it.each([
  ["llama3.2", { ollama: { apiBase: "http://127.0.0.1:11434" } }, "ollama/llama3.2"],
  ["ollama/qwen3", {}, "ollama/qwen3"],
  ["github-copilot/gpt-5", {}, "copilot/gpt-5"],
  ["anthropic/claude-x", { vllm: { apiBase: "http://127.0.0.1:8000/v1" } }, "openrouter/anthropic/claude-x"],
  ["meta-llama/big", {}, "openrouter/meta-llama/big"],
])("finds nanobot's provider for %s beside a key for OpenRouter", async (model, more, expected) => {
  const providers = { openrouter: { apiKey: "k" }, ...more };
  const { config } = await migrate("nanobot", { "config.json": { agents: { defaults: { model } }, providers } });
  expect(config.model_list).toMatchObject([{ model: expected }]);
});

it("reads nanobot's switches and seconds as it does, and lists what cannot be read", async () => {
  const job = (id, message, more = {}) => ({
    ...{ id, name: message, schedule: { kind: "cron", expr: "30 9 * * * 0" }, ...more },
    payload: { message, deliver: true, channel: "telegram", to: "7" },
  });
  const { config, jobs, said } = await migrate("nanobot", {
    "config.json": {
      agents: { defaults: { maxToolIterations: "many", timezone: "UTC" } },
      channels: { telegram },
      tools: { exec: { enable: "no" } },
    },
    "cron/jobs.json": {
      jobs: [
        job("a", "daily"),
        job("a", "twin"),
        job("b", "off", { enabled: 0 }),
        job("c", "vague", { schedule: { kind: "at", at: "03/02/2090" } }),
      ],
    },
    "sessions/telegram_7.jsonl": '{"role":"user","content":"Hi"}\n{"role":"usr","content":"Lost"}\n',
  });
  expect(config.permissions.rules).toEqual([{ tools: ["exec"], action: "deny" }]);
  expect(jobs.sort((a, b) => a.text.localeCompare(b.text))).toMatchObject([
    { text: "daily", state: "active", schedule: { expression: "30 9 * * *" } },
    { text: "off", state: "paused" },
  ]);
  for (const what of [
    "agents.defaults.maxToolIterations",
    "another job with the id of twin",
    "vague",
    "1 line of telegram:7",
  ])
    expect(said).toContain(`left: ${what}: `);
});

it("takes the times of OpenClaw's jobs from the file beside them", async () => {
  const job = (id, schedule) => ({ id, schedule, state: {}, payload: { message: id, channel: "telegram", to: "7" } });
  const from = Date.UTC(2026, 0, 1, 7, 15);
  const { jobs, said } = await migrate("openclaw", {
    ...openclaw({ telegram: two.telegram }),
    "cron/jobs.json": [job("daily", { kind: "every", everyMs: 86_400_000 }), job("done", { kind: "at", atMs: from })],
    "cron/jobs-state.json": {
      jobs: { daily: { state: { nextRunAtMs: from } }, done: { state: { lastRunAtMs: from } } },
    },
  });
  expect(jobs).toMatchObject([{ text: "daily", schedule: { from } }]);
  expect(said).toContain("left: done: It has had its one run.");
});

it("routes a linked person of PicoClaw's by their ids, and not by the link's name", async () => {
  const { config, said } = await migrate("picoclaw", {
    "config.json": {
      agents: {
        list: [{ id: "main" }, { id: "vip" }],
        dispatch: { rules: [{ agent: "vip", when: { sender: "ann" } }] },
      },
      session: { identity_links: { Ann: ["telegram:7", "slack:U0123456789"] } },
      channels: { telegram, slack: { enabled: true, ...SLACK, group_trigger: { mention_only: true } } },
    },
  });
  expect(config.agents.routing).toMatchObject([
    { agent: "vip", account: ["telegram"], sender: ["7"] },
    { agent: "vip", account: ["slack"], sender: ["u0123456789"] },
  ]);
  expect(said.match(/\w+(?= in groups: There it answered every)/g)).toEqual(["telegram"]);
});

it.each([
  ["WhatsApp alone", {}, undefined, "new: terminal:default, 1 message"],
  [
    "WhatsApp and Telegram",
    { telegram: two.telegram },
    ["telegram:7", "whatsapp:+1 555 0100"],
    "new: telegram:7, 1 message",
  ],
  ["somebody else's WhatsApp", { telegram: two.telegram }, ["telegram:7"], "left: agent:main:main: Several people"],
])("knows whose the shared conversation is with %s", async (_, more, owners, expected) => {
  const origin = { provider: "whatsapp", from: "+15550100" };
  const files = {
    ...openclaw({ whatsapp: { allowFrom: ["+15550100"] }, ...more }),
    "agents/main/sessions/sessions.json": { "agent:main:main": { sessionId: "s", origin } },
    "agents/main/sessions/s.jsonl": { type: "message", message: { role: "user", content: "Hi" } },
  };
  expect((await migrate("openclaw", files, owners)).said).toContain(expected);
});

it("gives OpenClaw's key a model where its config names none, and adds up a heartbeat's interval", async () => {
  const { config } = await migrate("openclaw", {
    ...openclaw({}, { agents: { defaults: { heartbeat: { every: "1h30m" } } } }),
    "agents/main/agent/auth-profiles.json": { profiles: { a: { type: "api_key", provider: "google", key: "k" } } },
  });
  expect(config.model_list).toMatchObject([{ model: expect.stringMatching(/^gemini\//), api_key: "k" }]);
  expect(config.scheduler.heartbeat.every_minutes).toBe(90);
});

it("takes PicoClaw's own web chat for the operator's, and not for an open account", async () => {
  const { said, owners } = await migrate("picoclaw", {
    "config.json": { channel_list: { telegram, pico: { enabled: true, type: "pico", allow_from: [] } } },
    "workspace/sessions/a.jsonl": { role: "user", content: "Hi" },
    "workspace/sessions/a.meta.json": {
      key: "sk_v1_a",
      scope: { channel: "pico", values: { chat: "direct:pico:abc" } },
    },
  });
  expect(owners).toEqual(["telegram:7"]);
  expect(said).toContain("new: terminal:pico-abc, 1 message");
});
