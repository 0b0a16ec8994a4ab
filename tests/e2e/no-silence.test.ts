import { describe, expect, it } from "vitest";
import { ALICE, BOB, echo, lastSaid, MODEL_KEY, startCluster, startEdge } from "./deployment.ts";

describe("no silence", () => {
  it("leaves a message with the platform until a router has stored it", async () => {
    const cluster = await startCluster(echo, {}, ["dispatcher", "channel-telegram", "worker"]);
    const channel = cluster.services["channel-telegram"];
    cluster.telegram.userSays(ALICE, "hello");
    await expect.poll(() => channel.output.stderr).toContain("No router has stored");
    expect(cluster.telegram.unconfirmed()).toBe(1);

    await cluster.start("router");
    await cluster.settled();
    expect(cluster.telegram.shown(ALICE)).toEqual(["re: hello"]);
  });

  it("keeps a finished reply through a restart, and does not ask the model again", async () => {
    const edge = await startEdge(echo);
    const reopen = edge.telegram.fail("sendMessage", { type: "error", code: 502 }, Infinity);
    edge.telegram.userSays(ALICE, "hello");
    await expect.poll(() => edge.telegram.callsTo("sendMessage").length).toBeGreaterThan(1);
    await edge.gateway.end("SIGKILL");
    reopen();
    await edge.restart();
    await edge.settled();
    expect(edge.telegram.shown(ALICE)).toEqual(["re: hello"]);
    expect(edge.model.requests).toHaveLength(1);
  });

  it("delivers a waiting reply after a restart with the clock set back", async () => {
    const edge = await startEdge(echo);
    const reopen = edge.telegram.fail("sendMessage", { type: "error", code: 502 }, Infinity);
    edge.telegram.userSays(ALICE, "hello");
    await expect.poll(() => edge.sql("select 1 from outbox where failures > 0")).toHaveLength(1);
    await edge.gateway.end("SIGTERM");
    edge.sql("update outbox set due_at = due_at + 3600000");
    reopen();
    await edge.restart();
    await edge.shows(ALICE).toEqual(["re: hello"]);
  });

  it("apologises for a message that it cannot store, and goes on to the next", async () => {
    const edge = await startEdge(echo);
    edge.sql(
      "create trigger refuse before insert on inbox when new.item like '%odd%' begin select raise(abort, 'no'); end",
    );
    expect(await edge.ask(ALICE, "an odd one")).toContain("could not take that message");
    expect(await edge.ask(ALICE, "next")).toBe("re: next");
  });

  it("says so when a fault of its own recurs before a turn, in it or after it, and frees the chat", async () => {
    const edge = await startEdge(echo);
    const refuse = (entries: string) =>
      edge.sql(
        `create trigger fault before insert on session_log when ${entries} begin select raise(abort, 'no'); end`,
      );

    refuse("true");
    expect(await edge.ask(ALICE, "kept")).toMatch(/could not start.*kept your message/);
    await edge.cli("cron", "add", "--person", `telegram:${ALICE}`, "--at", "0.1s", "--prompt", "report");
    await edge.shows(ALICE).toContainEqual(expect.stringMatching(/Job .*could not start/s));
    await edge.settled();
    expect(edge.sql("select 1 from sessions")).toHaveLength(1);
    edge.sql("drop trigger fault");
    expect(await edge.ask(ALICE, "and now?")).toBe("re: and now?");
    expect(edge.model.requests.map(({ raw }) => raw.includes("\\nkept"))).toEqual([true]);

    refuse("new.entry ->> 'type' = 'assistant'");
    expect(await edge.ask(ALICE, "doomed")).toContain("crashed me 3 times");
    edge.sql("drop trigger fault");

    edge.sql(`create trigger fault after insert on outbox when new.reply like '%re: odd%' begin
      update outbox set reply = json_set(reply, '$.route.abilities.markup', 'unknown') where id = new.id; end`);
    edge.telegram.userSays(ALICE, "odd");
    await expect.poll(() => edge.gateway.output.stderr).toMatch(/dead letter.*cannot be rendered/);
    expect(await edge.ask(ALICE, "are you there?")).toBe("re: are you there?");
  });

  it("says so when an answer has nothing visible in it", async () => {
    const edge = await startEdge(() => "\u200b");
    expect(await edge.ask(ALICE, "hello")).toContain("no visible text");
  });

  it("says in the chat why the model failed, keeps the message, and logs no key", async () => {
    let broken = true;
    const edge = await startEdge((request) =>
      broken ? { status: 401, message: `Bad key ${MODEL_KEY}` } : echo(request),
    );
    expect(await edge.ask(ALICE, "first")).toMatch(/could not answer.*API key/);
    broken = false;
    expect(await edge.ask(ALICE, "again")).toBe("re: again");
    const { raw, messages } = edge.model.requests[1];
    expect(raw).toContain("first");
    expect(messages.filter(({ role }) => role === "assistant")).toEqual([]);
    expect(edge.gateway.output.stderr).toContain("The model call failed");
    expect(edge.gateway.output.stderr).not.toContain(MODEL_KEY);
  });

  it("retries a model that is briefly overloaded or says nothing", async () => {
    const answers = [{ status: 503 }, { text: "" }, "at last"];
    const edge = await startEdge(() => answers.shift() ?? "too many calls");
    expect(await edge.ask(ALICE, "hello")).toBe("at last");
  });

  it("makes a dead letter of a reply that the chat refuses, and tells the operator and the next turn", async () => {
    const edge = await startEdge(echo);
    edge.telegram.fail("sendMessage", {
      type: "error",
      code: 403,
      description: "Forbidden: bot was blocked by the user",
    });
    edge.telegram.userSays(ALICE, "lost");
    await expect.poll(() => edge.gateway.output.stderr).toContain("dead letter");
    expect((await edge.cli("outbox", "--text")).stdout).toMatch(/dead .*blocked by the user.*re: lost/);
    expect((await edge.cli("status")).stdout).toMatch(/Dead letters +1/);

    expect(await edge.ask(ALICE, "next")).toBe("re: next");
    expect(edge.model.requests[1].raw).toContain("could not be delivered");
    expect(edge.telegram.callsTo("sendMessage")).toHaveLength(2);
  });

  it("sends a dead letter again from its first unsent chunk, or drops it", async () => {
    const paragraphs = ["a", "b"].map((letter) => letter.repeat(4000));
    const edge = await startEdge((request) => (lastSaid(request) === "long" ? paragraphs.join("\n\n") : echo(request)));
    const reopen = edge.telegram.fail(
      "sendMessage",
      { type: "error", code: 403, description: "Forbidden: bot was blocked by the user" },
      Infinity,
    );
    edge.telegram.userSays(ALICE, "long");
    await edge.settled();
    edge.telegram.userSays(BOB, "unwanted");
    await edge.settled();
    edge.sql("update outbox set next_chunk = 1 where id = 1");
    reopen();

    expect(await edge.cli("outbox", "retry")).toMatchObject({ code: 2, stderr: expect.stringContaining("--all") });
    expect(await edge.cli("outbox", "drop", "2", "7")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("7 is no dead letter"),
    });
    expect((await edge.cli("outbox", "drop", "2")).stdout).toBe("1 dead letter removed.\n");
    expect((await edge.cli("outbox", "retry", "--all")).stdout).toContain("1 dead letter back in line");
    await edge.settled();
    expect([edge.telegram.shown(ALICE), edge.telegram.shown(BOB)]).toEqual([[paragraphs[1]], []]);
    expect((await edge.cli("outbox")).stdout).toBe("Every reply has been delivered.\n");
  });

  it("limits a flood with one notice, records the rest, and goes on serving others", async () => {
    const edge = await startEdge(echo, { config: { limits: { messages_per_minute: 3 } } });
    for (let n = 1; n <= 30; n++) edge.telegram.userSays(ALICE, `flood ${n}`);
    expect(await edge.ask(BOB, "hi")).toBe("re: hi");
    await edge.settled();
    expect(edge.telegram.shown(ALICE).filter((text) => text.includes("over 3 messages"))).toHaveLength(1);
    expect(edge.model.requests.map(lastSaid).sort().at(-2)).toBe("flood 3");
    expect(edge.sql("select 1 from seen where silence = 'rate-limited'")).toHaveLength(27);
  });
});
