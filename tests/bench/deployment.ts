// Runs a launcher, or the baseline, between the fake Telegram and the fake model, until the current scope ends.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseEnv, promisify } from "node:util";
import { startFakeModel } from "@picofleet/testkit/fake-model";
import { startFakeTelegram } from "@picofleet/testkit/fake-telegram";
import { until } from "../chaos/until.ts";
import { defer } from "./cleanup.ts";
import type { Profile } from "./report.ts";
import { END, followPlan } from "./turn.ts";

export const PICOFLEET = join(import.meta.dirname, "../../packages/cli/dist/picofleet.js");
export const DEADLINE_MS = 120_000;

const LAUNCHERS = {
  baseline: [process.execPath, join(import.meta.dirname, "baseline-bot.js")],
  sqlite: [join(import.meta.dirname, "edge.sh")],
  postgres: [join(import.meta.dirname, "cluster.sh")],
};

interface Options {
  workers?: number;
  slots?: number;
  /** Further keys of the config. */
  settings?: object;
  /** A command that runs the launcher, to limit it. */
  wrapper?: string[];
}

export type Deployment = Awaited<ReturnType<typeof deploy>>;

export function withDeadline<Result>(what: string, promise: Promise<Result>): Promise<Result> {
  const late = Promise.withResolvers<never>();
  const timer = setTimeout(() => late.reject(new Error(`Waited in vain for ${what}`)), DEADLINE_MS).unref();
  return Promise.race([promise, late.promise]).finally(() => clearTimeout(timer));
}

export async function deploy(
  profile: Profile,
  { workers = 2, slots = 2000, settings = {}, wrapper = [] }: Options = {},
) {
  const folder = mkdtempSync(join(tmpdir(), "picofleet-bench-"));
  const home = join(folder, "home");
  mkdirSync(home);
  defer(() => rmSync(folder, { recursive: true, force: true }));

  const listeners = new Map<number, (text: string) => void>();
  const telegram = await startFakeTelegram({
    defer,
    performed({ params, result }) {
      // The fake would otherwise keep every call of a long run.
      telegram.calls.length = 0;
      if (params.text) listeners.get(Number(params.chat_id))?.(result.text);
    },
  });
  const model = await startFakeModel(followPlan, { defer, forgetful: true });
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    PICOFLEET_HOME: home,
    YARDSTICK_HOME: home,
    YARDSTICK_TELEGRAM_URL: telegram.url,
    YARDSTICK_TELEGRAM_TOKEN: telegram.token,
    YARDSTICK_LLM_URL: model.url,
    WORKERS: String(workers),
    WORKER_SLOTS: String(slots),
    BENCH_SETTINGS: JSON.stringify(settings).slice(1, -1),
  };

  async function start() {
    const [command, ...args] = [...wrapper, ...LAUNCHERS[profile]];
    const { DATABASE_URL, NATS_URL, ...own } = env;
    const launcher = spawn(command, args, { env: own, stdio: ["ignore", "ignore", "pipe"] });
    const exited = once(launcher, "exit");
    deployment.pid = launcher.pid;
    deployment.stop = async () => void (launcher.kill() && (await exited));
    defer(deployment.stop);
    let log = "";
    launcher.stderr.setEncoding("utf8").on("data", (text) => {
      if (process.env.TEST_LOG) process.stderr.write(text);
      log += text;
    });
    const parts = profile === "postgres" ? 6 + workers : 1;
    const isUp = () => {
      if (launcher.exitCode !== null || launcher.signalCode) throw new Error(`It did not start: ${log}`);
      return log.split("is running").length > parts;
    };
    await until("every service", isUp, 5);
    if (profile === "postgres") Object.assign(env, parseEnv(readFileSync(join(home, "core.env"), "utf8")));
  }

  /** The chat's next message that contains `sign`. */
  function hears(chat: number, sign = END): Promise<string> {
    const heard = new Promise<string>((resolve) => listeners.set(chat, (text) => text.includes(sign) && resolve(text)));
    return withDeadline(`"${sign}" in chat ${chat}`, heard).catch((error) => {
      throw new Error(`${error.message}, which shows: ${telegram.shown(chat).at(-1)}`);
    });
  }

  /** A person who is new to the deployment. */
  function newChat(id = ++lastChat) {
    const ask = (text: string, sign = END, writing = {}) => {
      telegram.userSays(id, text, writing);
      return hears(id, sign);
    };
    return Object.assign(ask, { id });
  }

  /** Runs a command, which must succeed. Gives its output, and then what it wrote to standard error. */
  async function cli(args: string[], input = ""): Promise<string> {
    const running = promisify(execFile)(PICOFLEET, args, {
      env,
      cwd: folder,
      timeout: DEADLINE_MS,
      maxBuffer: 2 ** 28,
    });
    running.child.stdin.on("error", () => undefined).end(input);
    const { stdout, stderr } = await running.catch((error) => {
      throw new Error(error.message + error.stdout);
    });
    return stdout + stderr;
  }

  let lastChat = 700_000_000;
  const deployment = { profile, folder, home, env, telegram, start, hears, newChat, cli, pid: 0, stop: async () => {} };
  await start();
  return deployment;
}
