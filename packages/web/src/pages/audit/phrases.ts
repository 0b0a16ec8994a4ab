import type { OutputOf } from "@picofleet/api/calls";
import { roleNames } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { formatLimit, LIMIT_KINDS, type LimitKind, limitNames } from "../people/words.ts";

export type Entry = OutputOf<"GET /api/audit">["items"][number];

/** `{subject}` is the person to whom it was done, and any other name in braces is a field of the detail. */
const phrases: Record<string, string> = words({
  "approval.requested": ["Asked for approval to use {tool} for {subject}", "为 {subject} 请求批准使用 {tool}"],
  "approval.approved": ["Approved {tool} for {subject}", "批准了 {subject} 使用 {tool}"],
  "approval.denied": ["Denied {tool} for {subject}", "拒绝了 {subject} 使用 {tool}"],
  "approval.expired": ["The request of {subject} to use {tool} expired", "{subject} 使用 {tool} 的请求已过期"],
  "approval.cancelled": ["Cancelled the request of {subject} to use {tool}", "取消了 {subject} 使用 {tool} 的请求"],
  "approval.read": ["Read the requests for approval of {subject}", "查看了 {subject} 的审批请求"],
  "channel.login": ["Logged the channel {account} in", "登录了渠道 {account}"],
  "config.change": ["Changed the settings", "修改了设置"],
  "console.claim": ["Claimed the deployment", "认领了此部署"],
  "conversation.read": ["Read a conversation of {subject}", "查看了 {subject} 的对话"],
  "conversation.export": ["Exported a conversation of {subject}", "导出了 {subject} 的对话"],
  "gateway.restart": ["Restarted the gateway", "重启了网关"],
  "identity.link": ["Linked an account on {account}", "关联了 {account} 上的账号"],
  "identity.unlink": ["Unlinked the {account} account of {subject}", "解除了 {subject} 的 {account} 账号关联"],
  "invitation.revoke": ["Withdrew an invitation", "撤回了一份邀请"],
  "login.start": ["Logged in", "登录"],
  "login.end": ["Ended a login", "结束了一次登录"],
  "login.link": ["Made a login link", "生成了登录链接"],
  "oidc.attach": ["Connected single sign-on", "绑定了单点登录"],
  "oidc.detach": ["Disconnected single sign-on", "解绑了单点登录"],
  "pairing.approve": ["Let {subject} in on {account} as {role}", "准入了 {account} 上的 {subject}，角色为{role}"],
  "pairing.decline": ["Declined the stranger {account} {sender}", "拒绝了陌生人 {account} {sender}"],
  "pairing.revoke": ["Undid the pairing of {subject} on {account}", "撤销了 {subject} 在 {account} 上的配对"],
  "person.budget": ["Set the budget of {subject}", "设置了 {subject} 的预算"],
  "person.invite": ["Invited somebody as {role}", "发出了邀请，角色为{role}"],
  "person.join": ["Joined as {role}", "以{role}身份加入"],
  "person.remove": ["Removed the access of {subject}", "移除了 {subject} 的访问权限"],
  "person.restore": ["Restored the access of {subject}", "恢复了 {subject} 的访问权限"],
  "person.role": ["Changed the role of {subject} from {was} to {role}", "将 {subject} 的角色从{was}改为{role}"],
  "prompt.edit": ["Edited {file} of the agent {agent}", "编辑了智能体 {agent} 的 {file}"],
  "reply.read": ["Read an undelivered reply to {subject}", "查看了发给 {subject} 的未送达回复"],
  "reply.retry": ["Sent an undelivered reply to {subject} again", "重发了给 {subject} 的未送达回复"],
  "reply.drop": ["Dropped an undelivered reply to {subject}", "丢弃了给 {subject} 的未送达回复"],
  "skill.install": ["Installed the skill {name}", "安装了技能 {name}"],
  "skill.remove": ["Removed the skill {name}", "移除了技能 {name}"],
  "team-memory.change": ["Changed the team's memory", "修改了团队记忆"],
  "token.create": ["Made an API token", "创建了 API 令牌"],
  "token.revoke": ["Revoked an API token", "撤销了 API 令牌"],
});

const labels: Record<string, string> = {
  ...limitNames,
  ...words({
    account: ["Channel", "渠道"],
    chat: ["Chat", "聊天"],
    keys: ["Settings", "设置项"],
    reason: ["Reason", "原因"],
    source: ["Source", "来源"],
    via: ["Through", "方式"],
  }),
};

const ways: Record<string, string> = words({
  link: ["a link", "链接"],
  invitation: ["an invitation", "邀请"],
  oidc: ["single sign-on", "单点登录"],
  browser: ["the web app", "网页"],
  command: ["the command line", "命令行"],
  operator: ["the console's token", "控制台令牌"],
});

const text = words({ group: ["a group", "某个群组"], about: ["About", "涉及"] });

/** Ids that tell a reader nothing. The API and the command give them. */
const UNSHOWN = ["id", "invitation", "session", "state"];

function shown(key: string, value: Entry["detail"][string]): string {
  if (key === "role" || key === "was") return roleNames[value as keyof typeof roleNames] ?? String(value);
  if (key === "via" && Object.hasOwn(ways, String(value))) return String(ways[String(value)]);
  const isLimit = LIMIT_KINDS.includes(key as LimitKind);
  return isLimit ? formatLimit(key as LimitKind, value as number | "unlimited") : String(value);
}

/** An action without a phrase is shown as it is. `rest` has whatever the phrase leaves out. */
export function describe({ action, actor, subject, detail }: Entry): { sentence: string; rest: string } {
  const phrase = Object.hasOwn(phrases, action) ? String(phrases[action]) : action;
  const sentence = phrase.replaceAll(/\{(\w+)\}/g, (_, key: string) =>
    key === "subject" ? (subject?.name ?? text.group) : shown(key, detail[key] ?? "?"),
  );
  const isLeftOut = (key: string): boolean => !phrase.includes(`{${key}}`);
  const rest = Object.entries(detail)
    .filter(([key, value]) => isLeftOut(key) && value !== "" && !UNSHOWN.includes(key))
    .map(([key, value]) => `${labels[key] ?? key}: ${shown(key, value)}`);
  if (subject && subject.id !== actor?.id && isLeftOut("subject")) rest.unshift(`${text.about}: ${subject.name}`);
  return { sentence, rest: rest.join(" · ") };
}
