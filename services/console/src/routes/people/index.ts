import {
  getPerson,
  listPeople,
  removePerson,
  restorePerson,
  setPersonBudget,
  setPersonRole,
  unlinkPersonIdentity,
  unpairIdentity,
} from "@picofleet/api";
import { ApiError, type OutputOf } from "@picofleet/api/calls";
import { CONSOLE_ACCOUNTS } from "@picofleet/protocol";
import { listIdentities, ownBudgetOf, readTotals, sumUsage, type Transaction, unpairPerson } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { pageOfPeople, removeAccess, restoreAccess, saveBudget, saveRole } from "@picofleet/store/console/people";
import { asLimit, calendarOf, configuredCaps } from "@picofleet/usage";
import { checkRole, type Route, route } from "../route.ts";
import { describePerson, standsAlone } from "./describe.ts";
import { changing, keepAnOwner, personToChange, personWithId } from "./guards.ts";
import { pairingRoutes } from "./pairings.ts";
import { roleRoutes } from "./roles.ts";
import { unlink } from "./unlink.ts";

type Detail = OutputOf<"GET /api/people/:id">;

async function usedBy(tx: Transaction, id: string, day: number): Promise<Detail["used"]> {
  await sumUsage(tx);
  const totals = await readTotals(tx, id, day);
  const sum = (isToday: boolean, unit: "tokens" | "microdollars"): number =>
    totals.reduce((all, total) => all + ((total.period === day) === isToday ? total[unit] : 0), 0);
  return {
    daily_usd: sum(true, "microdollars") / 1e6,
    monthly_usd: sum(false, "microdollars") / 1e6,
    daily_tokens: sum(true, "tokens"),
    monthly_tokens: sum(false, "tokens"),
  };
}

export function peopleRoutes(): Route[] {
  return [
    route(listPeople, ({ cursor, search, role, limit }, { store, config }) =>
      store.transaction(async (tx) => {
        const found = await pageOfPeople(tx, { after: cursor, search: search?.trim(), role, limit: limit + 1 });
        const items = [];
        for (const person of found.slice(0, limit)) items.push(await describePerson(tx, config, person));
        return { items, next: found.length > limit ? items.at(-1)?.id : undefined };
      }),
    ),

    route(getPerson, ({ id }, { store, config }) =>
      store.transaction(async (tx) => {
        const person = await personWithId(tx, id);
        return {
          ...(await describePerson(tx, config, person)),
          budget: ((await ownBudgetOf(tx, id)) ?? {}) as Detail["budget"],
          configured: asLimit(await configuredCaps(tx, config.budgets, person)),
          used: await usedBy(tx, id, calendarOf(config.budgets.time_zone)(Date.now())),
        };
      }),
    ),

    route(setPersonRole, ({ id, role }, context) =>
      changing(context, async (change) => {
        const { tx, caller } = change;
        checkRole(role, caller);
        const person = await personToChange(change, id);
        if (role !== "owner") await keepAnOwner(change, person);
        await saveRole(tx, id, role);
        if (role !== person.role)
          await audit(tx, caller.id, { action: "person.role", subjectId: id, detail: { role, was: person.role } });
      }),
    ),

    route(setPersonBudget, ({ id, budget }, context) =>
      changing(context, async (change) => {
        const { tx, caller } = change;
        await personToChange(change, id);
        if (id === caller.id && caller.role !== "owner")
          throw new ApiError(403, "An admin cannot change their own budget. Ask an owner or another admin.");
        await saveBudget(tx, id, budget);
        await audit(tx, caller.id, { action: "person.budget", subjectId: id, detail: budget });
      }),
    ),

    route(removePerson, ({ id }, context) =>
      changing(context, async (change) => {
        const { tx, caller, signals } = change;
        const person = await personToChange(change, id);
        await keepAnOwner(change, person);
        if (person.removedAt !== null) return;
        await removeAccess(tx, id, signals);
        await audit(tx, caller.id, { action: "person.remove", subjectId: id });
      }),
    ),

    route(restorePerson, ({ id }, context) =>
      changing(context, async (change) => {
        if ((await personToChange(change, id)).removedAt === null) return;
        await restoreAccess(change.tx, id);
        await audit(change.tx, change.caller.id, { action: "person.restore", subjectId: id });
      }),
    ),

    route(unpairIdentity, ({ id, account }, context) =>
      changing(context, async (change) => {
        const { tx, config, caller } = change;
        const person = await personToChange(change, id);
        const identities = await listIdentities(tx, id);
        const paired = identities.find((each) => each.account === account.toLowerCase() && each.pairedAt !== null);
        if (!paired || CONSOLE_ACCOUNTS.includes(paired.account))
          throw new ApiError(404, `They are not paired on "${account}". "picofleet people remove" ends any access.`);
        // Unpairing takes the role away, which their other identities must keep.
        if (identities.some((each) => each !== paired && standsAlone(each, config))) await unlink(change, id, account);
        else await keepAnOwner(change, person);
        await unpairPerson(tx, paired.account, paired.senderId);
        await audit(tx, caller.id, { action: "pairing.revoke", subjectId: id, detail: { account: paired.account } });
      }),
    ),

    route(unlinkPersonIdentity, ({ id, account }, context) =>
      changing(context, async (change) => {
        await personToChange(change, id);
        await unlink(change, id, account);
      }),
    ),

    ...pairingRoutes(),
    ...roleRoutes(),
  ];
}
