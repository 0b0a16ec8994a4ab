// A turn is planned before it is sent. Its message carries a number, by which the fake model finds the plan.
import assert from "node:assert/strict";
import { pause } from "@picofleet/protocol";
import type { FakeAnswer, FakeRequest } from "@picofleet/testkit/fake-model";
import { prose, rareWord } from "./inputs.ts";

/** What ends every answer, so that a preview is not taken for one. */
export const END = "END";
const NUMBER = /N(\d+)N/;

export interface Plan {
  says?: string;
  reply?: string;
  call?: { name: string; arguments: object };
  /** What the call's result has to contain. */
  gives?: string;
  /** Runs before the model answers. It may wait, or throw if the request is wrong. */
  onRequest?(request: FakeRequest): unknown;
  /** The reply is streamed with this pause before each word. */
  wordMs?: number;
}

/** Sends a message by some interface, and gives the whole answer. */
export type Ask = (text: string) => Promise<string>;

const plans = new Map<string, Plan & { problem?: unknown }>();
let planned = 0;

/** Running what this gives takes the turn, and throws unless each part of it was right. */
export function turn(ask: Ask, given: Plan = {}, compared: (text: string) => unknown = (text) => text) {
  const number = String(++planned);
  const { says = prose(40), reply = `${prose(40)} ` } = given;
  const plan = { ...given, says: `N${number}N ${says}`, reply: reply + END, problem: undefined };
  return async () => {
    plans.set(number, plan);
    const answer = await ask(plan.says).finally(() => plans.delete(number));
    if (plan.problem) throw plan.problem;
    assert.deepEqual(compared(answer), compared(plan.reply));
  };
}

export const calling = (name: string, args: object, gives: string): Plan => ({
  call: { name, arguments: args },
  gives,
});

/** The output is not in the command, so only running it gives that. */
export function shellCall(): Plan {
  const text = rareWord();
  return calling("exec", { command: `printf %s-%s ${text} ${text}` }, `${text}-${text}`);
}

export async function followPlan(request: FakeRequest): Promise<FakeAnswer> {
  const { messages } = request;
  const at = messages.findLastIndex(
    ({ role, text }) => role === "user" && !text.startsWith("[System note") && NUMBER.test(text),
  );
  const plan = plans.get(NUMBER.exec(messages[at]?.text)?.[1]);
  // `models test`, `doctor` and `onboard` ask for this call.
  if (request.tools.includes("ping") && !request.withoutCalls)
    return { calls: [{ name: "ping", arguments: { word: "hello" } }] };
  if (!plan) return `This request was not planned. ${END}`;
  const result = messages.slice(at).find(({ role }) => role === "tool");
  if (plan.call && !result) return { calls: [plan.call] };
  try {
    assert(messages[at].text.includes(plan.says), "The model did not get the whole message");
    if (plan.call) assert(result.text.includes(plan.gives), `${plan.call.name} gave: ${result.text.slice(0, 500)}`);
    await plan.onRequest?.(request);
  } catch (error) {
    plan.problem = error;
  }
  return plan.wordMs ? slowly(plan.reply, plan.wordMs) : plan.reply;
}

async function* slowly(text: string, wordMs: number) {
  for (const word of text.split(/(?<= )/)) yield await pause(wordMs).then(() => word);
}
