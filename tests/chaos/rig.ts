// A whole deployment between a fake Telegram and a fake model, which write down all that they see.
import { appendFileSync, cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Defer } from "@picofleet/testkit/defer";
import { startFakeModel } from "@picofleet/testkit/fake-model";
import { startFakeTelegram } from "@picofleet/testkit/fake-telegram";
import { startNatsServers } from "@picofleet/testkit/nats-servers";
import { startPostgres } from "@picofleet/testkit/postgres";
import { busUserOf } from "../../packages/cli/src/wiring/service-names.ts";
import type { History } from "./history.ts";
import { isJobChat, Jobs } from "./jobs.ts";
import { chatOf, Load } from "./load.ts";
import { readPart } from "./marks.ts";
import { Replicas } from "./replicas.ts";
import { chaosScript, type Lingerers } from "./script.ts";
import { WebChats } from "./web-chats.ts";

export interface RigOptions {
  seed: number;
  chats: number;
  natsNodes: 1 | 3;
  /** Gets the services' home and every log. */
  folder: string;
  defer: Defer;
}

export type Rig = Awaited<ReturnType<typeof startRig>>;

export async function startRig({ seed, chats, natsNodes, folder, defer }: RigOptions) {
  const [home, logs, dist] = ["home", "logs", "dist"].map((name) => join(folder, name));
  for (const path of [home, logs]) mkdirSync(path);
  // A rebuild must not change what is being tested.
  cpSync(join(import.meta.dirname, "../../packages/cli/dist"), dist, { recursive: true });

  const began = performance.now();
  const now = (): number => Math.round(performance.now() - began);
  const history: History = {
    said: [],
    writes: [],
    requests: [],
    results: [],
    faults: [],
    stops: [],
    jobs: { added: [], writes: [], deadLetters: {} },
  };
  const problems: string[] = [];
  const note = (line: string): void =>
    appendFileSync(join(logs, "schedule.log"), `${new Date().toISOString()} ${now()} ${line}\n`);
  function complain(problem: string): void {
    problems.push(problem);
    note(problem);
  }

  /** Each is called once, when a chunk has reached its chat and the sender has not yet been told. */
  const insideSend: (() => Promise<void>)[] = [];
  const telegram = await startFakeTelegram({
    defer,
    async performed({ method, params, result }) {
      if (method !== "sendMessage" && method !== "editMessageText") return;
      const { message_id: position, text } = result as { message_id: number; text: string };
      if (isJobChat(params.chat_id))
        return void history.jobs.writes.push({ at: now(), chat: Number(params.chat_id), text });
      history.writes.push({ at: now(), chat: chatOf(params.chat_id), position, text });
      if (method === "sendMessage" && readPart(text)?.whole) await insideSend.shift()?.();
    },
  });
  const lingerers: Lingerers = [];
  const [jobs, script] = [new Jobs(history.jobs, now), chaosScript(history, now, lingerers)];
  const model = await startFakeModel((request) => jobs.answer(request) ?? script(request), { defer, forgetful: true });
  const postgres = await startPostgres();
  defer(() => postgres.remove());
  const database = await postgres.createDatabase();
  const nats = await startNatsServers({ nodes: natsNodes, folder: join(logs, "nats"), defer });

  const pacing = { per_second: 0, per_chat_per_minute: 0, per_group_per_minute: 0 };
  const config = {
    model_list: [
      // The checker reads a chat's fate from its last request, so no history may be cut.
      { model_name: "main", model: "openai/test", api_base: model.url, api_key: "sk-test", context_window: 1_000_000 },
    ],
    channels: { telegram: { token: telegram.token, api_root: telegram.url, allow_from: ["*"], pacing } },
    console: { port: 0 },
    tools: { exec: { network: "none" } },
    scheduler: { max_jobs_per_person: 10_000 },
    limits: { messages_per_minute: 0 },
  };
  writeFileSync(join(home, "config.json"), JSON.stringify(config));

  const replicas = new Replicas({
    bundle: join(dist, "picofleet.js"),
    logs,
    complain,
    stopping(service, ended) {
      const from = now();
      void ended.then(() => history.stops.push({ service, from, to: now() }));
    },
    envOf: (service) => ({
      PATH: process.env.PATH,
      PICOFLEET_HOME: home,
      NATS_URL: nats.url(busUserOf(service)),
      ...(busUserOf(service) === "core" && { DATABASE_URL: database, DATABASE_POOL_SIZE: "6" }),
    }),
  });
  defer(() => replicas.close());

  const web = new WebChats({ home, replicas, history, now, complain });
  defer(() => web.close());
  const load = new Load({ telegram, web }, history, now, seed, chats);
  return {
    home,
    logs,
    now,
    note,
    complain,
    problems,
    history,
    insideSend,
    lingerers,
    model,
    nats,
    postgres,
    replicas,
    load,
    web,
    jobs,
    telegram,
    database,
  };
}
