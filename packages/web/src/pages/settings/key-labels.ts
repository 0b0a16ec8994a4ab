import { words } from "../../lib/language.ts";

const LABELS: Record<string, string> = words({
  token: ["Token", "令牌"],
  mode: ["Mode", "模式"],
  api_root: ["API address", "API 地址"],
  access_token: ["Access token", "访问令牌"],
  password: ["Password", "密码"],
  address: ["Address", "地址"],
  server: ["Server", "服务器"],
  homeserver: ["Homeserver", "主服务器"],
  host: ["Host", "监听地址"],
  port: ["Port", "端口"],
  nick: ["Nick", "昵称"],
  username: ["User name", "用户名"],
  display_name: ["Display name", "显示名称"],
  bot_name: ["Bot name", "机器人名称"],
  channels: ["Channels", "频道"],
  mailbox: ["Mailbox", "邮箱文件夹"],
  imap_host: ["IMAP server", "IMAP 服务器"],
  imap_port: ["IMAP port", "IMAP 端口"],
  smtp_host: ["SMTP server", "SMTP 服务器"],
  smtp_port: ["SMTP port", "SMTP 端口"],
  sasl_password: ["SASL password", "SASL 密码"],
  authserv_id: ["Authentication server", "认证服务器标识"],
  is_lark: ["The app is on Lark", "应用创建于 Lark"],
  ws_url: ["WebSocket address", "WebSocket 地址"],
  bridge_url: ["Bridge address", "桥接地址"],
  own_number: ["The bot's number", "机器人的号码"],
  streaming: ["Streaming", "流式显示"],
  trigger: ["Trigger", "触发器"],
});

/** Most others are the platforms' own terms, which their consoles leave in English. */
export function labelOf(key: string): string {
  const spelt = key
    .replaceAll("_", " ")
    .replaceAll(/\b(id|url|api|cdn|tls|aes|imap|smtp|sasl)\b/g, (word) => word.toUpperCase());
  return LABELS[key] ?? spelt.charAt(0).toUpperCase() + spelt.slice(1);
}
