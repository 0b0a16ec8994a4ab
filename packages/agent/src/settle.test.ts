import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { response as answer, call, result, user } from "./entries.test-support.ts";
import { openTurn } from "./open-turn.ts";
import { settle as settleBy } from "./settle.ts";
import { OUTCOME_UNKNOWN } from "./view.ts";

const settle = (log, step, inbox, rules = {}) =>
  settleBy(log, step, inbox, { mid_turn: "steer", session_ttl_hours: 0, ...rules });
const calling = (count: number) => answer("", Array(count).fill(call("c")));
const command = (name, id = name) => user("", { command: name, messageId: id });
const interrupt = { type: "interrupt" };
const stop = { type: "stop" };
const stopped = { type: "end", reason: "stopped" };
const reset = { type: "reset", messageId: "new" };

it("replies to every message of the turn, and begins the next with what came meanwhile", () => {
  expect(settle([user("a"), user("b")], answer("both"), [user("c")])).toEqual({
    append: [answer("both"), user("c")],
    taken: 1,
    replies: [{ markdown: "both", answers: ["a", "b"], endsTurn: true }],
    turnEnded: true,
    idle: false,
  });
});

it("sends the chat none of what the model says beside its calls", () => {
  expect(settle([user("a")], answer("Let me look.", [call("c")]), []).replies).toEqual([]);
});

it("lets nothing come between a call and its result", () => {
  const log = [user("a"), calling(2)];
  expect(settle(log, result(0), [user("b")])).toMatchObject({ append: [result(0)], taken: 0 });
  expect(settle([...log, result(0)], result(1), [user("b")])).toMatchObject({ append: [result(1), user("b")] });
});

it("withholds an answer that lost the race with a stop, but keeps a tool's result", () => {
  expect(settle([user("a")], answer("late"), [stop])).toMatchObject({ append: [stopped], replies: [], idle: true });
  expect(settle([user("a"), calling(2)], result(0), [stop]).append).toEqual([result(0), stopped]);
});

it("stops what came before a stop, and not what came after", () => {
  const { append, idle } = settle([user("a")], undefined, [user("b"), stop, user("c")]);
  expect({ append, idle }).toEqual({ append: [user("b"), stopped, user("c")], idle: false });
});

it("starts a new conversation only once the turn before it has ended", () => {
  expect(settle([user("a"), calling(1)], result(0), [reset, user("b")]).taken).toBe(0);
  expect(settle([user("a")], answer("done"), [reset, user("b")])).toMatchObject({
    append: [answer("done"), reset, user("b")],
    replies: [{ answers: ["a"] }, { answers: ["new"] }],
  });
});

it("starts no turn for a note", () => {
  expect(settle([], undefined, [{ type: "note", text: "fyi" }])).toMatchObject({ taken: 1, idle: true });
});

it("queues a message behind a turn that has begun to work, but not behind one that has not", () => {
  const queue = { mid_turn: "queue" };
  expect(settle([user("a"), calling(1)], result(0), [user("b")], queue).taken).toBe(0);
  expect(settle([user("a")], undefined, [user("b")], queue).taken).toBe(1);
});

it("closes the open calls at an interrupt, and goes on with both messages", () => {
  const { append, turnEnded } = settle([user("a"), calling(2)], undefined, [interrupt, user("b")]);
  expect(append).toMatchObject([
    { output: OUTCOME_UNKNOWN },
    { index: 1, output: expect.stringMatching(/^Not run/) },
    user("b"),
  ]);
  expect(turnEnded).toBe(false);
  expect(settle([user("a")], calling(1), [interrupt, user("b")]).append[1].output).toMatch(/^Not run/);
});

it("starts a new conversation after a long silence, only if that is set", () => {
  const log = [user("a"), answer("A")];
  const later = user("b", { sentAt: 3_600_001 });
  expect(settle(log, undefined, [later], { session_ttl_hours: 1 }).append).toEqual([{ type: "reset" }, later]);
  expect(settle(log, undefined, [later], { session_ttl_hours: 2 }).append).toEqual([later]);
  expect(settle(log, undefined, [later]).append).toEqual([later]);
});

it("answers a command that has nothing to work on, and logs nothing", () => {
  const compacted = [command("compact"), { type: "summary", text: "s", keeps: 0, facts: [], reply: "ok" }];
  for (const log of [[], [user("a"), answer("A"), reset], [user("a"), answer("A"), ...compacted]]) {
    expect(settle(log, undefined, [command("retry"), command("compact")])).toMatchObject({
      append: [],
      replies: [{ markdown: "There is nothing to retry." }, { markdown: "There is nothing to compact." }],
    });
  }
});

it("opens at a retry the attachments that the failed turn did not", () => {
  const attachments = ["photo", "voice"].map((kind) => ({ kind, handle: kind }));
  const log = [user("a", { attachments }), { type: "opened", text: "a photo" }, { type: "end", reason: "failed" }];
  const { append } = settle(log, undefined, [command("retry")]);
  expect(openTurn([...log, ...append]).unopened).toEqual([attachments[1]]);
});

it("under any arrivals, logs each message once, in order, and answers it once unless it was stopped", async () => {
  const arrivals = ["message", "message", "stop", "reset", "note", "compact", "retry"];
  const event = fc.constantFrom(...arrivals, "step", "step", "call", "call", "cut short");
  const mode = fc.constantFrom("steer", "queue", "interrupt");
  const property = fc.property(fc.array(event, { maxLength: 40, size: "max" }), mode, (events, mid_turn) => {
    const [log, inbox, sent, answered, mayBeStopped] = [[], [], [], [], new Set()];
    function commit(step) {
      const { append, taken, replies, idle } = settle(log, step, inbox, { mid_turn });
      log.push(...append);
      inbox.splice(0, taken);
      answered.push(...replies.flatMap(({ answers }) => answers));
      if (idle) expect(inbox).toEqual([]);
      // A worker takes no further step while either is left.
      expect(inbox.filter((item) => item === stop || item === interrupt)).toEqual([]);
    }
    function step(response) {
      const turn = openTurn(log);
      const compacted = { type: "summary", text: "s", keeps: 0, facts: [], reply: "ok" };
      commit(
        turn && (turn.pending ? result(turn.pending.index) : turn.latest.command === "compact" ? compacted : response),
      );
    }
    for (const [n, kind] of events.entries()) {
      const isFirst = inbox.every(({ type }) => type === "note");
      if (kind === "message" && mid_turn === "interrupt" && isFirst) inbox.push(interrupt);
      if (kind === "message") inbox.push(user(`m${n}`));
      if (kind === "compact" || kind === "retry") inbox.push(command(kind, `c${n}`));
      if (kind === "reset") inbox.push({ type: "reset", messageId: `c${n}` });
      if (["message", "compact", "retry", "reset"].includes(kind)) sent.push(inbox.at(-1).messageId);
      if (kind === "stop") for (const id of sent) mayBeStopped.add(id);
      if (kind === "stop") inbox.push(stop);
      if (kind === "note") inbox.push({ type: "note", text: "fyi" });
      if (kind === "step" || kind === "call") step(kind === "call" ? calling(2) : answer("ok"));
      if (kind === "cut short") commit(undefined);
    }
    for (let steps = 0; steps < 100 && (inbox.length > 0 || openTurn(log)); steps++) step(answer("ok"));

    const messages = log.filter(({ type, command }) => type === "user" && !command);
    expect(messages.map(({ messageId }) => messageId)).toEqual(sent.filter((id) => id.startsWith("m")));
    expect(answered).toEqual(sent.filter((id) => answered.includes(id) || !mayBeStopped.has(id)));
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

describe("a turn that waits for events", () => {
  const event = (key, more = {}) => user(`outcome of ${key}`, { event: { key, ...more } });
  const log = [user("a"), calling(2), { ...result(0), awaits: ["x"] }];
  const parked = [...log, { ...result(1), awaits: ["y"] }];

  it("is idle once its calls are done, until the last event has come", () => {
    expect(settle(log.slice(0, 2), log[2], []).idle).toBe(false);
    expect(settle(log, parked[3], [])).toMatchObject({ idle: true, turnEnded: false });
    expect(settle(parked, undefined, [event("y"), event("other")]).idle).toBe(true);
    expect(settle(parked, undefined, [event("y"), event("x")], { mid_turn: "queue" }).idle).toBe(false);
  });

  it("answers only what people wrote", () => {
    expect(settle([...parked, event("x"), event("y")], answer("done"), []).replies).toMatchObject([{ answers: ["a"] }]);
  });

  it.each([user("b"), reset, command("compact")])("goes on when $type $command comes", (item) => {
    for (const mid_turn of ["steer", "queue"]) expect(settle(parked, undefined, [item], { mid_turn }).idle).toBe(false);
  });

  it("makes an approved call next, even in a later turn", () => {
    const approved = { name: "exec", arguments: '{"command":"ls"}' };
    const earlier = [...parked, user("b"), answer("later")];
    const { append } = settle(earlier, undefined, [event("x", { approved }), user("c")]);
    expect(append).toMatchObject([{ event: { key: "x" } }, { approved: true, calls: [approved] }]);
    expect(openTurn([...earlier, ...append]).pending.call.id).not.toMatch(/^c?$/);
  });
});
