// Apart from the platforms, so that `--help` loads no schema.
export const ACCOUNT_TYPES = [
  "telegram",
  "discord",
  "slack",
  "feishu",
  "wechat",
  "wecom",
  "dingtalk",
  "qq",
  "line",
  "whatsapp",
  "onebot",
  "maixcam",
  "matrix",
  "irc",
  "email",
] as const;

export type AccountType = (typeof ACCOUNT_TYPES)[number];
