import { ApiError } from "@picofleet/api/calls";
import { CONSOLE_ACCOUNTS } from "@picofleet/protocol";
import { listIdentities } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { endLoginsAfterUnlinking } from "@picofleet/store/console/login/logins";
import { lockPerson, unlinkIdentity } from "@picofleet/store/linking/people";
import { calendarOf } from "@picofleet/usage";
import { standsAlone } from "./describe.ts";
import type { Change } from "./guards.ts";

export async function unlink({ tx, config, caller, signals }: Change, personId: string, typed: string): Promise<void> {
  const account = typed.toLowerCase();
  const broughtRoles = await lockPerson(tx, personId);
  const identities = await listIdentities(tx, personId);
  const leaving = identities.find((each) => each.account === account && !CONSOLE_ACCOUNTS.includes(account));
  if (!leaving) throw new ApiError(404, `No chat account on "${account}" is linked.`);
  const staying = identities.filter((each) => each !== leaving && standsAlone(each, config));
  if (staying.length === 0) {
    throw new ApiError(409, "That is the only account that gives this person access, so it cannot be unlinked.");
  }

  // It may be in other hands by now, so it is at most a member. And a guest is no more than that for having been linked.
  const wasGuest = (each: { account: string }): boolean => (broughtRoles.get(each.account) ?? leaving.role) === "guest";
  const roles = {
    leaving: wasGuest(leaving) ? "guest" : "member",
    staying: staying.every(wasGuest) && leaving.role === "member" ? "guest" : leaving.role,
  } as const;
  await unlinkIdentity(tx, leaving, { day: calendarOf(config.budgets.time_zone)(Date.now()), roles }, signals);
  await endLoginsAfterUnlinking(tx, personId, account, caller.via === "browser" ? caller.loginId : undefined);
  await audit(tx, caller.id, { action: "identity.unlink", subjectId: personId, detail: { account } });
}
