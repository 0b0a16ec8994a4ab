// Folders as the three gateways leave them, with one owner on Telegram.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ALICE, GROUP, MODEL_KEY } from "./deployment.ts";

export interface Servers {
  model: string;
  telegram: string;
  token: string;
}

/** Text is written as it is, a list as JSON lines, and anything else as JSON. */
export function writeTree(folder: string, files: Record<string, unknown>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const lines = Array.isArray(content) ? content : [content];
    const text = typeof content === "string" ? content : lines.map((line) => `${JSON.stringify(line)}\n`).join("");
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export const chat = (...texts: string[]) =>
  texts.map((content, at) => ({ role: at % 2 ? "assistant" : "user", content }));

const [DAY, PAST] = [86_400_000, 1_700_000_000_000];
const OLD_TALK = chat("I booked the ferry to Hydra", "Noted, the ferry to Hydra.");
const WORKSPACE = {
  "workspace/SOUL.md": "You speak like a lighthouse keeper.\n",
  "workspace/skills/tides/SKILL.md": "---\nname: tides\ndescription: Look up the tides.\n---\nRead the almanac.\n",
  "workspace/notes/packing.txt": "sandals",
};
const MEMORY = "# Memory\n\n- My cat is called Miso\n";

/** One that repeats and is long overdue, and a reminder whose time has passed. */
function jobs(payload: object) {
  const state = { nextRunAtMs: Date.now() - 30.5 * DAY };
  return {
    version: 1,
    jobs: [
      { id: "a1", name: "Plants", enabled: true, schedule: { kind: "every", everyMs: DAY }, payload, state },
      { id: "b2", name: "Missed", enabled: true, schedule: { kind: "at", atMs: PAST }, payload, state: {} },
    ],
  };
}

export function picoclaw({ model, telegram, token }: Servers, allow_from: unknown[] = [`${ALICE}|alice`]) {
  const scope = (values: object) => ({ version: 1, agent_id: "main", channel: "telegram", account: "default", values });
  return {
    ...WORKSPACE,
    "config.json": {
      version: 3,
      agents: { defaults: { workspace: "/home/pi/.picoclaw/workspace", model_name: "daily", temperature: 0.7 } },
      model_list: [
        { model_name: "daily", model: "openai/test", api_base: model, api_keys: "[NOT_HERE]" },
        { model_name: "example", model: "groq/llama" },
      ],
      channel_list: {
        telegram: {
          enabled: true,
          type: "telegram",
          allow_from,
          settings: { token: "[NOT_HERE]", base_url: telegram },
        },
        discord: { enabled: false, type: "discord", settings: {} },
      },
    },
    ".security.yml": `model_list:\n  "daily:0":\n    api_keys:\n      - file://model.key\nchannel_list:\n  telegram:\n    settings:\n      token: "${token}"\n`,
    "model.key": `${MODEL_KEY}\n`,
    "workspace/AGENT.md": "---\nname: pico\n---\nKeep the lamp lit.\n",
    "workspace/HEARTBEAT.md": "Examples:\n- Check for unread messages\n\nAdd your heartbeat tasks below this line:\n",
    "workspace/memory/MEMORY.md": MEMORY,
    "workspace/memory/202602/20260214.md": "- Painted the door\n",
    "workspace/sessions/sk_v1_aa.jsonl": [
      ...chat("Long forgotten words", "Indeed."),
      OLD_TALK[0],
      { role: "assistant", content: "", tool_calls: [{ id: "c", function: { name: "exec", arguments: "{}" } }] },
      { role: "tool", tool_call_id: "c", content: "ok" },
      OLD_TALK[1],
    ],
    "workspace/sessions/sk_v1_aa.meta.json": {
      key: "sk_v1_aa",
      skip: 2,
      summary: "They plan a holiday.",
      scope: scope({ chat: `direct:${ALICE}` }),
    },
    "workspace/sessions/group.json": {
      key: `agent:main:telegram:group:${GROUP}`,
      messages: chat("The club meets on Fridays", "Fridays it is."),
    },
    "workspace/cron/jobs.json": jobs({
      kind: "agent_turn",
      message: "Water the plants",
      channel: "telegram",
      to: `${ALICE}`,
    }),
  };
}

export function openclaw({ model, telegram, token }: Servers, allowFrom: unknown[] = [`tg:${ALICE}`]) {
  const entry = (id: string, role: string, text: string) => ({
    type: "message",
    id,
    message: { role, content: [{ type: "text", text }], timestamp: PAST },
  });
  const file = jobs({ kind: "agentTurn", message: "Water the plants" });
  const delivery = { mode: "announce", channel: "telegram", to: `telegram:${ALICE}` };
  return {
    ...WORKSPACE,
    "openclaw.json": `// Mine
      {
        agents: { defaults: { model: { primary: "house/test" } } },
        models: { providers: { house: { baseUrl: "${model}", api: "openai-completions", apiKey: "\${HOUSE_KEY}" } } },
        channels: {
          telegram: { botToken: "${token}", apiRoot: "${telegram}", dmPolicy: "pairing", allowFrom: ${JSON.stringify(allowFrom)} },
        },
        gateway: { port: 18789 },
      }`,
    ".env": `HOUSE_KEY=${MODEL_KEY}\n`,
    "workspace/MEMORY.md": MEMORY,
    "workspace/memory/2026-02-14.md": "- Painted the door\n",
    "agents/main/sessions/sessions.json": {
      "agent:main:main": {
        sessionId: "s1",
        updatedAt: PAST,
        origin: { provider: "telegram", from: `telegram:${ALICE}` },
      },
    },
    "agents/main/sessions/s1.jsonl": [
      { type: "session", version: 3, id: "s1" },
      entry("1", "user", "Long forgotten words"),
      entry("2", "assistant", "Indeed."),
      entry("3", "user", "I booked the ferry to Hydra"),
      entry("4", "toolResult", "ok"),
      { type: "compaction", id: "5", summary: "They plan a holiday.", firstKeptEntryId: "3" },
      entry("6", "assistant", "Noted, the ferry to Hydra."),
    ],
    "cron/jobs.json": { ...file, jobs: file.jobs.map((job) => ({ ...job, sessionTarget: "isolated", delivery })) },
  };
}

export function nanobot({ model, telegram, token }: Servers) {
  const key = `telegram:${ALICE}`;
  return {
    ...WORKSPACE,
    "config.json": {
      agents: { defaults: { workspace: "~/.nanobot/workspace", model: "test", provider: "custom" } },
      providers: { custom: { apiKey: MODEL_KEY, api_base: model }, groq: { apiKey: "" } },
      channels: { sendProgress: true, telegram: { enabled: true, token, apiRoot: telegram, allowFrom: [ALICE] } },
    },
    "workspace/.nanobot/workspace-id": "0a1b\n",
    "workspace/memory/MEMORY.md": `${MEMORY}\n## Preferences\n\n(User preferences learned over time)\n`,
    "workspace/memory/history.jsonl": [{ cursor: 1, timestamp: "2026-02-14 10:00", content: "Painted the door" }],
    [`sessions/0a1b/${Buffer.from(key).toString("base64url")}.jsonl`]: [
      { _type: "metadata", key, last_consolidated: 2, metadata: { _last_summary: { text: "They plan a holiday." } } },
      ...chat("Long forgotten words", "Indeed."),
      ...OLD_TALK,
    ],
    "workspace/cron/jobs.json": jobs({
      kind: "agent_turn",
      message: "Water the plants",
      originChannel: "telegram",
      originChatId: `${ALICE}`,
    }),
  };
}
