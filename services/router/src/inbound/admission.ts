import type { Config } from "@picofleet/config";
import { hasAccess, overdueLogin } from "@picofleet/jobs";
import {
  API_ACCOUNT,
  type Envelope,
  isListed,
  type Role,
  type Sender,
  TERMINAL_ACCOUNT,
  WEB_ACCOUNT,
} from "@picofleet/protocol";
import {
  addIdentity,
  addPerson,
  countMessage,
  type Identity,
  listIdentities,
  type Transaction,
} from "@picofleet/store";

export type Admission =
  /** `cure` is for somebody who can regain access without an admin. */
  | { type: "stranger"; cure?: string }
  | { type: "admitted"; person: Identity }
  /** `first` marks the one message of a flood that gets a notice. */
  | { type: "flooding"; person: Identity; first: boolean };

/** Anyone who is neither listed, paired nor linked to somebody who is, is a stranger. The list is read each time, so leaving it ends access. */
export async function admit(tx: Transaction, { route, sender }: Envelope, config: Config): Promise<Admission> {
  const { account } = route;
  const listedRole = roleByList(account, sender, config);
  let person = await countMessage(tx, account, sender.id, sender.username);
  if (!person && listedRole) {
    await addPerson(tx, account, sender, listedRole);
    person = await countMessage(tx, account, sender.id, sender.username);
  }
  // The console has checked the login of whoever writes on these.
  const isLoggedIn = account === WEB_ACCOUNT || account === API_ACCOUNT;
  if (!person && isLoggedIn && (await listIdentities(tx, sender.id)).length > 0) {
    await addIdentity(tx, account, sender.id, sender.id);
    person = await countMessage(tx, account, sender.id);
  }
  if (!person || person.removed) return { type: "stranger" };
  if (!(listedRole || person.paired || isLoggedIn)) {
    const vouchers = person.vouched ? await listIdentities(tx, person.personId) : [];
    if (!hasAccess(vouchers, config)) return { type: "stranger", cure: overdueLogin(vouchers, config) };
  }

  const limit = account === TERMINAL_ACCOUNT ? 0 : config.limits.messages_per_minute;
  if (limit === 0 || person.recentMessages <= limit) return { type: "admitted", person };
  return { type: "flooding", person, first: person.recentMessages === limit + 1 };
}

function roleByList(account: string, sender: Sender, config: Config): Role | undefined {
  if (account === TERMINAL_ACCOUNT) return "owner";
  return isListed(config.channels[account]?.allow_from ?? [], sender) ? "member" : undefined;
}
