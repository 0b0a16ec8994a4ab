import { addOwnJob, changeOwnJob, listJobRuns, listOwnJobs } from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import { actOnJob, addJob } from "@picofleet/jobs";
import { API_ACCOUNT, chatKey, noSignals, type Signals } from "@picofleet/protocol";
import type { Transaction } from "@picofleet/store";
import { chatsIn, ownScope } from "@picofleet/store/console/own";
import { findJob, type Job, type JobChat, jobsOf, listRuns } from "@picofleet/store/jobs";
import { agentsOpenTo } from "./own-agents.ts";
import { type Context, type Route, route } from "./route.ts";
import { checkToolRule } from "./tool-rules.ts";

export function jobRoutes(): Route[] {
  return [
    route(listOwnJobs, (_, context) =>
      context.store.transaction(async (tx) => ({
        jobs: (await jobsOf(tx, { personId: context.caller.id })).map(shown),
        chats: (await ownChats(tx, context)).map((chat) => ({ ...chat, account: chat.route.account })),
      })),
    ),

    route(addOwnJob, ({ chat: id, action, text, zone: tz, ...when }, context) =>
      changing(context, async (tx, signals) => {
        checkToolRule(context, "cron");
        const chat = (await ownChats(tx, context)).find((each) => each.id === id);
        if (!chat) throw new ApiError(404, "There is no such chat of yours. GET /api/jobs lists them.");
        const { config, caller } = context;
        const asker = { ...chat, config, now: Date.now(), person: { id: caller.id, role: caller.role } };
        const { job, apply } = await addJob(tx, asker, { ...when, tz, [action]: text });
        await apply?.(tx, signals);
        return shown(job);
      }),
    ),

    route(listJobRuns, ({ id }, context) =>
      context.store.transaction(async (tx) => ({ runs: await listRuns(tx, (await ownJob(tx, id, context)).id) })),
    ),

    route(changeOwnJob, ({ id, change }, context) =>
      changing(context, async (tx, signals) => {
        const job = await ownJob(tx, id, context);
        if (change === "run" || change === "resume") checkToolRule(context, "cron");
        const { apply } = await actOnJob(tx, { config: context.config, now: Date.now() }, change, job);
        await apply?.(tx, signals);
        return {};
      }),
    ),
  ];
}

function shown(job: Job): Job & { account: string; inGroup: boolean } {
  return { ...job, account: job.route.account, inGroup: job.route.chat.kind === "group" };
}

async function changing<Result>(
  { store, publish }: Context,
  work: (tx: Transaction, signals: Signals) => Promise<Result>,
): Promise<Result> {
  const signals = noSignals();
  const result = await store.transaction((tx) => work(tx, signals));
  publish(signals);
  return result;
}

async function ownJob(tx: Transaction, id: string, { caller }: Context): Promise<Job> {
  const job = await findJob(tx, id);
  if (job?.personId !== caller.id) throw new ApiError(404, "You have no such job.");
  return job;
}

/** Only a message tells how to speak in a chat, and the API cannot be spoken to. */
async function ownChats(tx: Transaction, { config, caller }: Context): Promise<(JobChat & { id: string })[]> {
  const chats = [];
  for (const agent of await agentsOpenTo(tx, config, caller)) {
    const scope = await ownScope(tx, agent, caller.id);
    if (!scope) continue;
    const whole = (await chatsIn(tx, scope.id)).filter(
      ({ route }) => route.account !== API_ACCOUNT && !route.chat.thread,
    );
    for (const [first] of Map.groupBy(whole, ({ route }) => chatKey(route.account, route.chat)).values()) {
      if (first) chats.push({ ...first, agent, scopeId: scope.id });
    }
  }
  return chats;
}
