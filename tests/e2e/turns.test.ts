import { expect, it } from "vitest";
import { consoleOf } from "./console-api.ts";
import { ALICE, BOB, echo, launch, STRANGER, startCluster } from "./deployment.ts";
import { BLOCKED, call, FLOODER, POOR, startTurns } from "./turns-rig.ts";

const DELIVERED = { state: "answered", delivery: "sent" };
const outline = ({ steps }) =>
  steps.map(({ type, name, failure, follows }) => [type, name, failure, follows].filter(Boolean).join(" "));

it("says what became of every message and job, without their words", async () => {
  const { edge, api, list, read, say, finishLater } = await startTurns();
  const becomes = (id: string) => expect.poll(() => read(id));

  const plain = await say(ALICE, "a private matter", DELIVERED);
  expect(outline(plain)).toEqual(["queue", "model main", "send"]);
  expect(plain.steps[1].inputTokens).toBeGreaterThan(0);
  expect(plain.sessionId).toBe(edge.sql("select id from sessions")[0].id);
  for (const command of ["/help", "/new", "/retry"])
    await say(ALICE, command, { ...DELIVERED, source: "command", name: command.slice(1) });

  await say(STRANGER, "hello", { state: "stranger", delivery: "sent", senderId: `${STRANGER}` });
  expect(await say(STRANGER, "hello?", { state: "stranger" })).not.toHaveProperty("delivery");
  await say(POOR, "hello", { state: "budget", delivery: "sent" });
  expect(outline(await say(ALICE, "flaky", DELIVERED))).toEqual([
    "queue",
    "model main format",
    "model spare fallback",
    "send",
  ]);
  await say(ALICE, "fail", { state: "model", delivery: "sent" });
  expect(outline(await say(ALICE, call("private_name", {}), DELIVERED))).toContain("tool error");

  const asking = await say(ALICE, "run echo private", { state: "awaiting-approval" });
  await edge.settled();
  expect((await api.operator.call("GET /api/overview")).attention).toEqual({
    deadLetters: 0,
    pairings: 1,
    approvals: 1,
  });
  await say(ALICE, `/approve ${edge.sql("select code from approvals")[0].code}`, DELIVERED);
  await becomes(asking.id).toMatchObject(DELIVERED);
  expect(outline(await read(asking.id)).join()).toBe(
    "queue,model main,tool exec,wait approval,approval,tool exec,model main,send",
  );

  const delegating = await say(BOB, call("spawn", { task: "hang" }), { state: "awaiting-subagent" });
  await say(BOB, "/stop", DELIVERED);
  await becomes(delegating.id).toMatchObject({ state: "stopped" });
  await say(BOB, call("spawn", { task: "later", background: true }), DELIVERED);
  finishLater();
  await expect.poll(() => list({ limit: 1 })).toMatchObject([{ source: "event", ...DELIVERED }]);

  await say(BOB, call("cron", { action: "add", every: "1h", prompt: "private task", quiet: true }), DELIVERED);
  const [{ id: job }] = edge.sql("select id from jobs where slot is null");
  await say(BOB, `/cron run ${job}`, {});
  await expect
    .poll(() => list({ outcome: "silent" }))
    .toMatchObject([{ source: "job", name: job, state: "silent" }, { state: "stopped" }]);

  await say(BOB, call("cron", { action: "heartbeat", prompt: "- private task" }), DELIVERED);
  await say(BOB, `/cron run ${edge.sql("select id from jobs where slot is not null")[0].id}`, {});
  await expect
    .poll(() => list({ outcome: "silent", limit: 1 }))
    .toMatchObject([{ source: "heartbeat", state: "silent" }]);

  const owner = await api.join("Olga", "owner");
  const completion = { model: "default", messages: [{ role: "user", content: "private" }] };
  const { token } = await owner.call("POST /api/tokens", { name: "app" });
  const app = api.withToken(token);
  completion.model = (await (await app.send("GET /v1/models")).json()).data[0].id;
  expect((await app.send("POST /v1/chat/completions", completion)).status).toBe(200);
  expect(await list({ account: "api" })).toMatchObject([{ person: { name: "Olga" }, ...DELIVERED }]);

  for (let sent = 0; sent < 21; sent++) edge.telegram.userSays(FLOODER, "/status");
  await expect
    .poll(() => list({ outcome: "turned-away", limit: 1 }))
    .toMatchObject([{ state: "rate-limited", delivery: "sent" }]);

  await say(ALICE, "broke", { state: "model" });
  await expect
    .poll(async () => (await api.operator.call("GET /api/overview")).cooling)
    .toMatchObject([{ cause: "auth" }, { cause: "auth" }]);
  const { today } = await api.operator.call("GET /api/overview");
  expect(today).toMatchObject({ failed: 3, people: 3 });
  expect(today.tokens).toBeGreaterThan(0);

  const all = await list({ limit: 500 });
  const first = await api.operator.call("GET /api/turns", { limit: 7 });
  const rest = await list({ cursor: first.next, limit: 500 });
  expect([...first.items, ...rest].map(({ id }) => id)).toEqual(all.map(({ id }) => id));
  expect(await list({ account: "web" })).toEqual([]);
  expect(await list({ person: "%" })).toEqual([]);
  expect(await list({ person: `${STRANGER}` })).toHaveLength(2);
  expect(JSON.stringify(edge.sql("select * from turns"))).not.toMatch(/private|flaky/);

  expect(await list({ person: plain.person.name.toUpperCase() })).toContainEqual(
    expect.objectContaining({ id: plain.id }),
  );
  await edge.settled();
  const [confirm] = /\/forget-me \w+/.exec(await edge.ask(ALICE, "/forget-me"));
  await edge.ask(ALICE, confirm);
  expect(edge.sql(`select * from turns where chat like '%"${ALICE}"%'`)).toEqual([]);
});

it("follows a turn through crashes, and a reply through an outage and the dead letters", async () => {
  const { edge, api, read, say } = await startTurns();
  const [admin, owner] = [await api.join("Ada", "admin"), await api.join("Olga", "owner")];

  const poison = await say(BOB, "hang", { state: "running" });
  for (const tries of [1, 2, 3]) {
    await expect.poll(() => edge.model.requests).toHaveLength(tries);
    await edge.restart();
  }
  await expect.poll(() => read(poison.id)).toMatchObject({ state: "crashed", delivery: "sent" });
  expect((await read(poison.id)).steps.flatMap(({ type, count }) => (type === "crash" ? count : []))).toEqual([
    1, 2, 3,
  ]);

  const reopen = edge.telegram.fail("sendMessage", { type: "error", code: 502 }, Infinity);
  const late = await say(ALICE, "late", { state: "answered", delivery: "blocked" });
  const unwanted = await say(ALICE, "unwanted", { state: "answered", delivery: "blocked" });
  const waiting = (await admin.call("GET /api/outbox", { state: "waiting" })).items;
  expect(waiting.map(({ turnId }) => turnId)).toEqual([late.id, unwanted.id]);
  expect(await admin.call("POST /api/outbox/drop", { state: "waiting", ids: [waiting[1].id] })).toEqual({ count: 1 });
  reopen();
  await expect.poll(() => read(late.id)).toMatchObject(DELIVERED);
  expect((await read(late.id)).steps.at(-1).count).toBeGreaterThan(1);
  expect(await read(unwanted.id)).toMatchObject({ delivery: "dropped" });

  edge.telegram.fail("sendMessage", { ...BLOCKED, description: `${BLOCKED.description} near my salary is low` });
  const lost = await say(ALICE, "my salary is low", { state: "answered", delivery: "dead" });
  const { items } = await admin.call("GET /api/outbox");
  expect(items).toMatchObject([{ state: "dead", person: lost.person, problem: expect.stringContaining("blocked") }]);
  expect(JSON.stringify([items, lost, await edge.cli("outbox")])).not.toContain("salary");
  const ids = [items[0].id];
  expect((await admin.send("POST /api/outbox/read", { ids })).status).toBe(403);
  expect((await owner.call("POST /api/outbox/read", { ids })).items).toMatchObject([{ text: "re: my salary is low" }]);
  expect((await admin.send("POST /api/outbox/retry", {})).status).toBe(400);

  const { token } = await admin.call("POST /api/tokens", { name: "laptop" });
  const remotely = (...args: string[]) => launch(args, { PICOFLEET_URL: api.url(), PICOFLEET_TOKEN: token }).ended;
  expect(JSON.parse((await remotely("outbox", "--json")).stdout)).toEqual(items);
  expect(JSON.parse((await remotely("outbox", "retry", "--all", "--json")).stdout)).toEqual({ count: 1 });
  await expect.poll(() => read(lost.id)).toMatchObject(DELIVERED);
  expect(outline(await read(lost.id)).slice(2)).toEqual(["send refused", "retried", "send"]);
  expect(edge.sql("select action, actor_id from audit where action like 'reply.%' order by id")).toEqual([
    { action: "reply.drop", actor_id: admin.id },
    { action: "reply.read", actor_id: owner.id },
    { action: "reply.retry", actor_id: admin.id },
  ]);
});

it("shows a missing service and the turn that waits for it, on separate services", async () => {
  const cluster = await startCluster(echo, {}, ["console", "router", "dispatcher", "channel-telegram"]);
  const { call } = consoleOf(cluster).operator;
  const roll = async () => (await call("GET /api/overview/services")).roll;
  const worker = async () => (await roll())?.services.find(({ name }) => name === "worker");
  const turns = async (filter = {}) => (await call("GET /api/turns", filter)).items;

  cluster.telegram.userSays(ALICE, "hello");
  await expect.poll(() => turns({ outcome: "under-way", account: "telegram" })).toMatchObject([{ state: "queued" }]);
  await expect.poll(worker).toEqual({ name: "worker", state: "missing", replicas: [] });
  await expect.poll(roll).toMatchObject({ channels: [{ name: "telegram", state: "ok" }], inbound: { depth: 0 } });
  expect((await call("GET /api/overview")).queues.turns.depth).toBe(1);

  cluster.telegram.fail("sendMessage", BLOCKED);
  await Promise.all([cluster.start("worker"), cluster.start("worker")]);
  await expect.poll(worker).toMatchObject({ state: "ok", replicas: [{}, {}] });
  await expect.poll(() => turns({ outcome: "undelivered" })).toHaveLength(1);
  const [{ id, person }] = await turns();
  expect((await call("GET /api/outbox", { state: "dead" })).items).toMatchObject([{ person, turnId: id }]);
  await call("POST /api/outbox/retry", { all: true });
  await expect.poll(() => turns({ person: person.name, outcome: "answered" })).toHaveLength(1);
  expect(outline(await call("GET /api/turns/:id", { id }))).toEqual([
    "queue",
    "model main",
    "send refused",
    "retried",
    "send",
  ]);
});
