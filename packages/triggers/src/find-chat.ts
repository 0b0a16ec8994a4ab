import { asSenderId, type Config, type Destination } from "@picofleet/config";
import { hasAccess } from "@picofleet/jobs";
import { type Route, TERMINAL_ACCOUNT, WEB_ACCOUNT, webRoute } from "@picofleet/protocol";
import { findIdentity, listIdentities, type Person, type Transaction } from "@picofleet/store";
import { type KnownChat, knownChats, knownChatsOfGroup, knownChatsOfPerson } from "@picofleet/store/known-chats";

/** A problem is whole sentences for the operator. */
type Found<Value> = Value | { problem: string };

/** Only a message tells what kind a chat is and what its channel can do, so the chat has to have written. */
export async function findChat(
  tx: Transaction,
  config: Config,
  { account, chat: id, thread }: Destination,
): Promise<Found<{ route: Route; person: Person | undefined }>> {
  if (account === WEB_ACCOUNT) return findWebChat(tx, config, id.toLowerCase());
  // A person's id comes first: a direct chat's own can pass to somebody else, as a nick on IRC does.
  const named = account === TERMINAL_ACCOUNT ? undefined : await personNamed(tx, config, account, id);
  const isMeant = ({ route, person }: KnownChat): boolean => {
    if (route.account !== account) return false;
    if (route.chat.kind === "group") return route.chat.id.toLowerCase() === id.toLowerCase();
    return named ? person?.personId === named.personId : route.chat.id === id;
  };
  const indexed = await (named ? knownChatsOfPerson(tx, named.personId) : knownChatsOfGroup(tx, account, id));
  // No index has a direct chat's own id, or a group's in another letter case.
  const known = indexed.find(isMeant) ?? (await knownChats(tx)).find(isMeant);
  if (!known) {
    const cure =
      account === TERMINAL_ACCOUNT
        ? `Run "picofleet agent --session ${id} -m /status" once.`
        : "Check the id, and have somebody who is let in send it a message there, such as /status.";
    return { problem: `The chat ${id} on ${account} has never written to the bot. ${cure}` };
  }
  const { route, person } = known;
  if (route.chat.kind === "direct" && !(await isLetIn(tx, config, person))) return notLetIn(account, id);
  return { route: { ...route, chat: { kind: route.chat.kind, id: route.chat.id, ...(thread && { thread }) } }, person };
}

/** Everybody has one, for as long as any of their identities lets them in. */
async function findWebChat(
  tx: Transaction,
  config: Config,
  id: string,
): Promise<Found<{ route: Route; person: Person }>> {
  const identities = await listIdentities(tx, id);
  const [first] = identities;
  if (!first) return { problem: `No person has the id ${id}. "picofleet people" lists them.` };
  if (!hasAccess(identities, config))
    return { problem: `The person ${id} is no longer let in. An admin can restore their access.` };
  return { route: webRoute(id), person: { ...first, account: WEB_ACCOUNT, senderId: id } };
}

export async function findPerson(
  tx: Transaction,
  config: Config,
  account: string,
  id: string,
): Promise<Found<{ person: Person }>> {
  const person = await personNamed(tx, config, account, id);
  if (!person) return { problem: `The person ${id} on ${account} has never written to the bot. Check the id.` };
  return (await isLetIn(tx, config, person)) ? { person } : notLetIn(account, id);
}

async function personNamed(tx: Transaction, config: Config, account: string, id: string): Promise<Person | undefined> {
  return (await findIdentity(tx, account, id)) ?? findIdentity(tx, account, asSenderId(config, account, id));
}

async function isLetIn(tx: Transaction, config: Config, person: Person | undefined): Promise<boolean> {
  if (!person) return false;
  return hasAccess(person.vouchedAt === null ? [person] : await listIdentities(tx, person.personId), config);
}

function notLetIn(account: string, id: string): { problem: string } {
  const cure = `Pair them, or list them in channels.${account}.allow_from.`;
  return { problem: `The person ${id} on ${account} is no longer let in. ${cure}` };
}
