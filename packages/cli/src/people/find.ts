import type { Call, InputOf, OutputOf } from "@picofleet/api/calls";
import { OperatorError, ROLES, type Role } from "@picofleet/protocol";
import { UsageError } from "../usage-error.ts";
import { named, splitAddress, withId } from "./named.ts";

export type Person = OutputOf<"GET /api/people">["items"][number];

const PAGE = 500;

export async function everyItem<Item>(
  read: (page: { cursor?: string; limit: number }) => Promise<{ items: Item[]; next?: string }>,
): Promise<Item[]> {
  const all: Item[] = [];
  let cursor: string | undefined;
  do {
    const { items, next } = await read({ cursor, limit: PAGE });
    all.push(...items);
    cursor = next;
  } while (cursor);
  return all;
}

export function allPeople(call: Call, filter: InputOf<"GET /api/people"> = {}): Promise<Person[]> {
  return everyItem((page) => call("GET /api/people", { ...filter, ...page }));
}

export function roleNamed(typed: string): Role {
  const role = ROLES.find((each) => each === typed.toLowerCase());
  if (!role) throw new UsageError(`"${typed}" is not a role. Choose from: ${ROLES.join(", ")}.`);
  return role;
}

function identitiesOf(people: Person[]): (Person["identities"][number] & { person: Person })[] {
  return people.flatMap((person) => person.identities.map((identity) => ({ ...identity, person })));
}

/** ACCOUNT:ID, or the two apart, as the list's columns have them. An id may have colons of its own. */
export function identityIn(words: string[]): { account: string; id: string } {
  const [, account, id] = (words.length <= 2 && /^([^:]+):(.+)$/s.exec(words.join(":"))) || [];
  if (account && id) return { account, id };
  throw new UsageError('Write ACCOUNT:ID, as "picofleet people" lists them, such as telegram:100001.');
}

/** Everybody is read only if nobody has exactly that id on that account. */
async function candidates(call: Call, account: string, id: string): Promise<Person[]> {
  const found = account ? await allPeople(call, { search: `${account}:${id}` }) : [];
  return identitiesOf(found).some((each) => each.account === account && each.id === id) ? found : allPeople(call);
}

export async function personOn(call: Call, account: string, id: string): Promise<Person | undefined> {
  const people = await candidates(call, account.toLowerCase(), id);
  const known = identitiesOf(people).filter((each) => each.account === account.toLowerCase());
  const [found, another] = withId(known, id, (each) => each.id);
  return another ? undefined : found?.person;
}

/** By ACCOUNT:ID, an id alone, or else a whole name. */
export async function personNamed(call: Call, typed: string): Promise<Person> {
  const [people, text] = [await candidates(call, ...splitAddress(typed)), typed.trim()];
  const byId = named(identitiesOf(people), text, ({ id }) => id).map(({ person }) => person);
  const byName = people.filter(({ id, name }) => id === text || name.toLowerCase() === text.toLowerCase());
  const [person, another] = new Set(byId.length > 0 ? byId : byName);
  if (person && !another) return person;
  throw new OperatorError(
    `${person ? "More than one person is" : "Nobody is"} known as "${typed}". Write ACCOUNT:ID, as "picofleet people" lists them, such as telegram:100001.`,
  );
}
