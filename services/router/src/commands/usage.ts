import type { Config } from "@picofleet/config";
import { clip, type Route, type Speaker } from "@picofleet/protocol";
import {
  EVERYBODY,
  identitiesOf,
  monthOf,
  readTotals,
  readTotalsByPerson,
  type Spend,
  sumUsage,
  type Transaction,
  type UsageTotal,
} from "@picofleet/store";
import { type Cap, calendarOf, deploymentCaps, describeAmount, personalCaps } from "@picofleet/usage";

const MAX_LISTED = 20;
const MAX_NAME_LENGTH = 60;

/** The answer to `/usage`, as Markdown. */
export async function describeUsage(
  tx: Transaction,
  { budgets }: Config,
  person: Speaker,
  route: Route,
  now = Date.now(),
): Promise<string> {
  const day = calendarOf(budgets.time_zone)(now);
  await sumUsage(tx);
  const own = await readTotals(tx, person.id, day);
  const caps = await personalCaps(tx, budgets, person);
  const [today, month] = bySpan(own, day);
  const sections = [
    section(headline("You, today", today, caps, "day"), listBy("model", today)),
    section(headline("You, this month", month, caps, "month"), listBy("model", month)),
  ];
  let shown = month;

  if (route.chat.kind === "direct" && (person.role === "owner" || person.role === "admin")) {
    const [allToday, allMonth] = bySpan(await readTotals(tx, EVERYBODY, day), day);
    const shared = deploymentCaps(budgets);
    sections.push(headline("Everybody, today", allToday, shared, "day"));
    sections.push(headline("Everybody, this month", allMonth, shared, "month"));
    if (allMonth.length > 0) {
      sections.push(section("This month by person:", await listPeople(tx, monthOf(day))));
      sections.push(section("By agent:", listBy("agent", allMonth)), section("By model:", listBy("model", allMonth)));
    }
    shown = allMonth;
  }
  return [...sections, footnote(shown, budgets.time_zone)].join("\n\n");
}

function bySpan(totals: UsageTotal[], day: number): [today: UsageTotal[], month: UsageTotal[]] {
  return [totals.filter(({ period }) => period === day), totals.filter(({ period }) => period !== day)];
}

function sum(totals: UsageTotal[], key: keyof Spend | "calls" | "estimatedCalls" | "unpricedCalls"): number {
  return totals.reduce((all, total) => all + total[key], 0);
}

function headline(title: string, totals: UsageTotal[], caps: Cap[], span: Cap["span"]): string {
  const amounts = (["microdollars", "tokens"] as const).map((unit) => {
    const cap = caps.find((each) => each.span === span && each.unit === unit);
    const used = describeAmount(unit, sum(totals, unit));
    return cap ? `${used} of ${describeAmount(unit, cap.amount)}` : used;
  });
  return `**${title}:** ${amounts.join(", ")}`;
}

function section(title: string, lines: string[]): string {
  const listed = lines.length > MAX_LISTED ? [...lines.slice(0, MAX_LISTED), "and others, who used less"] : lines;
  return [title, ...listed.map((line) => `- ${line}`)].join("\n");
}

function listBy(key: "agent" | "model", totals: UsageTotal[]): string[] {
  const groups = [...Map.groupBy(totals, (total) => total[key])].map(([name, group]) => ({
    name,
    microdollars: sum(group, "microdollars"),
    tokens: sum(group, "tokens"),
    isUnpriced: sum(group, "unpricedCalls") === sum(group, "calls") && sum(group, "calls") > 0,
  }));
  return groups
    .sort((a, b) => b.microdollars - a.microdollars || b.tokens - a.tokens)
    .map((group) => `${asText(group.name)}: ${describeSpend(group, group.isUnpriced)}`);
}

async function listPeople(tx: Transaction, month: number): Promise<string[]> {
  const lines: string[] = [];
  for (const person of await readTotalsByPerson(tx, month, MAX_LISTED + 1)) {
    // Anybody can take another's name, but not their id.
    const ids = (await identitiesOf(tx, person.id)).map(({ account, senderId }) => asText(`${account} ${senderId}`));
    lines.push(`${asText(person.name)} (${ids.join(", ")}): ${describeSpend(person, false)}`);
  }
  return lines;
}

function describeSpend({ microdollars, tokens }: Spend, isUnpriced: boolean): string {
  return `${isUnpriced ? "no known price" : describeAmount("microdollars", microdollars)}, ${describeAmount("tokens", tokens)}`;
}

function footnote(month: UsageTotal[], timeZone: string): string {
  const notes = [
    ["Calls this month whose tokens are estimated", sum(month, "estimatedCalls")],
    ["Calls this month that have no known price, and add no dollars", sum(month, "unpricedCalls")],
  ].flatMap(([what, count]) => (count ? `${what}: ${count}.` : []));
  if (sum(month, "unpricedCalls") > 0) notes.push("The operator can give a model its `price` in `model_list`.");
  return [`Days begin at midnight (${asText(timeZone)}).`, ...notes].join(" ");
}

/** In a code span nothing is markup, a link or a mention. */
function asText(name: string): string {
  const plain = name.replaceAll("`", "'").replaceAll(/[\s\p{Bidi_Control}]+/gu, " ");
  return `\`${clip(plain, MAX_NAME_LENGTH).trim() || "?"}\``;
}
