import { startFakeModel } from "@picofleet/testkit/fake-model";
import { describe, expect, it } from "vitest";
import { ALICE, BOB, echo, lastSaid, never, shell, startCluster, startEdge } from "./deployment.ts";

const agent = (defaults) => ({ config: { agents: { defaults } } });
const roles = ({ messages }) => messages.map(({ role }) => role);
const WAITS_FOR_GO = "run touch started; flock lock sh -c 'until [ -e go ]; do sleep 0.02; done'; echo finished";

/** A turn whose second model call waits, after one tool round. */
async function startHeldTurn(options?) {
  const held = Promise.withResolvers();
  const edge = await startEdge(async (request) => {
    const round = request.messages.filter(({ role }) => role === "tool").length;
    if (round === 1) await held.promise;
    return round < 2 ? { calls: [{ name: "list_dir", arguments: {} }] } : echo(request);
  }, options);
  edge.telegram.userSays(ALICE, "look around");
  await expect.poll(() => edge.model.requests).toHaveLength(2);
  edge.telegram.userSays(ALICE, "in French");
  await expect.poll(() => edge.telegram.unconfirmed()).toBe(0);
  held.resolve(null);
  await edge.settled();
  return edge;
}

describe("a message in mid-turn", () => {
  it("steers the next step", async () => {
    const edge = await startHeldTurn();
    expect(roles(edge.model.requests[2])).toEqual(["user", "assistant", "tool", "assistant", "tool", "user"]);
    expect(edge.telegram.shown(ALICE)).toEqual(["re: in French"]);
  });

  it("waits for a turn of its own if the agent queues", async () => {
    const edge = await startHeldTurn(agent({ mid_turn: "queue" }));
    expect(edge.telegram.shown(ALICE)).toEqual(["re: look around", "re: in French"]);
  });

  it("ends the running command and is answered at once if the agent interrupts", async () => {
    const edge = await startEdge(shell, agent({ mid_turn: "interrupt" }));
    edge.telegram.userSays(ALICE, WAITS_FOR_GO);
    await expect.poll(() => edge.scopeFiles("started")).toHaveLength(1);
    expect(await edge.ask(ALICE, "run flock -w 10 lock echo free")).toBe("output: free");
    expect(edge.model.requests[1].messages[2].text).toContain("outcome unknown");
    expect(edge.model.refused).toEqual([]);
  });

  it("makes one turn of a burst", async () => {
    const edge = await startEdge((request) => (lastSaid(request) === "three" ? "one answer" : never()));
    edge.telegram.userSays(ALICE, "one");
    await expect.poll(() => edge.model.requests, { interval: 5 }).toHaveLength(1);
    edge.telegram.userSays(ALICE, "two");
    expect(await edge.ask(ALICE, "three")).toBe("one answer");
    await edge.settled();
    expect(edge.model.requests[0].disconnected).toBe(true);
    expect(roles(edge.model.requests.at(-1))).toEqual(["user", "user", "user"]);
    expect(edge.telegram.shown(ALICE)).toHaveLength(1);
  });
});

describe("a turn that goes on and on", () => {
  const wantsWords = ({ body }) => body.tool_choice === "none";

  it("ends in the model's own summary at the step limit, and can be continued", async () => {
    let serial = 0;
    const edge = await startEdge(
      (request) =>
        wantsWords(request) ? "I got this far." : { calls: [{ name: "list_dir", arguments: { n: serial++ } }] },
      agent({ max_steps: 3 }),
    );
    expect(await edge.ask(ALICE, "loop")).toBe("I got this far.");
    expect(edge.model.requests.map(wantsWords)).toEqual([false, false, false, true]);
    await edge.ask(ALICE, "continue");
    expect(serial).toBe(6);
    expect(edge.model.refused).toEqual([]);
  });

  it("runs an identical call three times, and ends even if the model will only call", async () => {
    const edge = await startEdge(() => ({
      calls: [{ name: "exec", arguments: { command: "echo x >> count" }, id: "same" }],
    }));
    expect(await edge.ask(ALICE, "loop")).toContain("paused after 5 steps");
    expect(edge.scopeFiles("count")).toEqual(["x\nx\nx\n"]);
    expect(edge.model.refused).toEqual([]);
  });

  it("is stopped on whichever replica runs it", async () => {
    const cluster = await startCluster((request) => (lastSaid(request) === "think" ? never() : shell(request)));
    await Promise.all([cluster.start("worker"), cluster.start("worker"), cluster.start("router")]);
    cluster.telegram.userSays(ALICE, WAITS_FOR_GO);
    cluster.telegram.userSays(BOB, "think");
    await expect.poll(() => cluster.scopeFiles("started")).toHaveLength(1);
    await expect.poll(() => cluster.model.requests).toHaveLength(2);
    for (const person of [ALICE, BOB]) expect(await cluster.ask(person, "/stop")).toBe("Stopped.");
    await expect.poll(() => cluster.model.requests.some(({ disconnected }) => disconnected)).toBe(true);
    expect(await cluster.ask(ALICE, "run flock -w 10 lock echo free")).toBe("output: free");
  });
});

describe("commands", () => {
  it("chooses a model for one chat, which lasts over a restart", async () => {
    const [main, other] = await Promise.all(["main", "other"].map((name) => startFakeModel(() => `from ${name}`)));
    const model_list = [
      { model_name: "main", model: "openai/test", api_base: main.url },
      { model_name: "Claude", model: "anthropic/test", api_base: other.url },
      { model_name: "small", model: "openai/maker/mini", api_base: other.url },
    ];
    const edge = await startEdge(echo, { config: { model_list } });
    expect(await edge.ask(ALICE, "/model")).toMatch(/main.*in use.*Claude/s);
    expect(await edge.ask(ALICE, "/model gpt")).toContain("no model of that name");
    expect(await edge.ask(ALICE, "/model test")).toContain("no model of that name");
    expect(await edge.ask(ALICE, "/model Mini")).toContain("now uses small");
    expect(await edge.ask(ALICE, "/model claude ")).toContain("now uses");
    await edge.settled();
    await edge.restart("SIGTERM");
    expect([await edge.ask(ALICE, "hi"), await edge.ask(BOB, "hi")]).toEqual(["from other", "from main"]);
    expect(await edge.ask(ALICE, "/status")).toContain("anthropic/test");
    await edge.ask(ALICE, "/model default");
    expect(await edge.ask(ALICE, "hi")).toBe("from main");
  });

  it("retries an answer or a failure without running a command again", async () => {
    const answers = [{ status: 400 }, "first", "second"];
    const edge = await startEdge((request) => (request.messages.length === 1 ? shell(request) : answers.shift()));
    expect(await edge.ask(ALICE, "/retry")).toBe("There is nothing to retry.");
    expect(await edge.ask(ALICE, "run echo x >> count")).toContain("could not answer");
    expect([await edge.ask(ALICE, "/retry"), await edge.ask(ALICE, "/retry")]).toEqual(["first", "second"]);
    expect(new Set(edge.model.requests.slice(1).map(({ raw }) => raw)).size).toBe(1);
    expect(edge.scopeFiles("count")).toEqual(["x\n"]);
  });

  it("works in the terminal too", async () => {
    const edge = await startEdge(() => "an answer");
    const say = async (text) => (await edge.cli("agent", "-m", text)).stdout.trim();
    expect([await say("hi"), await say("/retry")]).toEqual(["an answer", "an answer"]);
    expect(await say("/compact")).toContain("condensed");
    expect(await say("/model")).toContain("in use");
  });
});

describe("tool progress", () => {
  it.each([
    ["details", "Running exec: sleep 2; echo '<b>' …"],
    ["names", "Running exec …"],
    [undefined, undefined],
  ])("set to %s shows %s until the answer replaces it", async (tool_progress, progress) => {
    const script = (request) => (request.messages.length === 1 ? shell(request) : "done");
    const edge = await startEdge(script, { account: { tool_progress } });
    expect(await edge.ask(ALICE, "run sleep 2; echo `<b>`")).toBe(progress ?? "done");
    await edge.shows(ALICE).toEqual(["done"]);
  });

  it("is not left standing by a turn that is stopped", async () => {
    const edge = await startEdge(shell, { account: { tool_progress: "names" } });
    await edge.ask(ALICE, "run sleep 100");
    await expect.poll(() => edge.sql("select 1 from sessions where preview_id is not null")).toHaveLength(1);
    edge.telegram.userSays(ALICE, "/stop");
    await edge.shows(ALICE).toEqual(["(stopped)", "Stopped."]);
  });
});
