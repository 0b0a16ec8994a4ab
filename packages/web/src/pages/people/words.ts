import { formatCount, formatDollars } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";

export const shared = words({
  role: ["Role", "角色"],
  account: ["Account", "账号"],
  unlimited: ["No limit", "不限"],
  unlink: ["Unlink", "解除关联"],
});

export const limitNames = words({
  daily_usd: ["Dollars a day", "每日费用"],
  monthly_usd: ["Dollars a month", "每月费用"],
  daily_tokens: ["Tokens a day", "每日 token"],
  monthly_tokens: ["Tokens a month", "每月 token"],
});

export type LimitKind = keyof typeof limitNames;
export const LIMIT_KINDS = Object.keys(limitNames) as LimitKind[];

export function formatLimit(kind: LimitKind, amount: number | "unlimited" | undefined): string {
  if (typeof amount !== "number") return shared.unlimited;
  return kind.endsWith("usd") ? formatDollars(amount) : formatCount(amount);
}

export const admissions = words({
  operator: ["Console token", "控制台令牌"],
  paired: ["Admitted", "已准入"],
  listed: ["While in allow_from", "在 allow_from 名单中"],
  linked: ["Linked", "已关联"],
  none: ["Not admitted any more", "已不再准入"],
});

const ownAccounts: Record<string, string> = words({
  web: ["Web app", "网页"],
  terminal: ["Terminal", "终端"],
  oidc: ["Single sign-on", "单点登录"],
});

export function isChatAccount(account: string): boolean {
  return !Object.hasOwn(ownAccounts, account);
}

/** The console's own ids say nothing to a reader. */
export function nameOfIdentity({
  account,
  id,
  username,
}: {
  account: string;
  id: string;
  username?: string | null;
}): string {
  if (isChatAccount(account)) return `${account} ${id}${username ? ` (@${username})` : ""}`;
  return `${ownAccounts[account]}${username ? ` (${username})` : ""}`;
}
