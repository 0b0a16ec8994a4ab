// Runs the built product as users do, in real processes, between a fake Telegram and a fake model.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { type FakeRequest, type FakeScript, startFakeModel } from "@picofleet/testkit/fake-model";
import { startFakeTelegram } from "@picofleet/testkit/fake-telegram";
import { startNats } from "@picofleet/testkit/nats";
import { withoutOllama } from "@picofleet/testkit/ports";
import { query, startPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, onTestFinished } from "vitest";

const PICOFLEET = join(import.meta.dirname, "../../packages/cli/dist/picofleet.js");
const NO_OLLAMA = await withoutOllama();
export const MODEL_KEY = "sk-test-0123456789abcdef";
export const [ALICE, BOB, STRANGER, GROUP] = [101, 102, 999, -5001];

export type Process = ReturnType<typeof launch>;

/** `wrapper` is a command that runs the product, for a test that needs to limit it. */
export function launch(args: string[], env: NodeJS.ProcessEnv, wrapper: string[] = []) {
  const [command = "", ...rest] = [...wrapper, PICOFLEET, ...args];
  const child = spawn(command, rest, { env: { PATH: process.env.PATH, ...NO_OLLAMA, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
      if (process.env.TEST_LOG) process.stderr.write(`[${args.join(" ")}] ${text}`);
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  function end(signal: NodeJS.Signals) {
    child.kill(signal);
    return ended;
  }
  onTestFinished(async () => void (await end("SIGKILL")));
  return { child, output, ended, end };
}

/** The newest thing that a person wrote, without the line that the agent puts before it. */
export function lastSaid({ messages }: FakeRequest) {
  const said = messages.findLast(({ role, text }) => role === "user" && !text.startsWith("[System note"));
  return said?.text.slice(said.text.indexOf("\n") + 1) ?? "";
}

export const echo: FakeScript = (request) => `re: ${lastSaid(request)}`;

/** "run X" calls `exec` and answers with its output. Anything else is echoed. */
export const shell: FakeScript = (request) => {
  const last = request.messages.at(-1);
  if (last?.role === "tool") return `output: ${last.text.trim()}`;
  const said = lastSaid(request);
  return said.startsWith("run ") ? { calls: [{ name: "exec", arguments: { command: said.slice(4) } }] } : echo(request);
};

export const never = () => new Promise<never>(() => {});

/** Midnight is at least eleven hours away there, so no limit resets during a test. */
export function noonZone() {
  const ahead = 12 - new Date().getUTCHours();
  return `Etc/GMT${ahead > 0 ? "-" : "+"}${Math.abs(ahead)}`;
}

interface Options {
  config?: object;
  model?: object;
  account?: object;
  maxBytes?: number;
  contextWindow?: number;
  env?: NodeJS.ProcessEnv;
}

/** A configured home, with nothing started. */
export async function prepare(script: FakeScript, options: Options = {}) {
  const home = tempFolder();
  const telegram = await startFakeTelegram();
  const model = await startFakeModel(script, options);
  const secrets = { MODEL_KEY, TELEGRAM_TOKEN: telegram.token };
  const env = { PICOFLEET_HOME: home, ...secrets, ...options.env };

  function configure({ config, model: entry, account }: Options) {
    const pacing = { per_second: 0, per_chat_per_minute: 0, per_group_per_minute: 0 };
    const settings = {
      version: 1,
      model_list: [
        { model_name: "main", model: "openai/test", api_base: model.url, api_key: "${MODEL_KEY}", ...entry },
      ],
      channels: {
        telegram: { token: "${TELEGRAM_TOKEN}", api_root: telegram.url, allow_from: [ALICE, BOB], pacing, ...account },
      },
      console: { port: 0 },
      ...config,
    };
    writeFileSync(join(home, "config.json"), JSON.stringify(settings));
  }
  configure(options);

  return {
    home,
    env,
    telegram,
    model,
    configure,
    cli: (...args: string[]) => launch(args, env).ended,
    shows: (chat: number) => expect.poll(() => telegram.shown(chat)),
    /** Writes, and returns the next message that appears in the chat. */
    async ask(user: number, text: string) {
      const before = telegram.shown(user).length;
      telegram.userSays(user, text);
      await expect.poll(() => telegram.shown(user).length).toBeGreaterThan(before);
      return telegram.shown(user)[before];
    },
    /** The contents of every file of that name in the scopes' folders. */
    scopeFiles: (name: string) =>
      readdirSync(home, { recursive: true, encoding: "utf8" })
        .filter((path) => path.includes("scopes") && path.endsWith(`/${name}`))
        .map((path) => readFileSync(join(home, path), "utf8")),
  };
}

export async function running(process: Process) {
  await expect.poll(() => process.output.stderr).toMatch(/is running/);
  return process;
}

export async function startEdge(script: FakeScript, options: Options = {}) {
  const prepared = await prepare(script, options);
  const start = () => running(launch(["gateway"], prepared.env));
  const edge = {
    ...prepared,
    gateway: await start(),
    async restart(signal: NodeJS.Signals = "SIGKILL") {
      await edge.gateway.end(signal);
      edge.gateway = await start();
    },
    sql(text: string) {
      const database = new DatabaseSync(join(prepared.home, "picofleet.db"));
      try {
        database.exec("pragma busy_timeout = 5000");
        return database.prepare(text).all();
      } finally {
        database.close();
      }
    },
    /** Resolves once every message is confirmed and no turn or reply is outstanding, so that absence can be checked. */
    async settled() {
      await expect.poll(() => prepared.telegram.unconfirmed()).toBe(0);
      await expect.poll(() => edge.sql(OUTSTANDING)).toEqual([]);
    },
  };
  return edge;
}

const OUTSTANDING =
  "select due_at from sessions where due_at is not null union all select due_at from outbox where due_at is not null";

const CORE = ["console", "router", "dispatcher", "executor", "scheduler", "channel-telegram"];

/** Each service is a process that is given only its own secrets. Workers are left for the test to start. */
export async function startCluster(script: FakeScript, options: Options = {}, services = CORE) {
  const prepared = await prepare(script, options);
  const [nats, postgres] = await Promise.all([startNats(), startPostgres()]);
  onTestFinished(() => postgres.remove());
  const DATABASE_URL = await postgres.createDatabase();
  const secrets: Record<string, object> = {
    worker: { DATABASE_URL, MODEL_KEY },
    executor: {},
    "channel-telegram": { TELEGRAM_TOKEN: prepared.telegram.token },
  };
  const shared = {
    PICOFLEET_HOME: prepared.home,
    NATS_URL: nats.server.url,
    PICOFLEET_HEALTH_PORT: "0",
    ...options.env,
  };
  const start = (name: string, env: NodeJS.ProcessEnv = {}) =>
    running(launch(["service", name], { ...shared, ...(secrets[name] ?? { DATABASE_URL }), ...env }));
  const started = await Promise.all(services.map(async (name) => [name, await start(name)] as const));
  const sql = (text: string) => query(DATABASE_URL, text);
  return {
    ...prepared,
    nats,
    postgres,
    start,
    sql,
    services: Object.fromEntries(started),
    async settled() {
      await expect.poll(() => prepared.telegram.unconfirmed()).toBe(0);
      await expect.poll(() => sql(OUTSTANDING)).toEqual([]);
    },
  };
}
