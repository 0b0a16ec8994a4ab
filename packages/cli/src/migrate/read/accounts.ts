import type { AccountType } from "@picofleet/config";
import type { OldAccount, Values } from "../plan.ts";
import { type Fields, fold } from "./fields.ts";
import type { Source } from "./source.ts";
import { resolved, templateOf } from "./template.ts";

export const DEFAULT_ACCOUNT = "default";

/** Our keys, each followed by what else it is called. */
const KEYS: Record<AccountType, string[]> = {
  telegram: ["token bot_token", "api_root base_url"],
  discord: ["token"],
  slack: ["bot_token", "app_token", "signing_secret"],
  feishu: ["app_id", "app_secret", "encrypt_key", "is_lark"],
  wechat: [],
  wecom: ["bot_id", "secret", "websocket_url", "corp_id", "corp_secret", "agent_id", "token", "encoding_aes_key"],
  dingtalk: ["client_id", "client_secret"],
  qq: ["app_id", "app_secret secret client_secret"],
  line: ["channel_secret", "channel_access_token"],
  whatsapp: ["bridge_url"],
  onebot: ["ws_url", "access_token"],
  maixcam: ["host", "port"],
  matrix: ["homeserver", "access_token"],
  irc: ["server", "tls", "nick", "user", "password", "sasl_user", "sasl_password", "nickserv_password"],
  email: [
    "address from_address imap_username",
    "username imap_username",
    "password imap_password",
    "imap_host",
    "imap_port",
    "smtp_host",
    "smtp_port",
    "mailbox imap_mailbox",
  ],
};
const SWITCHES = ["is_lark", "tls"];
const TYPES = new Map<string, AccountType>([
  ...Object.keys(KEYS).map((type) => [type, type] as [string, AccountType]),
  ["weixin", "wechat"],
  ["openclawweixin", "wechat"],
  ["wecomapp", "wecom"],
  ["qqbot", "qq"],
  ["lark", "feishu"],
]);

export interface AccountFacts {
  channel: string;
  accountId?: string;
  /** If it is not the channel's name. */
  platform?: string;
  fields: Fields;
  /** As the old gateway lists them. */
  allowed: string[];
  isOpen: boolean;
}

export function accountOf(source: Source, facts: AccountFacts): OldAccount {
  const { channel, accountId = DEFAULT_ACCOUNT, platform = channel, fields } = facts;
  const allowed = facts.allowed.map((entry) => senderIn(resolved(source, entry), [platform, channel]));
  const account = {
    channel: channel.toLowerCase(),
    accountId: accountId.toLowerCase(),
    senders: [...new Set(allowed)].filter((entry) => entry && entry !== "*"),
    isOpen: facts.isOpen || allowed.includes("*"),
  };
  const type = TYPES.get(fold(platform));
  const hasOwnBridge = type === "whatsapp" && (source.gateway !== "picoclaw" || fields.flag("use_native"));
  if (!type || hasOwnBridge) {
    fields.take();
    const why = type
      ? "Its WhatsApp login works only in that gateway. See channels/whatsapp.md for a bridge or the Cloud API."
      : "picofleet has no such channel.";
    source.leave("channel", labelOf(account), why);
    return { ...account, values: {} };
  }
  const values: Values = {};
  for (const names of KEYS[type].map((each) => each.split(" "))) {
    const [key = ""] = names;
    const field = fields.at(key).over(...names.slice(1).map((name) => fields.at(name)));
    values[key] = SWITCHES.includes(key) ? field.flag() : templateOf(source, field, `${labelOf(account)}_${key}`);
  }
  return {
    ...account,
    type,
    values: { ...values, ...particulars(type, fields, values), ...groupsOf(source, account, type, fields) },
  };
}

/** picofleet admits people and not groups, so it can only hear all groups or none. */
function groupsOf(
  source: Source,
  account: Pick<OldAccount, "channel" | "accountId">,
  type: AccountType,
  fields: Fields,
): Values {
  const policy = fields.text("group_policy");
  const sections = ["groups", "guilds", "rooms", ...(type === "slack" ? ["channels"] : [])];
  const isListed =
    sections.some((section) =>
      fields
        .at(section)
        .entries()
        .some(([id]) => id !== "*"),
    ) || ["group_allow_from", "allow_channels"].some((key) => fields.texts(key).length > 0);
  const hasWildcard = sections.some((section) => fields.at(section).entries().length > 0);
  if (policy === "disabled" || (policy === "allowlist" && !isListed && !hasWildcard)) return { group_triggers: [] };
  if (isListed) {
    const why =
      "Here whoever is admitted is answered in any group that the bot is in, and nobody else is. Take it out of other groups.";
    source.leave("channel", `the lists of groups and their senders of ${labelOf(account)}`, why);
  }
  // Answering only when mentioned is what picofleet does by default.
  const trigger = fields.at("group_trigger").over(fields);
  const isChoosy =
    trigger.flag("mention_only") || trigger.at("prefixes").over(fields.at("group_trigger_prefix")).exists;
  if (source.gateway === "picoclaw" && !isChoosy && type !== "maixcam") {
    const why =
      'There it answered every message, and here those that address it. For all, set group_triggers to ["always"].';
    source.leave("channel", `${labelOf(account)} in groups`, why);
  }
  return policy === "open" && source.gateway === "nanobot" ? { group_triggers: ["always"] } : {};
}

export function labelOf({ channel, accountId }: Pick<OldAccount, "channel" | "accountId">): string {
  return accountId === DEFAULT_ACCOUNT ? channel : `${channel}-${accountId}`;
}

/** From `platform:id`, `user:id`, `<@id>` and `id|username`. */
export function senderIn(entry: string, platforms: string[]): string {
  const [id = ""] = entry.trim().split("|");
  const [prefix = "", ...rest] = id.split(":");
  const isPrefixed = rest.length > 0 && [...platforms, "tg", "user"].some((each) => fold(each) === fold(prefix));
  return isPrefixed ? senderIn(rest.join(":"), platforms) : id.replace(/^<@!?(\w+)>$/, "$1");
}

function particulars(type: AccountType, fields: Fields, values: Values): Values {
  const prefixes = [...fields.at("group_trigger").texts("prefixes"), ...fields.texts("group_trigger_prefix")];
  const common = prefixes.length > 0 ? { group_prefixes: prefixes } : {};
  switch (type) {
    case "slack":
      return { ...common, mode: fields.text("mode") === "http" ? "webhook" : undefined };
    case "feishu": {
      const domain = fields.text("domain");
      const api_root = domain?.includes("://") ? domain : undefined;
      return { ...common, api_root, is_lark: domain === "lark" || values.is_lark || undefined };
    }
    case "email":
      // The port that nanobot assumes.
      return { ...common, smtp_port: values.smtp_port ?? 587 };
    case "wecom":
      return { ...common, mode: values.corp_id ? "app" : undefined };
    case "irc": {
      const server = values.server ?? [fields.text("host"), fields.text("port")].filter(Boolean).join(":");
      return { ...common, server, channels: fields.texts("channels") };
    }
    default:
      return common;
  }
}
