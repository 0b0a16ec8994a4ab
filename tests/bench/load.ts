// Many chats at once.
import { pause } from "@picofleet/protocol";
import type { Deployment } from "./deployment.ts";
import { range, sentence } from "./inputs.ts";
import { timed } from "./report.ts";
import { type Ask, type Plan, shellCall, turn } from "./turn.ts";

export const SLOW_MODEL: Plan = { onRequest: () => pause(2000) };

export const newChats = (deployment: Deployment, count: number) => range(count).map(() => deployment.newChat());

/** Each chat takes that many turns, one after another. Gives the time of each turn. */
export async function talk(chats: Ask[], turns: number, plan: (serial: number) => Plan = () => ({})) {
  const times: number[] = [];
  await Promise.all(
    chats.map(async (chat, index) => {
      for (const count of range(turns)) times.push(await timed(turn(chat, plan(index + count))));
    }),
  );
  return times;
}

/** One turn in each chat, 50 at a time. */
export async function greet(chats: Ask[]): Promise<void> {
  const waiting = chats.values();
  await Promise.all(
    range(50).map(async () => {
      for (const chat of waiting) await turn(chat)();
    }),
  );
}

/** A streamed answer of 240 words, and in every third turn a command before it. */
export function lifelike(serial: number, wordMs: number): Plan {
  return { says: sentence(40), reply: `${sentence(240)} `, wordMs, ...(serial % 3 === 0 && shellCall()) };
}
