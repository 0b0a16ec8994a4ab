import type { OutputOf } from "@picofleet/api/calls";
import type { Config } from "@picofleet/config";
import { isAdmitted } from "@picofleet/jobs";
import { API_ACCOUNT, OperatorError, TERMINAL_ACCOUNT, WEB_ACCOUNT } from "@picofleet/protocol";
import { listIdentities, type Person, type Transaction } from "@picofleet/store";
import type { PersonRow } from "@picofleet/store/console/people";

type Described = OutputOf<"GET /api/people">["items"][number];
type Identity = Described["identities"][number];

/** Whether it lets its person in by itself. The command also works while the config is broken, and then assumes so. */
export function standsAlone(identity: Person, config: Config): boolean {
  try {
    return isAdmitted(identity, config);
  } catch (error) {
    if (error instanceof OperatorError) return identity.vouchedAt === null;
    throw error;
  }
}

function admissionOf(identity: Person, config: Config): Identity["admission"] {
  if (identity.account === TERMINAL_ACCOUNT) return "operator";
  if (standsAlone(identity, config)) return identity.pairedAt === null ? "listed" : "paired";
  return identity.vouchedAt !== null || identity.account === WEB_ACCOUNT ? "linked" : "none";
}

export function describeIdentities(identities: Person[], config: Config): Identity[] {
  return identities
    .filter(({ account }) => account !== API_ACCOUNT)
    .map((each) => ({
      account: each.account,
      id: each.senderId,
      username: each.username,
      admission: admissionOf(each, config),
    }));
}

export async function describePerson(tx: Transaction, config: Config, person: PersonRow): Promise<Described> {
  const identities = await listIdentities(tx, person.id);
  const isLetIn = identities.some((each) => standsAlone(each, config));
  return {
    ...person,
    access: person.removedAt !== null ? "removed" : isLetIn ? "active" : "lapsed",
    activeAt: person.activeAt || null,
    identities: describeIdentities(identities, config),
  };
}
