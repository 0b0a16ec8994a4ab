import { type Budgets, isSameId, type Limit } from "@picofleet/config";
import type { Role, Speaker } from "@picofleet/protocol";
import { EVERYBODY, identitiesOf, ownBudgetOf, type Spend, stricterBudget, type Transaction } from "@picofleet/store";

/** One limit that is in force. */
export interface Cap {
  /** A person's id, or `EVERYBODY`. */
  payer: string;
  span: "day" | "month";
  unit: keyof Spend;
  amount: number;
}

/** Months come first: if a day's limit and a month's are both reached, the later reset is the one to tell. */
const KINDS = [
  { key: "monthly_usd", span: "month", unit: "microdollars" },
  { key: "monthly_tokens", span: "month", unit: "tokens" },
  { key: "daily_usd", span: "day", unit: "microdollars" },
  { key: "daily_tokens", span: "day", unit: "tokens" },
] as const;

/** For each kind, the first of `layers` that sets it decides. */
function capsFrom(payer: string, layers: Limit[]): Cap[] {
  return KINDS.flatMap(({ key, span, unit }) => {
    const value = layers.find((layer) => layer[key] !== undefined)?.[key];
    if (typeof value !== "number") return [];
    return { payer, span, unit, amount: unit === "tokens" ? value : Math.round(value * 1e6) };
  });
}

function allCaps({ deployment, person, roles, people }: Budgets): Cap[] {
  return [deployment, person, ...Object.values(roles), ...people].flatMap((limit) => capsFrom("", [limit]));
}

export function limitsAnything(budgets: Budgets): boolean {
  return allCaps(budgets).length > 0;
}

export function limitsDollars(budgets: Budgets): boolean {
  return allCaps(budgets).some(({ unit }) => unit === "microdollars");
}

export function deploymentCaps(budgets: Budgets): Cap[] {
  return capsFrom(EVERYBODY, [budgets.deployment]);
}

/** What the config allows them. Of several entries that name their linked identities, the lowest counts. */
export async function configuredCaps(tx: Transaction, budgets: Budgets, person: Speaker): Promise<Cap[]> {
  return capsFrom(person.id, await configuredLayers(tx, budgets, person));
}

/** A budget that was set for them in the web app comes before the config's. */
export async function personalCaps(tx: Transaction, budgets: Budgets, person: Speaker): Promise<Cap[]> {
  const own = (await ownBudgetOf(tx, person.id)) ?? {};
  return capsFrom(person.id, [own, ...(await configuredLayers(tx, budgets, person))]);
}

export function roleCaps(budgets: Budgets, role: Role): Cap[] {
  return capsFrom(EVERYBODY, [budgets.roles[role], budgets.person]);
}

/** The caps under the config's names, in its units. */
export function asLimit(caps: Cap[]): Partial<Record<keyof Limit, number>> {
  const entries = KINDS.flatMap(({ key, span, unit }) =>
    caps
      .filter((cap) => cap.span === span && cap.unit === unit)
      .map(({ amount }) => [key, unit === "tokens" ? amount : amount / 1e6]),
  );
  return Object.fromEntries(entries);
}

async function configuredLayers(tx: Transaction, budgets: Budgets, { id, role }: Speaker): Promise<Limit[]> {
  const identities = budgets.people.length > 0 ? await identitiesOf(tx, id) : [];
  const named = budgets.people.filter((entry) =>
    identities.some(({ account, senderId }) => account === entry.account && isSameId(entry.id, senderId)),
  );
  return [named.reduce<Limit>(stricterBudget, {}), budgets.roles[role], budgets.person];
}

export function describeAmount(unit: keyof Spend, amount: number): string {
  if (unit === "tokens") return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ",")} tokens`;
  if (amount > 0 && amount < 100) return "under $0.0001";
  const dollars = amount / 1e6;
  return `$${dollars < 1 ? dollars.toFixed(4).replace(/0{1,2}$/, "") : dollars.toFixed(2)}`;
}
