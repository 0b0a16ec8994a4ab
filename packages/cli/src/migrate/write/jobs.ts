import { clip, isListed, type JobDefinition, Refusal, type Schedule } from "@picofleet/protocol";
import { describeSchedule, formatDuration, formatLocal, nextRun, readSchedule, zoneNamed } from "@picofleet/schedule";
import { findIdentity } from "@picofleet/store";
import { chatSessionKey, freeJobId, insertJob } from "@picofleet/store/jobs";
import { asPlainText } from "../../cron/refusals.ts";
import type { OldJob } from "../plan.ts";
import { type Chats, type Destination, describeChat } from "./chats.ts";
import { keyOf, type Settled, type Step } from "./step.ts";

const MAX_TEXT_LENGTH = 16_000;
const MAX_NAME_LENGTH = 60;
const LONGEST_MS = 3660 * 86_400_000;

export async function planJobs(move: Settled, chats: Chats): Promise<Step[]> {
  const steps: Step[] = [];
  for (const old of move.plan.jobs) {
    const key = keyOf("job", old.id);
    const item = { area: "job", what: clip(old.name, MAX_NAME_LENGTH) } as const;
    try {
      steps.push(
        move.ledger.has(key) ? { ...item, status: "earlier" } : { ...item, ...(await planJob(move, chats, old, key)) },
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      steps.push({ ...item, status: "left", note: asPlainText(error.message) });
    }
  }
  return steps;
}

async function planJob(move: Settled, chats: Chats, old: OldJob, key: string): Promise<Omit<Step, "area" | "what">> {
  const { agent, action, text, place } = old;
  if (!move.hasAgent(agent)) throw new Refusal(`There is no agent ${agent}.`);
  if (text.length > MAX_TEXT_LENGTH) throw new Refusal(`Its text is over ${MAX_TEXT_LENGTH} characters.`);
  if (place.type === "shared" && !chats.isOwnerAlone) {
    throw new Refusal('It reported to whoever had written last. Add it with "picofleet cron add --person".');
  }
  // One that reported nowhere waits in the terminal, where nobody else can get its results.
  const destination = place.type === "nowhere" ? chats.terminal("default") : chats.locate(place);
  if (typeof destination === "string") throw new Refusal(destination);
  const zone = zoneNamed(old.zone);
  const schedule = scheduleOf(old, zone, move.config.scheduler.min_interval_seconds * 1000);
  const isPast = nextRun(schedule, zone, Date.now()) === undefined;
  if (isPast && old.hasRun) throw new Refusal("It has had its one run.");
  const reason = [
    !old.enabled && "it was disabled",
    isPast && "its time has passed, so resuming it runs it at once",
    place.type === "nowhere" && "it reported to no chat",
    !(await isAdmitted(move, destination)) && "its person has yet to be let in",
  ].find(Boolean);
  const { route } = destination;
  // Anybody in a group could have made it, so it does not get the owner's rights.
  const ceiling = route.chat.kind === "group" ? "member" : undefined;
  const definition: JobDefinition = { agent, route, action, text, schedule, zone, quiet: false, ceiling };
  const when = schedule.type === "once" ? formatLocal(schedule.at, zone) : asPlainText(describeSchedule(schedule));
  const notes = [
    `To ${describeChat(destination)}: ${when}${schedule.type === "cron" ? ` in ${zone}` : ""}.`,
    reason && `Paused, since ${reason}.`,
    action === "command" && "Its command now runs in the sandbox.",
  ];
  return {
    status: "new",
    note: notes.filter(Boolean).join(" "),
    write: (store) =>
      store.transaction(async (tx) => {
        if (!(await move.ledger.mark(tx, key))) return;
        const { session, person } = await chats.open(tx, agent, destination);
        // From now on, so that no run is made up for.
        const now = Date.now();
        const nextAt = (!reason && nextRun(schedule, zone, now)) || null;
        await insertJob(tx, {
          ...definition,
          ...{ id: await freeJobId(tx), personId: person.personId, scopeId: session.scopeId, slot: null },
          ...{ chat: await chatSessionKey(tx, session.scopeId, route), createdAt: now, plannedAt: now },
          ...{ state: nextAt ? "active" : "paused", nextAt, reason: reason || null, failures: 0, lastResult: null },
        });
      }),
  };
}

function scheduleOf({ when }: OldJob, zone: string, shortestMs: number): Schedule {
  const now = Date.now();
  if ("at" in when) return { type: "once", at: when.at };
  if ("cron" in when) return readSchedule({ cron: when.cron }, { zone, now, shortestMs });
  if (when.everyMs > LONGEST_MS) throw new Refusal("Its interval is over 10 years.");
  if (when.everyMs >= shortestMs) return { type: "interval", everyMs: when.everyMs, from: when.from ?? now };
  throw new Refusal(
    `It runs more often than scheduler.min_interval_seconds allows, which is ${formatDuration(shortestMs)}.`,
  );
}

async function isAdmitted({ config, store }: Settled, { route, senderId, isOwners }: Destination): Promise<boolean> {
  if (senderId === undefined || isOwners) return true;
  const known = await store.transaction((tx) => findIdentity(tx, route.account, senderId));
  const sender = { id: senderId, username: known?.username ?? undefined };
  return Boolean(known?.pairedAt) || isListed(config.channels[route.account]?.allow_from ?? [], sender);
}
