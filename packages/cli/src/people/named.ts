import { isSameId } from "@picofleet/config";

/** Those whose id is exactly the typed one or, failing that, the same in other letter case or as a phone number. */
export function withId<Item>(items: Item[], typed: string, idOf: (item: Item) => string): Item[] {
  const exact = items.filter((item) => idOf(item) === typed);
  return exact.length > 0 ? exact : items.filter((item) => isSameId(typed, idOf(item)));
}

/** ACCOUNT:ID, with the account in lower case. Both are empty if it is not of that form. */
export function splitAddress(typed: string): [account: string, id: string] {
  const [, account = "", id = ""] = /^([\w-]+)[:\s]+(.+)$/.exec(typed.trim()) ?? [];
  return [account.toLowerCase(), id];
}

/** Those that ACCOUNT:ID, an id alone or an account alone may mean. */
export function named<Item extends { account: string }>(
  items: Item[],
  typed: string,
  idOf: (item: Item) => string,
): Item[] {
  const [account, id] = splitAddress(typed);
  const on = (name: string): Item[] => items.filter((item) => item.account === name.toLowerCase());
  return [...new Set([...withId(on(account), id, idOf), ...withId(items, typed, idOf), ...on(typed)])];
}
