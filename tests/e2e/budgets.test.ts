import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { pause } from "@picofleet/protocol";
import { tempFolder } from "@picofleet/testkit/temp";
import { describe, expect, it } from "vitest";
import { consoleOf } from "./console-api.ts";
import { ALICE, BOB, echo, lastSaid, launch, never, noonZone, running, startCluster, startEdge } from "./deployment.ts";

const limited = (budgets: object) => ({ budgets: { time_zone: noonZone(), ...budgets } });

describe("budgets", () => {
  it("count use from before they were set, survive a restore, and leave commands working", async () => {
    const edge = await startEdge(echo, { config: limited({}) });
    await edge.ask(ALICE, "one");
    const [{ tokens }] = edge.sql("select input_tokens + output_tokens as tokens from usage_calls");
    const used = tokens.toLocaleString("en-US");
    expect(await edge.ask(ALICE, "/usage")).toContain(`You, today: $0.00, ${used} tokens`);
    await edge.settled();

    const archive = join(tempFolder(), "backup.tar.gz");
    expect(await edge.cli("backup", archive)).toMatchObject({ code: 0 });
    await edge.ask(BOB, "after the backup");
    await edge.settled();
    await edge.gateway.end("SIGTERM");
    expect(await edge.cli("restore", archive, "--replace")).toMatchObject({ code: 0 });
    expect(edge.sql("select * from usage_calls")).toHaveLength(1);
    edge.configure({ config: limited({ people: [{ account: "telegram", id: ALICE, daily_tokens: tokens }] }) });
    await running(launch(["gateway"], edge.env));

    expect(await edge.ask(ALICE, "two")).toContain(`your daily token limit of ${used} tokens is used up`);
    expect(await edge.ask(ALICE, "/usage")).toContain(`${used} tokens of ${used} tokens`);
    expect(await edge.ask(ALICE, "/new")).toMatch(/new conversation/i);
    expect(await edge.ask(BOB, "three")).toBe("re: three");
    expect(edge.model.requests.map(lastSaid)).toEqual(["one", "after the backup", "three"]);
  });

  it("read the price data from the bundle, and count a call that is stopped", async () => {
    const edge = await startEdge(never, { model: { model: "azure/gpt-5.2" } });
    edge.telegram.userSays(ALICE, "think");
    await expect.poll(() => edge.model.requests).toHaveLength(1);
    await edge.ask(ALICE, "/stop");
    await edge.settled();
    const [call] = edge.sql("select * from usage_calls");
    expect(call).toMatchObject({ estimated: 1, microdollars: Math.round(call.input_tokens * 1.75) });
    expect(call.microdollars).toBeGreaterThan(0);
  });

  it("hold for 50 chats at once on two workers", async () => {
    const cluster = await startCluster((request) => pause(100).then(() => echo(request)), {
      model: { price: { input: 10, output: 50 }, max_tokens: 100 },
      account: { allow_from: ["*"] },
      config: { ...limited({ deployment: { daily_usd: 0.1 } }), limits: { concurrent_turns: 25 } },
    });
    await Promise.all([cluster.start("worker"), cluster.start("worker")]);
    const people = Array.from({ length: 50 }, (_, index) => 1000 + index);
    for (const person of people) cluster.telegram.userSays(person, "hello");
    const replies = () => people.flatMap((person) => cluster.telegram.shown(person));
    await expect.poll(replies).toHaveLength(50);
    await cluster.settled();

    const [{ spent, dearest, calls }] = await cluster.sql(
      "select sum(microdollars)::int as spent, max(microdollars)::int as dearest, count(*)::int as calls from usage_calls",
    );
    expect(spent).toBeGreaterThanOrEqual(100_000);
    expect(spent).toBeLessThan(100_000 + dearest);
    expect(cluster.model.requests).toHaveLength(calls);
    expect(replies().filter((reply) => reply.includes("shared daily spending limit is used up"))).toHaveLength(
      50 - calls,
    );
  });

  it("are one for a person's chat app and web chat, whose turns are on two workers", async () => {
    const slow = Promise.withResolvers<string>();
    const cluster = await startCluster(() => slow.promise, {
      config: { ...limited({}), limits: { concurrent_turns: 1 } },
    });
    await Promise.all([cluster.start("worker"), cluster.start("worker")]);
    const api = consoleOf(cluster);
    const onWeb = await api.join("Alice");
    const question = await cluster.ask(ALICE, `/link ${(await onWeb.call("POST /api/me/link-request")).code}`);
    await cluster.ask(ALICE, /\/link yes \w+/.exec(question)[0]);
    await onWeb.call("POST /api/me/link-request/confirm", (await onWeb.call("GET /api/me/links")).request);
    await cluster.shows(ALICE).toContainEqual(expect.stringContaining("Linked."));
    await api.operator.call("PUT /api/people/:id/budget", { id: onWeb.id, budget: { daily_tokens: 1 } });

    cluster.telegram.userSays(ALICE, "first");
    await expect.poll(() => cluster.model.requests).toHaveLength(1);
    await onWeb.call("POST /api/chat/messages", { id: randomUUID(), text: "second" });
    await expect.poll(() => cluster.sql("select distinct owner from sessions where owner is not null")).toHaveLength(2);
    slow.resolve("done");
    await expect.poll(async () => JSON.stringify(await onWeb.call("GET /api/chat"))).toContain("used up");
    expect(cluster.model.requests).toHaveLength(1);
  });

  it("are not left blocked by a worker that dies during a call", async () => {
    let calls = 0;
    const cluster = await startCluster((request) => (calls++ === 0 ? never() : echo(request)), {
      config: limited({ deployment: { daily_tokens: 10_000 } }),
    });
    const doomed = await cluster.start("worker");
    cluster.telegram.userSays(ALICE, "first");
    await expect.poll(() => cluster.sql("select * from usage_holds")).toHaveLength(1);
    await expect.poll(() => calls).toBe(1);
    await doomed.end("SIGKILL");
    await cluster.start("worker");
    expect(await cluster.ask(BOB, "second")).toBe("re: second");
    await cluster.shows(ALICE).toEqual(["re: first"]);
  });
});
