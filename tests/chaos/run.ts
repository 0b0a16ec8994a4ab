// One chaos run, from an empty folder to a verdict.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@picofleet/protocol";
import { check, type Verdict, violationsIn } from "./checker.ts";
import type { FaultKind } from "./faults.ts";
import type { History } from "./history.ts";
import { isNotice, readPart } from "./marks.ts";
import { type Rig, type RigOptions, startRig } from "./rig.ts";
import { inflictAll } from "./schedule.ts";
import type { Wish } from "./script.ts";
import { until } from "./until.ts";
import { isWebChat } from "./web-chats.ts";

const MESSAGES_PER_CHAT = 50;
const FEWEST_CHATS = 40;
const CALM_PREVIEWS = 10;

export interface RunOptions extends Omit<RigOptions, "chats"> {
  /** The load goes on until there have been this many, and every fault has ended. */
  messages: number;
  perSecond: number;
  plan: FaultKind[];
  onStart?(history: History): void;
}

export interface Outcome {
  history: History;
  verdict: Verdict;
  /** Empty if the run passed. */
  failures: string[];
}

export async function runChaos(options: RunOptions): Promise<Outcome> {
  const { seed, messages, perSecond, plan } = options;
  const rig = await startRig({ ...options, chats: Math.max(FEWEST_CHATS, Math.ceil(messages / MESSAGES_PER_CHAT)) });
  const { history, problems } = rig;
  options.onStart?.(history);
  try {
    await rig.replicas.replenish();
    await rig.web.logIn([...rig.load.newest.keys()].filter(isWebChat));
    await askChats(rig, "quick");
    // Later, some fault is nearly always close enough to excuse a preview that is left behind.
    await askChats(rig, "slow", CALM_PREVIEWS);
    let faultsEnded = false;
    const enough = (): boolean => faultsEnded && (history.said.length >= messages || problems.length > 0);
    const loading = Promise.all([rig.load.keepUp(perSecond, enough), rig.jobs.keepUp(rig.telegram, enough)]);
    await inflictAll(rig, plan, seed, (messages / perSecond) * 1000);
    faultsEnded = true;
    await loading;
    // A chat's replies come in order, so nothing is outstanding after the first round. The second reads the
    // ledgers, and its requests tell of every failed turn and dead letter.
    await askChats(rig, "quick");
    await askChats(rig, "audit");
    await rig.jobs.finish(rig.telegram, rig.database);
  } catch (error) {
    rig.complain(messageOf(error));
  }
  writeFileSync(join(rig.logs, "history.json"), JSON.stringify(history));
  const verdict = check(history);
  const refused = rig.model.refused.map((reason) => `The model refused a request: ${reason}`);
  return { history, verdict, failures: [...problems, ...refused, ...violationsIn(verdict)] };
}

/** Resolves once each of the first `count` chats has an answer to its newest message. */
async function askChats({ load, history }: Rig, wish: Wish, count = load.newest.length): Promise<void> {
  const waiting = new Set(load.newest.keys().take(count));
  let read = history.writes.length;
  for (const chat of waiting) load.say(chat, wish);
  await until(`every chat to answer "${wish}"`, () => {
    for (const { chat, text } of history.writes.slice(read)) {
      const part = readPart(text);
      if (part?.whole && part.index === part.count && part.messages.includes(load.newest[chat])) waiting.delete(chat);
      // The message may have joined a turn that then failed.
      else if (isNotice(text) && waiting.has(chat)) load.say(chat, wish);
    }
    read = history.writes.length;
    return waiting.size === 0;
  });
}
