import type { OutputOf } from "@picofleet/api/calls";
import { type LucideIcon, MailWarning, ShieldQuestion, Snowflake, TriangleAlert, UserPlus } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { words } from "../../lib/language.ts";
import { Card } from "../../ui/page.tsx";
import { Notice } from "../../ui/states.tsx";
import styles from "./overview.module.css";
import type { Roll } from "./parts.tsx";

export type Overview = OutputOf<"GET /api/overview">;

const text = words({
  deadLetters: [
    (count: number) => (count === 1 ? "1 reply could not be delivered" : `${count} replies could not be delivered`),
    (count: number) => `${count} 条回复未能送达`,
  ],
  pairings: [
    (count: number) =>
      count === 1 ? "1 stranger is asking to be let in" : `${count} strangers are asking to be let in`,
    (count: number) => `${count} 位陌生人请求配对`,
  ],
  approvals: [
    (count: number) =>
      count === 1 ? "1 tool call is waiting for approval" : `${count} tool calls are waiting for approval`,
    (count: number) => `${count} 次工具调用等待审批`,
  ],
  broken: [(names: string) => `Not working: ${names}`, (names: string) => `无法工作：${names}`],
  degraded: [(names: string) => `Working only in part: ${names}`, (names: string) => `部分异常：${names}`],
  cooling: [(names: string) => `Models that have just failed: ${names}`, (names: string) => `刚刚出错的模型：${names}`],
  title: ["Needs attention", "需要处理"],
  calm: ["Everything is working, and nothing needs your attention.", "一切正常，没有需要处理的事项。"],
});

type Item = { icon: LucideIcon; says: string; href?: string };

export function Attention({ overview, roll }: { overview: Overview; roll: Roll | undefined }): ReactNode {
  const { attention, cooling } = overview;
  const parts = roll ? [...roll.services, ...roll.channels] : [];
  const named = (...states: string[]): string =>
    parts.flatMap(({ name, state }) => (states.includes(state) ? name : [])).join(", ");
  const [broken, degraded] = [named("down", "missing"), named("degraded")];
  const models = [...new Set(cooling.map(({ model }) => model))].join(", ");
  const { deadLetters, pairings, approvals } = attention;
  const items = [
    degraded && { icon: TriangleAlert, says: text.degraded(degraded) },
    models && { icon: Snowflake, says: text.cooling(models) },
    deadLetters && { icon: MailWarning, says: text.deadLetters(deadLetters), href: "/admin/dead-letters" },
    pairings && { icon: UserPlus, says: text.pairings(pairings), href: "/admin/people" },
    approvals && { icon: ShieldQuestion, says: text.approvals(approvals), href: "/admin/turns?outcome=under-way" },
  ].flatMap((item): Item[] => (item ? [item] : []));
  if (!broken && items.length === 0) return roll && <Notice tone="good" title={text.calm} />;
  return (
    <>
      {broken && <Notice tone="bad" title={text.broken(broken)} />}
      {items.length > 0 && (
        <Card title={text.title}>
          <ul className={styles.attention}>
            {items.map(({ icon: Icon, says, href }) => (
              <li key={says}>
                <Icon aria-hidden />
                {href ? <Link href={href}>{says}</Link> : says}
              </li>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}
