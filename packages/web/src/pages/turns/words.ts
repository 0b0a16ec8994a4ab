import type { OutputOf } from "@picofleet/api/calls";
import { words } from "../../lib/language.ts";
import type { Tone } from "../../ui/states.tsx";

export type Turn = OutputOf<"GET /api/turns">["items"][number];
export type TurnDetail = OutputOf<"GET /api/turns/:id">;

const states = words({
  queued: ["Queued", "排队中"],
  behind: ["Queued", "排队中"],
  running: ["Running", "处理中"],
  recovering: ["Worker lost", "等待接管"],
  "awaiting-approval": ["Awaiting approval", "等待审批"],
  "awaiting-subagent": ["Awaiting a subagent", "等待子智能体"],
  answered: ["Delivered", "已送达"],
  silent: ["Nothing to say", "无需回复"],
  stopped: ["Stopped", "已停止"],
  stranger: ["Not let in", "未获准入"],
  "rate-limited": ["Rate limit", "超出频率限制"],
  budget: ["Over budget", "超出预算"],
  model: ["Model failed", "模型出错"],
  crashed: ["Crashed", "已崩溃"],
  attachment: ["Unreadable file", "附件无法读取"],
  unroutable: ["Not stored", "未能保存"],
  notice: ["Not finished", "未完成"],
  lost: ["Interrupted", "已中断"],
  sending: ["Sending", "发送中"],
  blocked: ["Channel down", "渠道不通"],
  dead: ["Dead letter", "未送达"],
  dropped: ["Dropped", "已丢弃"],
});

export type Verdict = keyof typeof states;

const TONES: Record<Tone, Verdict[]> = {
  good: ["answered"],
  accent: ["queued", "behind", "running", "awaiting-approval", "awaiting-subagent", "sending"],
  neutral: ["silent", "stopped", "dropped"],
  warn: ["stranger", "rate-limited", "budget", "recovering", "blocked", "attachment", "notice", "lost"],
  bad: ["model", "crashed", "unroutable", "dead"],
};

/** An answered turn is judged by its delivery. */
export function verdictOf({ state, delivery }: Turn): { verdict: Verdict; label: string; tone: Tone } {
  const verdict = state === "answered" && delivery && delivery !== "sent" ? delivery : state;
  const tone = (Object.keys(TONES) as Tone[]).find((each) => TONES[each].includes(verdict)) ?? "neutral";
  return { verdict, label: states[verdict], tone };
}

const causes = words({
  auth: ["the provider refused the API key", "服务商拒绝了 API 密钥"],
  billing: ["the credit or quota is used up", "余额或配额已用完"],
  "not-found": ["the model was not found", "找不到该模型"],
  "rate-limit": ["the provider is limiting our rate", "被服务商限流"],
  overloaded: ["the provider is overloaded", "服务商过载"],
  unreachable: ["the provider cannot be reached", "无法连接服务商"],
  proxy: ["the network proxy does not reach it", "无法通过网络代理连接"],
  timeout: ["the model stopped responding", "模型响应超时"],
  "context-overflow": ["the conversation is too long", "对话过长"],
  format: ["the provider rejected the request", "服务商拒绝了请求"],
  declined: ["the model or its filter declined", "被模型或内容过滤器拒绝"],
  empty: ["the response was empty", "模型返回了空内容"],
  "cut-short": ["cut short", "被中止"],
  unknown: ["the provider reported an error", "服务商返回了错误"],
});

/** Why a model failed. A newer worker may name a cause that this page does not know. */
export function describeCause(code: string | undefined): string {
  return causes[code as keyof typeof causes] ?? causes.unknown;
}

const text = words({
  message: ["Message", "消息"],
  job: [(id: string) => `Job ${id}`, (id: string) => `定时任务 ${id}`],
  heartbeat: ["Heartbeat", "心跳"],
  trigger: ["Trigger", "触发器"],
  event: ["Late result", "后续结果"],
  stranger: [(id: string) => `Stranger ${id}`, (id: string) => `陌生人 ${id}`],
  group: [(id: string) => `group ${id}`, (id: string) => `群聊 ${id}`],
  direct: ["direct", "私聊"],
});

export function describeSource({ source, name = "" }: Turn): string {
  if (source === "command") return `/${name}`;
  return source === "job" ? text.job(name) : text[source];
}

export function describeSender({ person, senderId = "" }: Turn): string {
  return person ? person.name || person.id : text.stranger(senderId);
}

export function describePlace({ account, chat }: Pick<Turn, "account" | "chat">): string {
  return `${account} · ${chat.kind === "group" ? text.group(chat.id) : text.direct}`;
}
