import type { OutputOf } from "@picofleet/api/calls";
import type { ReactNode } from "react";
import { words } from "../../lib/language.ts";
import { Badge, type Tone } from "../../ui/states.tsx";
import styles from "./overview.module.css";

export type Roll = NonNullable<OutputOf<"GET /api/overview/services">["roll"]>;
type Part = Roll["services"][number] & { type?: string };

const states = words({
  ok: ["Working", "正常"],
  standby: ["Standing by", "待命"],
  degraded: ["Degraded", "异常"],
  down: ["Down", "故障"],
  missing: ["Missing", "未运行"],
});

const TONES: Record<Part["state"], Tone> = {
  ok: "good",
  standby: "neutral",
  degraded: "warn",
  down: "bad",
  missing: "bad",
};

const roles: Record<string, string> = words({
  console: ["Web app and API", "网页与 API"],
  router: ["Takes in messages", "接收消息"],
  worker: ["Runs turns", "执行回合"],
  executor: ["Runs tools", "运行工具"],
  dispatcher: ["Sends replies", "发送回复"],
  scheduler: ["Starts jobs", "启动定时任务"],
  bus: ["NATS", "NATS"],
  store: ["Database", "数据库"],
});

const text = words({
  replicas: [(count: number) => `${count} replicas`, (count: number) => `${count} 个副本`],
  start: [
    (service: string) => `No replica answers. Start “picofleet service ${service}”, or see its log for why it stopped.`,
    (service: string) => `没有副本应答。请启动“picofleet service ${service}”，或查看它的日志了解停止原因。`,
  ],
});

export function Parts({ parts }: { parts: Part[] }): ReactNode {
  return (
    <ul className={styles.list}>
      {parts.map(({ name, type, state, detail, replicas }) => {
        const service = type ? `channel-${type}` : name.replace(" ", " --shard ");
        const kind = type ? type !== name && type : roles[name.split(" ")[0] ?? ""];
        const cure = state === "missing" ? text.start(service) : detail;
        return (
          <li key={name}>
            <span>
              <strong>{name}</strong>
              <span className="muted">
                {[kind, replicas.length > 1 && text.replicas(replicas.length)].filter(Boolean).join(" · ")}
              </span>
            </span>
            <Badge tone={TONES[state]}>{states[state]}</Badge>
            {cure && <p>{cure}</p>}
          </li>
        );
      })}
    </ul>
  );
}
