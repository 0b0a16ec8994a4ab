import { getOverview, getServices } from "@picofleet/api";
import { waitAtMost } from "@picofleet/protocol";
import { countOutbox, EVERYBODY, loadCooldowns, measureSessions, readTotals, readUnsummed } from "@picofleet/store";
import { activitySince, countRequests, measureDueJobs, spendersOn } from "@picofleet/store/console/overview";
import { type Roll, takeRoll } from "./overview-roll.ts";
import { type Route, route } from "./route.ts";

/** A roll is taken again once it is this old, and is no longer shown once it is that old. */
const FRESH_MS = 1000;
const STALE_MS = 8000;
/** Enough for a gateway, which has nobody to call. */
const ROLL_WAIT_MS = 30;
/** Every zone's midnight falls on one. */
const QUARTER_HOUR_MS = 900_000;

export function overviewRoutes(): Route[] {
  let last: Roll | undefined;
  let taking: Promise<void> | undefined;
  const within = (ms: number): Roll | undefined =>
    last && Math.abs(Date.now() - last.takenAt) < ms ? last : undefined;

  return [
    route(getOverview, async (_, { store, config }) => {
      const timeZone = config.budgets.time_zone;
      const dayOf = (await import("@picofleet/usage")).calendarOf(timeZone);
      const now = Date.now();
      const day = dayOf(now);
      let midnight = now - (now % QUARTER_HOUR_MS);
      while (dayOf(midnight - 1) === day) midnight -= QUARTER_HOUR_MS;

      return store.transaction(async (tx) => {
        const [sessions, outbox] = [await measureSessions(tx), await countOutbox(tx)];
        const unsummed = (await readUnsummed(tx)).filter((calls) => calls.day === day);
        const spent = [...(await readTotals(tx, EVERYBODY, day)).filter(({ period }) => period === day), ...unsummed];
        return {
          attention: { deadLetters: outbox.dead, ...(await countRequests(tx)) },
          queues: {
            turns: sessions.waiting,
            outbox: { depth: outbox.waiting, ageMs: outbox.ageMs },
            jobs: await measureDueJobs(tx, now),
          },
          turnsUnderWay: sessions.runnable,
          cooling: (await loadCooldowns(tx)).flatMap(({ cooldown: { model, cause, until, witness } }) =>
            model && until > 0 && !witness ? { model, cause, until: Math.round(now + until) } : [],
          ),
          today: {
            timeZone,
            ...(await activitySince(tx, midnight)),
            people: new Set([...(await spendersOn(tx, day)), ...unsummed].map(({ personId }) => personId)).size,
            tokens: spent.reduce((sum, { tokens }) => sum + tokens, 0),
            microdollars: spent.reduce((sum, { microdollars }) => sum + microdollars, 0),
          },
        };
      });
    }),

    route(getServices, async (_, { live, log }) => {
      if (within(FRESH_MS)) return { roll: last };
      taking ??= takeRoll(live())
        .then((roll) => {
          last = roll;
        })
        .catch((err: unknown) => log.warn({ err }, "Cannot take a roll call"))
        .finally(() => {
          taking = undefined;
        });
      await waitAtMost(ROLL_WAIT_MS, taking);
      return { roll: within(STALE_MS) };
    }),
  ];
}
