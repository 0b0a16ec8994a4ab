// A job has the rights that its creator has at the time, and no others.
import { agentSettings, allAgents, type Config, permissionFor } from "@picofleet/config";
import {
  isListed,
  type JobDefinition,
  OIDC_ACCOUNT,
  passesFilters,
  ROLES,
  type Role,
  type Speaker,
  TERMINAL_ACCOUNT,
  WEB_ACCOUNT,
} from "@picofleet/protocol";
import type { Transaction } from "@picofleet/store";
import { type Creator, findCreator, type KnownIdentity } from "@picofleet/store/jobs";
import { isAllowedByOidc, isConfirmed } from "./standing-oidc.ts";

export type Standing =
  { type: "allowed"; speaker: Speaker; zone: string } | { type: "barred"; why: string; mayTell: boolean };

export function leastTrusted(role: Role, ...others: (Role | undefined)[]): Role {
  return ROLES.findLast((each) => each === role || others.includes(each)) ?? role;
}

export async function zoneOf(tx: Transaction, config: Config, personId: string): Promise<string> {
  return (await findCreator(tx, personId))?.zone ?? config.scheduler.time_zone;
}

/** Whether this one identity lets its person in. Those that the web chat and the API make for themselves do not. */
export function isAdmitted(identity: KnownIdentity, { channels, console: { oidc } }: Config): boolean {
  const { account, senderId, username, pairedAt } = identity;
  if (account === TERMINAL_ACCOUNT) return true;
  if (account === WEB_ACCOUNT) return pairedAt !== null;
  if (account === OIDC_ACCOUNT)
    return pairedAt !== null && oidc !== undefined && isAllowedByOidc(identity, oidc) && isConfirmed(pairedAt, oidc);
  const listed = channels[account]?.allow_from;
  return (
    listed !== undefined && (pairedAt !== null || isListed(listed, { id: senderId, username: username ?? undefined }))
  );
}

/** Given all of one person's identities. */
export function hasAccess(identities: KnownIdentity[], config: Config): boolean {
  return identities.some((identity) => identity.removedAt === null && isAdmitted(identity, config));
}

/** For a person without access: what they have to do, if a login through the provider is all that they lack. */
export function overdueLogin(identities: KnownIdentity[], { console: { oidc } }: Config): string | undefined {
  const isOnFile = ({ account, pairedAt, removedAt }: KnownIdentity): boolean =>
    account === OIDC_ACCOUNT && pairedAt !== null && removedAt === null;
  if (!oidc || !identities.some((each) => isOnFile(each) && isAllowedByOidc(each, oidc))) return undefined;
  return `log in to the web app with ${oidc.label} again, which is needed every ${oidc.confirm_days} days`;
}

/** Logins, jobs and triggers last for as long as any of a person's identities lets them in, unless they are removed. */
export async function admittedPerson(tx: Transaction, config: Config, personId: string): Promise<Creator | undefined> {
  const person = await findCreator(tx, personId);
  return person && hasAccess(person.identities, config) ? person : undefined;
}

export async function standingOf(
  tx: Transaction,
  config: Config,
  { personId, agent, action, ceiling }: { personId: string } & Pick<JobDefinition, "agent" | "action" | "ceiling">,
): Promise<Standing> {
  const creator = await findCreator(tx, personId);
  const barred = (why: string): Standing => ({ type: "barred", why, mayTell: true });
  if (!creator || !hasAccess(creator.identities, config)) {
    const cure = creator && overdueLogin(creator.identities, config);
    if (cure) return barred(`its creator has to ${cure}`);
    return { type: "barred", why: "its creator no longer has access", mayTell: false };
  }
  if (!allAgents(config).some(([name]) => name === agent)) return barred(`there is no agent "${agent}"`);
  const role = leastTrusted(creator.role, ceiling);
  for (const tool of action === "command" ? ["cron", "exec"] : ["cron"]) {
    if (!passesFilters([agentSettings(config, agent).tools], tool)) return barred(`this agent has no ${tool} tool`);
    if (permissionFor(config.permissions, role, tool).action === "deny")
      return barred(`the role "${role}" may not use ${tool}`);
  }
  return { type: "allowed", speaker: { id: personId, role }, zone: creator.zone ?? config.scheduler.time_zone };
}
