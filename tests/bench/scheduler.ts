// Times how late jobs are: `node tests/bench/scheduler.ts sqlite|postgres [STORED] [DUE]`, after a build.
// SQLite is the edge profile, and Postgres separate services. Lateness ends when the fake Telegram has the message.
import { pause } from "@picofleet/protocol";
import { openStore } from "../../packages/store/src/index.ts";
import { insertJob } from "../../packages/store/src/queries/jobs/rows.ts";
import { createLogger } from "../../packages/telemetry/src/index.ts";
import { cpuMs, END, withCluster } from "./cluster.ts";

const [dialect, stored = "100000", due = "1000"] = process.argv.slice(2);
if (dialect !== "sqlite" && dialect !== "postgres") throw new Error("Name the store: sqlite or postgres.");
const [FIRST_CHAT, LONE_JOBS, LONE_EVERY_MS, BATCH, DAY_MS] = [1000, 20, 300, 500, 86_400_000];
/** Longer than a scheduler's longest sleep, since nothing here wakes it. */
const NOTICE_MS = 5000;

function report(name: string, taken: number[]): void {
  taken.sort((a, b) => a - b);
  const share = (part: number): number => taken[Math.ceil(part * taken.length) - 1];
  console.log(`${name.padEnd(40)} p50 ${share(0.5)} ms, p99 ${share(0.99)} ms, max ${share(1)} ms`);
}

await withCluster(
  { WORKERS: dialect === "sqlite" ? 0 : 1 },
  () => END,
  async (cluster) => {
    const chats = Array.from({ length: Number(due) }, (_, index) => FIRST_CHAT + index);
    for (let from = 0; from < chats.length; from += 50) {
      await Promise.all(chats.slice(from, from + 50).map((chat) => cluster.ask(chat, "hi")));
    }
    const store = await openStore(cluster.location, createLogger({ level: "warn" }));
    const rows = (query: string) => store.transaction((tx) => tx.runText(query, []));
    const places = (
      await rows("select s.key, s.route, scope_id, c.key from sessions s join scopes c on c.id = scope_id")
    ).map(([chat, route, scopeId, scope]) => ({
      chat,
      scopeId,
      route: JSON.parse(route),
      personId: JSON.parse(scope)[1],
    }));

    /** A recurring message for each of those times, in one chat after another. */
    async function add(name: string, times: number[]): Promise<void> {
      for (let from = 0; from < times.length; from += BATCH) {
        await store.transaction(async (tx) => {
          for (let index = from; index < Math.min(from + BATCH, times.length); index++) {
            const schedule = { type: "cron", expression: `${index % 60} 3 1 1 *` };
            const fixed = {
              agent: "main",
              action: "message",
              text: END,
              schedule,
              zone: "Europe/Berlin",
              quiet: false,
            };
            const progress = { state: "active", nextAt: times[index], reason: null, failures: 0, lastResult: null };
            const place = places[index % places.length];
            await insertJob(tx, {
              id: name + index,
              slot: null,
              createdAt: 0,
              plannedAt: 0,
              ...place,
              ...fixed,
              ...progress,
            });
          }
        });
      }
    }

    async function measure(name: string, count: number, everyMs: number): Promise<void> {
      const first = Date.now() + NOTICE_MS;
      const times = Array.from({ length: count }, (_, index) => first + index * everyMs);
      const heard = times.map((at, index) =>
        cluster.hears(Number(places[index].route.chat.id)).then(() => Date.now() - at),
      );
      await add(name, times);
      report(`${count} ${name}: until in the chat`, await Promise.all(heard));
      const started = await rows(`select started_at - scheduled_at from job_runs where job_id like '${name}%'`);
      report(`${count} ${name}: until started`, started.map(Number));
      await pause(1000);
    }

    await add(
      "stored",
      Array.from({ length: Number(stored) }, (_, index) => Date.now() + DAY_MS + index * 1000),
    );
    console.log(`${dialect}, ${stored} jobs stored`);
    await measure("alone", Math.min(LONE_JOBS, chats.length), LONE_EVERY_MS);
    const before = cluster.processes.map(({ pid }) => cpuMs(pid));
    await measure("together", chats.length, 0);
    const used = cluster.processes.map(({ pid, name }, index) => `${name} ${cpuMs(pid) - before[index]}`);
    if (dialect === "postgres") console.log(`Milliseconds of CPU for those: ${used.join(", ")}`);
    await store.close();
  },
);
