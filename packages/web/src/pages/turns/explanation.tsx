// The answer to "why did it not reply?".
import type { ReactNode } from "react";
import { Link } from "wouter";
import { formatDuration } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { Notice } from "../../ui/states.tsx";
import { describeCause, type TurnDetail, type Verdict, verdictOf } from "./words.ts";

type Facts = { took: string; account: string; cause: string };

const sentences: Record<Verdict, string | ((facts: Facts) => string)> = words({
  answered: [
    ({ took, account }: Facts) => `It did reply: ${account} took the answer after ${took}.`,
    ({ took, account }: Facts) => `已回复：用时 ${took}，${account} 已接收。`,
  ],
  queued: ["No reply yet: it is in the queue, and no worker has taken it.", "尚未回复：仍在排队，还没有工作进程接手。"],
  behind: [
    "No reply yet: it is queued behind earlier work in the same conversation.",
    "尚未回复：同一对话中之前的任务还没结束，正在排队。",
  ],
  running: ["No reply yet: a worker is on it now.", "尚未回复：工作进程正在处理。"],
  recovering: [
    "No reply yet: its worker has died or frozen, and the next one will go on from the last step.",
    "尚未回复：工作进程已崩溃或卡住，下一个进程会从上一步继续。",
  ],
  "awaiting-approval": [
    "No reply yet: a tool call is waiting for somebody to /approve or /deny it.",
    "尚未回复：有一次工具调用正在等待 /approve 或 /deny。",
  ],
  "awaiting-subagent": ["No reply yet: it is waiting for a subagent's result.", "尚未回复：正在等待子智能体的结果。"],
  sending: ["The answer is written, and is being sent now.", "回答已生成，正在发送。"],
  blocked: [
    ({ account }: Facts) =>
      `The answer is written, but ${account} is not taking it, so it is being tried again for up to a day.`,
    ({ account }: Facts) => `回答已生成，但 ${account} 暂时无法接收，将持续重试，最长一天。`,
  ],
  dead: [
    ({ account }: Facts) =>
      `The answer was written, but could not be delivered on ${account}, and is now a dead letter.`,
    ({ account }: Facts) => `回答已生成，但无法通过 ${account} 送达，已停止重试。`,
  ],
  dropped: [
    "The answer was written, but an admin dropped it before it was delivered.",
    "回答已生成，但在送达前被管理员丢弃。",
  ],
  silent: [
    "It stayed silent on purpose: it ran, and found nothing new to report.",
    "这是有意的沉默：任务已运行，但没有需要报告的新情况。",
  ],
  stopped: [
    "It did not reply because it was stopped, as by /stop, before it had an answer.",
    "没有回复：在得出回答之前被停止了（例如 /stop）。",
  ],
  stranger: [
    "It did not answer because the sender has not been let in, and strangers reach no model.",
    "没有回答：发送者尚未获准使用，陌生人的消息不会交给模型。",
  ],
  "rate-limited": [
    "It skipped this message because the sender was over the limit of messages in a minute.",
    "这条消息被跳过：发送者超出了每分钟的消息数上限。",
  ],
  budget: ["It did not answer because a budget did not allow the model call.", "没有回答：预算不允许这次模型调用。"],
  model: [
    ({ cause }: Facts) => `It did not answer because no model did: ${cause}.`,
    ({ cause }: Facts) => `没有回答：所有模型都失败了，原因是${cause}。`,
  ],
  crashed: [
    "It gave up because its worker crashed three times on this turn.",
    "已放弃：工作进程在处理这个回合时崩溃了三次。",
  ],
  attachment: ["It did not answer because it could not read the attachment.", "没有回答：无法读取附件。"],
  unroutable: [
    "It did not answer because the router could not store the message.",
    "没有回答：路由服务无法保存这条消息。",
  ],
  notice: [
    "It ended without an answer, as when it runs out of steps or a job's command fails.",
    "回合结束但没有回答，例如步数用尽，或定时任务的命令失败。",
  ],
  lost: [
    "Its end is not known, because its conversation was deleted or restored from a backup meanwhile.",
    "结果未知：期间对话已被删除，或从备份中恢复。",
  ],
});

/** What became of the notice that stands in for an answer. */
const notices = words({
  sent: ["The chat was told.", "已在聊天中告知。"],
  sending: ["A notice is on its way to the chat.", "通知正在发送。"],
  blocked: ["A notice is waiting for the channel.", "通知正在等待渠道恢复。"],
  dead: ["The notice could not be delivered either.", "通知也未能送达。"],
  dropped: ["An admin dropped the notice.", "通知已被管理员丢弃。"],
  lost: ["The notice may not have been sent.", "通知可能没有发出。"],
  none: ["Nothing was sent to the chat.", "没有向聊天发送任何内容。"],
});

const text = words({
  services: ["Check the services", "检查服务"],
  people: ["Open People", "前往成员"],
  letters: ["Open Dead letters", "前往未送达"],
  log: ["The operator's log has the details.", "详情见运行日志。"],
  rate: ["The setting is limits.messages_per_minute.", "对应的设置是 limits.messages_per_minute。"],
  budget: [
    "A limit is used up or held by other turns, or the model has no price to keep a spending limit by.",
    "可能是额度已用完、被其他回合占用，或模型没有定价而无法执行费用上限。",
  ],
});

const SERVICES = { href: "/admin/overview", label: text.services };
const PEOPLE = { href: "/admin/people", label: text.people };
const LINKS: Partial<Record<Verdict, { href: string; label: string }>> = {
  ...{ queued: SERVICES, recovering: SERVICES, blocked: SERVICES, stranger: PEOPLE, budget: PEOPLE },
  dead: { href: "/admin/dead-letters", label: text.letters },
};
const HINTS: Partial<Record<Verdict, string>> = {
  ...{ model: text.log, crashed: text.log, unroutable: text.log, budget: text.budget },
  "rate-limited": text.rate,
};

export function Explanation({ turn }: { turn: TurnDetail }): ReactNode {
  const { verdict, tone } = verdictOf(turn);
  const { state, delivery, steps, account, createdAt, endedAt, now } = turn;
  const sentence = sentences[verdict];
  const cause = describeCause(steps.findLast(({ type }) => type === "model" || type === "cooling")?.failure);
  const took = formatDuration(Math.max(0, (endedAt ?? now) - createdAt));
  const hasNotice =
    state !== "answered" && (delivery || tone === "bad" || (endedAt && tone === "warn" && state !== "lost"));
  const problem = delivery === "dead" ? steps.findLast(({ reason }) => reason)?.reason : turn.problem;
  const link = LINKS[verdict];
  return (
    <Notice tone={tone} title={typeof sentence === "string" ? sentence : sentence({ took, account, cause })}>
      {[hasNotice && notices[delivery ?? "none"], HINTS[verdict], problem].filter(Boolean).join(" ")}
      {link && (
        <p>
          <Link href={link.href}>{link.label}</Link>
        </p>
      )}
    </Notice>
  );
}
