import type { Session } from "@picofleet/api";
import { words } from "../../lib/language.ts";

const text = words({
  group: [(id: string) => `Group ${id}`, (id: string) => `群组 ${id}`],
  web: ["Web chat", "网页聊天"],
  terminal: ["Terminal", "终端"],
});

export const facts = words({
  title: ["Conversations", "对话记录"],
  channel: ["Channel", "渠道"],
  agent: ["Agent", "智能体"],
  entries: ["Entries", "记录数"],
  active: ["Last active", "最近活动"],
  busy: ["Working", "处理中"],
});

export const entryNames = words({
  user: ["You", "你"],
  assistant: ["Assistant", "助手"],
  tool: ["Tool result", "工具结果"],
  attachment: ["Attachment", "附件"],
  event: ["Event", "事件"],
  summary: ["Summary of what came before", "此前内容的摘要"],
  reset: ["New conversation", "新对话"],
  stopped: ["Stopped", "已停止"],
  failed: ["No answer", "未能回答"],
});

/** Any other account is named by the operator. */
export function channelOf({ account }: Session): string {
  return account === "web" || account === "terminal"
    ? text[account]
    : account.replace(/^./, (first) => first.toUpperCase());
}

export function titleOf(session: Session): string {
  const { own, person, chat, topic, account } = session;
  const whose = own ? channelOf(session) : (person?.name ?? text.group(chat.id));
  const part = topic ?? chat.thread ?? (account === "terminal" && chat.id !== "default" ? chat.id : undefined);
  return part ? `${whose} · ${part}` : whose;
}
