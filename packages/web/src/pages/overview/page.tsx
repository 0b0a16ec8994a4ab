import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useApi } from "../../lib/api.ts";
import { formatCount, formatDollars, formatDuration } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { isAtLeast, useMe } from "../../lib/me.ts";
import { Card, Page, Stats } from "../../ui/page.tsx";
import { Badge, Loaded, Loading } from "../../ui/states.tsx";
import { describeCause } from "../turns/words.ts";
import { Attention, type Overview } from "./attention.tsx";
import styles from "./overview.module.css";
import { Parts, type Roll } from "./parts.tsx";

const EVERY_MS = 3000;
/** About as long as a roll call takes. */
const ROLL_MS = 300;
/** Work that has waited this long is not merely passing through. */
const SLOW_MS = 10_000;

const text = words({
  title: ["Overview", "概览"],
  turnsToday: ["Turns today", "今日回合"],
  underWay: [(count: string) => `${count} running now`, (count: string) => `${count} 个正在运行`],
  failed: ["Failed today", "今日失败"],
  seeWhy: ["See why", "查看原因"],
  people: ["People today", "今日活跃成员"],
  dayIn: [(zone: string) => `Since midnight, ${zone}`, (zone: string) => `自 ${zone} 零点起`],
  cost: ["Cost today", "今日费用"],
  tokens: [(count: string) => `${count} tokens`, (count: string) => `${count} token`],
  services: ["Services", "服务"],
  channels: ["Channels", "渠道"],
  noChannels: ["No chat app is connected yet.", "还没有连接任何聊天应用。"],
  connect: ["Connect one", "去连接"],
  queues: ["Queues", "队列"],
  inbound: ["Incoming messages", "待接收的消息"],
  turns: ["Turns without a worker", "待处理的回合"],
  outbox: ["Outgoing replies", "待发送的回复"],
  jobs: ["Due jobs", "到期的定时任务"],
  empty: ["Empty", "空"],
  unknown: ["Unknown", "未知"],
  backlog: [
    (depth: string, age: string) => `${depth} waiting, for up to ${age}`,
    (depth: string, age: string) => `${depth} 项，最久 ${age}`,
  ],
  cooling: ["Cooling models", "冷却中的模型"],
  coolingIntro: ["They failed just now, so others are tried first.", "这些模型刚刚出错，暂时优先使用其他模型。"],
  left: [(time: string) => `${time} left`, (time: string) => `剩余 ${time}`],
});

const QUEUE_PAGES: Record<string, string> = { turns: "/admin/turns?outcome=under-way", outbox: "/admin/dead-letters" };

export default function OverviewPage(): ReactNode {
  const isOwner = isAtLeast(useMe(), "owner");
  const overview = useApi("GET /api/overview", {}, { everyMs: EVERY_MS });
  const [isCalling, setCalling] = useState(false);
  const services = useApi("GET /api/overview/services", {}, { everyMs: isCalling ? ROLL_MS : EVERY_MS });
  const roll = services.data?.roll;
  if (isCalling !== (services.isSuccess && !roll)) setCalling(!isCalling);
  return (
    <Page title={text.title}>
      <Loaded from={overview}>
        {(data) => (
          <>
            <Attention overview={data} roll={roll} />
            <Today {...data} />
          </>
        )}
      </Loaded>
      <div className="grid">
        <Card title={text.services}>
          <Loaded from={services}>{() => (roll ? <Parts parts={roll.services} /> : <Loading />)}</Loaded>
        </Card>
        <div className="stack">
          {roll && (
            <Card title={text.channels}>
              {roll.channels.length > 0 ? (
                <Parts parts={roll.channels} />
              ) : (
                <p className="muted">
                  {text.noChannels} {isOwner && <Link href="/admin/settings">{text.connect}</Link>}
                </p>
              )}
            </Card>
          )}
          {overview.data && <Queues queues={{ inbound: roll?.inbound, ...overview.data.queues }} />}
          {overview.data && overview.data.cooling.length > 0 && <Cooling {...overview.data} />}
        </div>
      </div>
    </Page>
  );
}

function Today({ today, turnsUnderWay }: Overview): ReactNode {
  const counted = (count: number): string => formatCount(count) + (today.isPartial ? "+" : "");
  return (
    <Stats
      items={[
        {
          label: text.turnsToday,
          value: counted(today.turns),
          note: <Link href="/admin/turns">{text.underWay(formatCount(turnsUnderWay))}</Link>,
        },
        {
          label: text.failed,
          value: counted(today.failed),
          note: today.failed > 0 && <Link href="/admin/turns?outcome=failed">{text.seeWhy}</Link>,
        },
        { label: text.people, value: formatCount(today.people), note: text.dayIn(today.timeZone) },
        {
          label: text.cost,
          value: formatDollars(today.microdollars / 1e6),
          note: <Link href="/admin/usage">{text.tokens(formatCount(today.tokens))}</Link>,
        },
      ]}
    />
  );
}

function Queues({ queues }: { queues: Overview["queues"] & Pick<Roll, "inbound"> }): ReactNode {
  return (
    <Card title={text.queues}>
      <ul className={styles.list}>
        {(["inbound", "turns", "outbox", "jobs"] as const).map((name) => {
          const [queue, page] = [queues[name], QUEUE_PAGES[name]];
          return (
            <li key={name}>
              <span>{page && queue?.depth ? <Link href={page}>{text[name]}</Link> : text[name]}</span>
              {queue?.depth ? (
                <Badge tone={queue.ageMs > SLOW_MS ? "warn" : "accent"}>
                  {text.backlog(formatCount(queue.depth), formatDuration(Math.max(0, queue.ageMs)))}
                </Badge>
              ) : (
                <span className="muted">{queue ? text.empty : text.unknown}</span>
              )}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}

function Cooling({ cooling }: Overview): ReactNode {
  return (
    <Card title={text.cooling} intro={text.coolingIntro}>
      <ul className={styles.list}>
        {cooling.map(({ model, cause, until }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: several entries can have one name
          <li key={index}>
            <strong>{model}</strong>
            <Badge tone="warn">
              {text.left(formatDuration(1000 * Math.max(1, Math.round((until - Date.now()) / 1000))))}
            </Badge>
            <p>{describeCause(cause)}</p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
