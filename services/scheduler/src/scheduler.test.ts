import { finishRun } from "@picofleet/jobs";
import { chatKey, noSignals } from "@picofleet/protocol";
import * as q from "@picofleet/store";
import { erasePerson } from "@picofleet/store/erasure";
import { replaceJob, retireSideTurn, setZone } from "@picofleet/store/jobs";
import { setRole } from "@picofleet/store/test-support";
import { startPostgres, type TestPostgres } from "@picofleet/testkit/postgres";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startRig } from "./rig.test-support.ts";

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const instants = (runs) => runs.map(({ scheduledAt }) => new Date(scheduledAt).toISOString().slice(5, 16));
const TURNS = "select side from sessions where due_at is not null";

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.remove());

describe.each(["SQLite", "Postgres"])("two schedulers on %s", (dialect) => {
  async function start(time = "2027-01-04T00:00Z", settings = {}) {
    const rig = await startRig(dialect === "Postgres" ? await postgres.createDatabase() : undefined, time, settings);
    /** As a worker ends the run that is under way. Gives what the chat is told. */
    async function endRun(outcome, markdown) {
      const [[id], [side]] = [await rig.column(TURNS.replace("side", "id")), await rig.column(TURNS)];
      return rig.run(async (tx) => {
        await retireSideTurn(tx, id, undefined, noSignals());
        return finishRun(tx, JSON.parse(side).run, { outcome, markdown }, 0);
      });
    }
    return { ...rig, endRun, ann: await rig.as("1") };
  }

  it("runs once through both changes of daylight saving, in each job's zone", async () => {
    const { ann, travel, runs } = await start("2027-03-27T12:00Z");
    const berlin = await ann.add({ cron: "30 2 28,31 3,10 *", tz: "Europe/Berlin", message: "b" });
    const sydney = await ann.add({ cron: "30 2 3,4 4,10 *", tz: "Australia/Sydney", message: "s" });
    for (const night of [
      "03-28T00",
      "03-31T00",
      "04-02T15",
      "04-03T15",
      "10-02T15",
      "10-03T15",
      "10-28T00",
      "10-31T00",
    ]) {
      await travel(`2027-${night}:00Z`);
      for (let step = 0; step < 4; step++) await travel(30 * MINUTE);
    }
    expect(instants(await runs(berlin))).toEqual(["03-28T01:00", "03-31T00:30", "10-28T00:30", "10-31T00:30"]);
    expect(instants(await runs(sydney))).toEqual(["04-02T15:30", "04-03T15:30", "10-02T16:00", "10-03T15:30"]);
  });

  it("fires a crowd once each, in every chat's own order, and pauses only the job that cannot start", async () => {
    const { as, run, travel, column, job } = await start(undefined, {
      channels: { telegram: { token: "1:a", allow_from: ["*"] } },
    });
    const chats = Array.from({ length: 75 }, (_, index) => `${index + 10}`);
    for (const chat of chats) await (await as(chat)).add({ every: "1h", message: `first ${chat}` });
    const last = await as(chats.at(-1));
    await last.add({ at: "in 61m", message: "second" });
    const turn = await last.add({ at: "in 62m", prompt: "third" });
    const told = async () =>
      (await column("select reply from outbox order by id"))
        .map((reply) => JSON.parse(reply))
        .map(({ route, markdown }) => `${route.chat.id}: ${markdown.split("\n").at(-1)}`);
    await travel(62 * MINUTE);
    const firsts = chats.map((chat) => `${chat}: first ${chat}`);
    expect((await told()).sort()).toEqual([...firsts, "84: second"]);
    expect((await told()).filter((line) => line.startsWith("84"))).toEqual(["84: first 84", "84: second"]);
    expect(await column("select key from sessions where due_at is not null")).toEqual([`job:${turn}`]);

    const broken = await last.add({ cron: "0 2 * * *", message: "broken" });
    await run(async (tx) => {
      await tx.runText(`update jobs set definition = replace(definition, '0 2 * * *', 'never')`, []);
      await tx.runText("delete from outbox", []);
    });
    await travel(58 * MINUTE);
    expect((await told()).sort()).toEqual([
      ...firsts.slice(0, -1),
      expect.stringContaining("I have paused"),
      firsts.at(-1),
    ]);
    expect((await job(broken)).state).toBe("paused");
  });

  it.runIf(dialect === "Postgres")("goes on with other chats while one is locked", async () => {
    const { ann, as, run, travel, sent } = await start();
    await ann.add({ at: "in 59m", message: "stuck" });
    await (await as("2")).add({ at: "in 1h", message: "free" });
    let travelled: Promise<void>;
    await run(async (tx) => {
      await q.lockSessionById(tx, ann.sessionId);
      travelled = travel(HOUR);
      await expect.poll(sent, { timeout: 4000 }).toContain("free");
    });
    await travelled;
    expect((await sent()).map((text) => text.split("\n").at(-1))).toEqual(["free", "stuck"]);
  });

  it.runIf(dialect === "Postgres")("sends the answer of a heartbeat that is being edited as it ends", async () => {
    const { ann, run, travel, endRun, column, job } = await start();
    await ann.setHeartbeat("check the mail");
    await travel(30 * MINUTE);
    const beat = await job((await column("select id from jobs"))[0]);
    let said: Promise<string>;
    await run(async (tx) => {
      await replaceJob(tx, { ...beat, text: "check the news" });
      said = endRun("answered", "You have mail.");
      await expect.poll(() => column("select 1 from pg_locks where not granted"), { timeout: 4000 }).toHaveLength(1);
    });
    expect(await said).toBe("You have mail.");
  });

  it("waits 400 days in short sleeps, the last of which ends on time", async () => {
    const { ann, travel, sent, sleeps, job } = await start();
    const id = await ann.add({ at: "in 400 days", message: "passport" });
    await travel(DAY);
    await travel(399 * DAY - 300);
    expect([await sent(), Math.max(...sleeps), sleeps.at(-1)]).toEqual([[], 2000, 300]);
    await travel(300);
    expect([await sent(), (await job(id)).state]).toEqual([["passport"], "done"]);
    await travel(8 * DAY);
    expect(await job(id)).toBeUndefined();
  });

  it("after a week away delivers a reminder late, and catches a recurring job up once", async () => {
    const { ann, travel, sent, job } = await start();
    await ann.add({ at: "tomorrow 9:00", tz: "Europe/Berlin", message: "dentist" });
    const hourly = await ann.add({ every: "1h", message: "tick" });
    await travel(7 * DAY + MINUTE);
    expect((await sent()).sort()).toEqual([
      "(Late: this was due Mon, 04 Jan 2027 01:00 (UTC).)\n\ntick",
      "(Late: this was due Tue, 05 Jan 2027 09:00 (Europe/Berlin).)\n\ndentist",
    ]);
    expect((await job(hourly)).nextAt).toBe(Date.parse("2027-01-11T01:00Z"));
  });

  it("repeats nothing when the clock goes back, and recovers from one that was years ahead", async () => {
    const { ann, travel, runs } = await start();
    const id = await ann.add({ cron: "0 9 * * *", message: "morning" });
    const boot = ["1970-01-01T00:00", "1970-01-01T09:00", "2027-01-04T08:00", "2027-01-04T09:00"];
    for (const time of ["2027-01-04T09:00", ...boot]) await travel(`${time}Z`);
    expect(instants(await runs(id))).toEqual(["01-04T09:00"]);
    for (const time of ["2037-01-01T00:00", "2027-01-04T10:00", "2027-01-05T09:00", "2027-01-06T09:00"])
      await travel(`${time}Z`);
    expect(instants(await runs(id))).toEqual(["01-04T09:00", "01-05T09:00", "01-06T09:00"]);
  });

  it("starts no turn in an idle day, and with a task only within the person's hours", async () => {
    const { ann, run, travel, column, endRun, sent } = await start(undefined, {
      scheduler: { heartbeat: { active_hours: "08:00-22:00" } },
    });
    await run((tx) => setZone(tx, ann.person.id, "America/Lima"));
    await run((tx) => q.savePromptFiles(tx, "main", { "HEARTBEAT.md": "# Tasks" }));
    await ann.setHeartbeat("# Tasks\r\n<!-- none\nyet -->\n- [ ]\n- [x] done\n---");
    for (let step = 0; step < 48; step++) await travel(30 * MINUTE);
    expect([await column(TURNS), await sent()]).toEqual([[], []]);

    await ann.setHeartbeat("- [ ] check the mail");
    await travel("2027-01-05T12:59Z");
    expect(await column(TURNS)).toEqual([]);
    await travel(MINUTE);
    expect(await endRun("answered", "**HEARTBEAT_OK**")).toBeUndefined();
    await travel(30 * MINUTE);
    expect(await endRun("answered", "You have mail.")).toBe("You have mail.");
  });

  it("skips a run that would overlap, and pauses a job that keeps failing", async () => {
    const { ann, travel, runs, job, endRun } = await start();
    const id = await ann.add({ every: "1h", prompt: "report" });
    await travel(HOUR);
    const told = [];
    for (const outcome of ["failed", "answered", "failed", "failed", "failed"]) {
      await travel(HOUR);
      told.push(await endRun(outcome, "text"));
    }
    const failed = expect.stringMatching(/failed\.\n\ntext/);
    expect(told).toEqual([failed, "text", failed, undefined, expect.stringMatching(/paused.*3 times in a row/)]);
    await travel(DAY);
    expect((await runs(id)).map(({ outcome }) => outcome).join()).toBe("failed,skipped,sent,failed,failed,failed");
    await ann.act("resume", id);
    expect(await job(id)).toMatchObject({ state: "active", failures: 0, reason: null });
  });

  it("pauses a job whose messages become dead letters", async () => {
    const { ann, run, travel, job } = await start();
    const id = await ann.add({ every: "1h", message: "tick" });
    for (let step = 0; step < 4; step++) {
      expect((await job(id)).state).toBe("active");
      await travel(HOUR);
      await run(async (tx) => {
        const claimed = await q.claimReply(tx, chatKey("telegram", ann.route.chat), "test");
        await q.releaseReply(tx, claimed, { ...claimed, dueInMs: null, error: "blocked" });
      });
    }
    expect((await job(id)).reason).toContain("could not be delivered");
  });

  it("queues five messages for a chat that is out of reach, and goes on once it is back", async () => {
    const { ann, run, travel, sent, runs } = await start();
    const id = await ann.add({ every: "1m", message: "tick" });
    for (let step = 0; step < 7; step++) await travel(MINUTE);
    expect(await sent()).toHaveLength(5);
    await run(async (tx) => q.removeReply(tx, await q.claimReply(tx, chatKey("telegram", ann.route.chat), "test")));
    await travel(MINUTE);
    expect((await runs(id)).slice(4).map(({ outcome }) => outcome)).toEqual(["sent", "skipped", "skipped", "sent"]);
  });

  it("bounds a job's history, its notes and each person's jobs", async () => {
    const { ann, run, travel, runs, column } = await start(undefined, { scheduler: { max_jobs_per_person: 1 } });
    const id = await ann.add({ every: "1m", message: "tick" });
    await expect(ann.add({ at: "9:00", message: "more" })).rejects.toThrow("can have 1 jobs");
    for (let step = 0; step < 25; step++) {
      await travel(MINUTE);
      await run((tx) => tx.runText("delete from outbox", []));
    }
    expect([(await runs(id)).length, (await column("select id from inbox")).length]).toEqual([20, 5]);
  });

  it("stops the jobs of somebody who is delisted or demoted, and keeps others' out of reach", async () => {
    const { ann, as, config, run, travel, sent, job } = await start();
    const [ben, cara] = [await as("2"), await as("3", { username: "Cara" })];
    const ids = [];
    for (const person of [ann, ben, cara]) ids.push(await person.add({ every: "1h", message: person.route.chat.id }));
    await expect(ben.act("show", ids[0])).rejects.toThrow("There is no job");
    const shared = await (await as("1", { group: "-5" })).add({ at: "in 9h", message: "ours" });
    await expect((await as("2", { group: "-5" })).act("remove", shared)).rejects.toThrow("or an admin");

    config.channels.telegram.allow_from.shift();
    await run((tx) => setRole(tx, "telegram", "2", "guest"));
    await travel(HOUR);
    expect((await sent()).sort()).toEqual(["3", expect.stringContaining('"guest" may not use cron')]);
    expect((await job(ids[0])).reason).toContain("no longer has access");
  });

  it("still owes a reminder that was held back while its person had no access", async () => {
    const { ann, config, travel, sent } = await start();
    const id = await ann.add({ at: "in 1h", message: "owed" });
    const listed = config.channels.telegram.allow_from.splice(0);
    await travel(HOUR);
    await expect(ann.act("resume", id)).rejects.toThrow("no longer has access");
    config.channels.telegram.allow_from.push(...listed);
    await ann.act("resume", id);
    await travel(1);
    expect(await sent()).toEqual(["owed"]);
  });

  it("forgets a person's jobs, in groups too, with their history and zone", async () => {
    const { ann, as, run, travel, column } = await start();
    await run((tx) => setZone(tx, ann.person.id, "Asia/Tokyo"));
    await ann.setHeartbeat("secret");
    await (await as("1", { group: "-5" })).add({ every: "1m", message: "secret" });
    await travel(MINUTE);
    const left = () =>
      Promise.all(
        ["jobs", "job_runs", "inbox", "people where zone is not null"].map(
          async (rows) => (await column(`select 1 from ${rows}`)).length,
        ),
      );
    expect(await left()).toEqual([2, 1, 1, 1]);
    await run((tx) => erasePerson(tx, ann.person.id, noSignals()));
    expect(await left()).toEqual([0, 0, 0, 0]);
  });
});
