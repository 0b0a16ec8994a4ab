import assert from "node:assert/strict";
import { insertJob } from "../../../packages/store/src/queries/jobs/rows.ts";
import { openDatabase, series } from "../database.ts";
import { deploy } from "../deployment.ts";
import { rareWord, scaled, usualAndTenfold } from "../inputs.ts";
import { greet, newChats } from "../load.ts";
import { counted, type Profile, percentile, type Report } from "../report.ts";

const [LONE_JOBS, LONE_EVERY_MS, DAY_MS] = [scaled(20), 150, 86_400_000];
/** Longer than a scheduler's longest sleep, since nothing here wakes it. */
const NOTICE_MS = 5000;

export async function measure(profile: Profile, report: Report) {
  const table = report.table("Scheduler", profile);
  table.note("Lateness runs from a message's due time until Telegram has it.");
  const deployment = await deploy(profile);
  const database = await openDatabase(deployment);
  const sizes = usualAndTenfold(100);
  await greet(newChats(deployment, sizes[1] + LONE_JOBS));
  const sessions = await database.rows(
    "select s.key, route, scope_id, c.key as scope from sessions s join scopes c on c.id = scope_id",
  );
  const places = sessions.map(({ key, route, scope_id, scope }) => ({
    chat: key,
    scopeId: scope_id,
    route: JSON.parse(route),
    personId: JSON.parse(scope)[1],
  }));

  /** A recurring message for each of those times, each in another chat. */
  async function add(times: number[]) {
    const jobs = times.map((nextAt, index) => ({
      ...places[index],
      ...{ id: rareWord(), slot: null, createdAt: 0, plannedAt: 0, agent: "main", action: "message", text: rareWord() },
      ...{ schedule: { type: "cron", expression: `${index % 60} 3 1 1 *` }, zone: "Europe/Berlin", quiet: false },
      ...{ state: "active", nextAt, reason: null, failures: 0, lastResult: null },
    }));
    await database.store.transaction(async (tx) => {
      for (const job of jobs) await insertJob(tx, job);
    });
    return jobs;
  }

  const [model] = await add([Date.now() + DAY_MS]);
  let stored = 0;
  for (const due of sizes) {
    await database.execute(`${series(stored, due * 100)}
      insert into jobs (id, person_id, scope_id, chat, definition, state, next_at, planned_at, failures, created_at)
      select 'stored' || i, person_id, scope_id, chat, definition, state, next_at + i * 1000, 0, 0, 0
      from n, jobs where id = '${model.id}'`);
    await database.settle();
    stored = due * 100;

    const first = Date.now() + NOTICE_MS;
    const times = Array.from(
      { length: LONE_JOBS + due },
      (_, index) => first + Math.min(index, LONE_JOBS) * LONE_EVERY_MS,
    );
    const jobs = await add(times);
    const lateness = await Promise.all(
      jobs.map(({ route, text, nextAt }) =>
        deployment.hears(Number(route.chat.id), text).then(() => Date.now() - nextAt),
      ),
    );
    assert(Math.min(...lateness) >= 0, "A job ran early");
    const size = counted(stored, "stored");
    table.add(["A lone job", size], lateness.slice(0, LONE_JOBS));
    table.add(["A lone job, the latest", size], Math.max(...lateness.slice(0, LONE_JOBS)));
    table.add(["Due together, p99", `${counted(due, "due")}, ${size}`], percentile(lateness.slice(LONE_JOBS), 0.99));
  }
}
