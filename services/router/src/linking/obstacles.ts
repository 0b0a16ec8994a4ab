import type { Config } from "@picofleet/config";
import { hasAccess } from "@picofleet/jobs";
import { asCodeSpan, CONSOLE_ACCOUNTS, clip } from "@picofleet/protocol";
import { findIdentity, listIdentities, type Person, type Transaction } from "@picofleet/store";
import type { Joiner } from "@picofleet/store/linking/requests";

const MAX_NAME_LENGTH = 60;

/** Empty for a sender who has never been anybody. */
export async function identitiesOfJoiner(tx: Transaction, { route, sender }: Joiner): Promise<Person[]> {
  const identity = await findIdentity(tx, route.account, sender.id);
  return identity ? listIdentities(tx, identity.personId) : [];
}

/** Why the two cannot be linked, if they cannot. */
export async function linkObstacle(
  tx: Transaction,
  config: Config,
  makerId: string,
  joiner: Joiner,
): Promise<string | undefined> {
  const [makers, joiners] = [await listIdentities(tx, makerId), await identitiesOfJoiner(tx, joiner)];
  if (!hasAccess(makers, config) || joiners.some(({ removedAt }) => removedAt !== null)) {
    return "Not linked: one of the two no longer has access. An admin can restore it.";
  }
  if (joiners[0]?.personId === makerId) {
    return "This account is already that person's. Send the code from the account that you want to add.";
  }
  // An account's name is thus enough to tell which identity a chat is with.
  const accounts = [joiner.route.account, ...joiners.map(({ account }) => account)];
  const shared = makers.find(({ account }) => accounts.includes(account) && !CONSOLE_ACCOUNTS.includes(account));
  return (
    shared &&
    `Not linked: a person can have only one account on ${asCodeSpan(shared.account)}. Unlink the other first, on your page in the web app.`
  );
}

/** Anybody can take another's name, but not their id. */
export function nameOfPerson(identities: Pick<Person, "name" | "account" | "senderId">[]): string {
  const ids = identities.map(({ account, senderId }) =>
    asCodeSpan(CONSOLE_ACCOUNTS.includes(account) ? account : `${account} ${senderId}`),
  );
  return `${asCodeSpan(clip(identities[0]?.name ?? "", MAX_NAME_LENGTH))} (${ids.join(", ")})`;
}

export async function nameOfJoiner(tx: Transaction, joiner: Joiner): Promise<string> {
  const known = await identitiesOfJoiner(tx, joiner);
  const { route, sender } = joiner;
  return nameOfPerson(known.length > 0 ? known : [{ name: sender.name, account: route.account, senderId: sender.id }]);
}
