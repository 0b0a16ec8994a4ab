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
import { isAllowedByOidc } from "./standing-oidc.ts";

export type Standing =
  { type: "allowed"; speaker: Speaker; zone: string } | { type: "barred"; why: string; isAdmitted: boolean };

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
  if (account === OIDC_ACCOUNT) return pairedAt !== null && oidc !== undefined && isAllowedByOidc(identity, oidc);
  const listed = channels[account]?.allow_from;
  return (
    listed !== undefined && (pairedAt !== null || isListed(listed, { id: senderId, username: username ?? undefined }))
  );
}

/** Given all of one person's identities. */
export function hasAccess(identities: KnownIdentity[], config: Config): boolean {
  return identities.some((identity) => identity.removedAt === null && isAdmitted(identity, config));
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
  const creator = await admittedPerson(tx, config, personId);
  if (!creator) return { type: "barred", why: "its creator no longer has access", isAdmitted: false };
  const barred = (why: string): Standing => ({ type: "barred", why, isAdmitted: true });
  if (!allAgents(config).some(([name]) => name === agent)) return barred(`there is no agent "${agent}"`);
  const role = leastTrusted(creator.role, ceiling);
  for (const tool of action === "command" ? ["cron", "exec"] : ["cron"]) {
    if (!passesFilters([agentSettings(config, agent).tools], tool)) return barred(`this agent has no ${tool} tool`);
    if (permissionFor(config.permissions, role, tool).action === "deny")
      return barred(`the role "${role}" may not use ${tool}`);
  }
  return { type: "allowed", speaker: { id: personId, role }, zone: creator.zone ?? config.scheduler.time_zone };
}
