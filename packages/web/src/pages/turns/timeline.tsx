import {
  Ban,
  Bot,
  Check,
  Hourglass,
  ListOrdered,
  type LucideIcon,
  RotateCw,
  Send,
  Snowflake,
  Trash2,
  Wrench,
  Zap,
} from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, formatDuration } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { Badge } from "../../ui/states.tsx";
import styles from "./timeline.module.css";
import { describeCause, type TurnDetail } from "./words.ts";

type Step = TurnDetail["steps"][number];

const text = words({
  queue: ["In the queue", "排队"],
  model: ["Model", "模型"],
  cooling: ["Cooling model", "冷却中的模型"],
  budget: ["No budget for", "预算不足"],
  tool: ["Tool", "工具"],
  wait: ["Waiting for a subagent", "等待子智能体"],
  approval: ["Approved", "已批准"],
  crash: ["Worker crashed", "工作进程崩溃"],
  send: ["Delivery", "发送"],
  retried: ["Retried by an admin", "管理员重新发送"],
  dropped: ["Dropped by an admin", "管理员已丢弃"],
  approvalWait: ["Waiting for approval", "等待审批"],
  notApproved: ["Denied or expired", "被拒绝或已过期"],
  noTool: ["No such tool, or unusable arguments", "工具不存在，或参数无效"],
  toolError: ["Gave an error", "返回了错误"],
  retry: ["Retry", "重试"],
  fallback: ["Fallback", "备用模型"],
  attempt: [(count: number) => `Attempt ${count}`, (count: number) => `第 ${count} 次`],
  unconfirmed: ["May have arrived", "可能已送达"],
  tokens: [
    (input: string, output: string) => `${input} tokens in, ${output} out`,
    (input: string, output: string) => `输入 ${input} token，输出 ${output}`,
  ],
  cached: [(count: string) => `${count} cached`, (count: string) => `缓存命中 ${count}`],
});

const ICONS: Record<Step["type"], LucideIcon> = {
  ...{ queue: ListOrdered, model: Bot, cooling: Snowflake, budget: Ban, tool: Wrench, wait: Hourglass },
  ...{ approval: Check, crash: Zap, send: Send, retried: RotateCw, dropped: Trash2 },
};

export function Timeline({ turn: { steps, createdAt } }: { turn: TurnDetail }): ReactNode {
  const span = Math.max(1, ...steps.map(({ at, ms = 0 }) => at + ms - createdAt));
  const share = (ms: number): string => `${(100 * Math.max(0, ms)) / span}%`;
  return (
    <ol className={styles.timeline}>
      {steps.map((step, index) => {
        const { type, at, ms, name, failure, follows, count = 1 } = step;
        const Icon = type === "approval" && failure ? Ban : ICONS[type];
        const isFailed = type === "crash" || type === "budget" || (failure && failure !== "cut-short");
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: steps are only added at the end
          <li key={index} data-kind={isFailed ? "failed" : type}>
            <Icon aria-hidden />
            <div>
              <div className="row">
                <strong>{titleOf(step)}</strong>
                {name && type !== "wait" && <code>{name}</code>}
                {follows && <Badge tone="warn">{text[follows]}</Badge>}
                {type === "send" && count > 1 && <Badge tone="warn">{text.attempt(count)}</Badge>}
              </div>
              <p>{notesOn(step).filter(Boolean).join(" · ")}</p>
            </div>
            <div className={styles.track} aria-hidden>
              <span style={{ marginInlineStart: share(at - createdAt), width: share(ms ?? 0) }} />
            </div>
            <span className={styles.took}>{ms !== undefined && formatDuration(ms)}</span>
          </li>
        );
      })}
    </ol>
  );
}

function titleOf({ type, name, failure }: Step): string {
  if (type === "wait" && name === "approval") return text.approvalWait;
  return type === "approval" && failure ? text.notApproved : text[type];
}

function notesOn(step: Step): unknown[] {
  const { type, name, failure, reason, inputTokens, cachedTokens, outputTokens = 0 } = step;
  if (type === "send") return [failure === "unknown" && text.unconfirmed, reason];
  if (type === "tool" && failure === "error") return [name ? text.toolError : text.noTool];
  if (type === "approval") return [];
  return [
    failure && describeCause(failure),
    inputTokens && text.tokens(formatCount(Math.round(inputTokens)), formatCount(Math.round(outputTokens))),
    cachedTokens && text.cached(formatCount(cachedTokens)),
  ];
}
