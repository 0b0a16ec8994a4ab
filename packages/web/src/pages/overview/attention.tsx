import type { OutputOf } from "@picofleet/api/calls";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { words } from "../../lib/language.ts";
import { buttonClass } from "../../ui/button.tsx";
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
    (count: number) => (count === 1 ? "1 stranger is asking to be let in" : `${count} strangers are asking to be let in`),
    (count: number) => `${count} 位陌生人请求配对`,
  ],
  approvals: [
    (count: number) => (count === 1 ? "1 tool call is waiting for approval" : `${count} tool calls are waiting for approval`),
    (count: number) => `${count} 次工具调用等待审批`,
  ],
  broken: [(names: string) => `Not working: ${names}`, (names: string) => `无法工作：${names}`],
  degraded: [(names: string) => `Working only in part: ${names}`, (names: string) => `部分异常：${names}`],
  review: ["Review", "查看"],
  calm: ["Everything is working, and nothing needs your attention.", "一切正常，没有需要处理的事项。"],
});

const PAGES = {
  deadLetters: "/admin/dead-letters",
  pairings: "/admin/people",
  approvals: "/admin/turns?outcome=under-way",
};

export function Attention({ overview, roll }: { overview: Overview; roll: Roll | undefined }): ReactNode {
  const { attention, cooling } = overview;
  const parts = roll ? [...roll.services, ...roll.channels] : [];
  const named = (...states: string[]): string[] => parts.filter(({ state }) => states.includes(state)).map(({ name }) => name);
  const broken = named("down", "missing");
  const degraded = [...named("degraded"), ...new Set(cooling.map(({ model }) => model))];
  const open = (Object.keys(PAGES) as (keyof typeof PAGES)[]).filter((kind) => attention[kind] > 0);
  if (broken.length + degraded.length + open.length === 0) return roll && <Notice tone="good" title={text.calm} />;
  return (
    <div className={styles.attention}>
      {broken.length > 0 && <Notice tone="bad" title={text.broken(broken.join(", "))} />}
      {degraded.length > 0 && <Notice tone="warn" title={text.degraded(degraded.join(", "))} />}
      {open.map((kind) => (
        <Notice
          key={kind}
          tone={kind === "deadLetters" ? "warn" : "accent"}
          title={text[kind](attention[kind])}
          action={
            <Link className={buttonClass()} href={PAGES[kind]} aria-label={`${text.review}: ${text[kind](attention[kind])}`}>
              {text.review}
            </Link>
          }
        />
      ))}
    </div>
  );
}
