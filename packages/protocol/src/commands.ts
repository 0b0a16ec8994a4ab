const NAMES = [
  "help",
  "new",
  "stop",
  "status",
  "model",
  "compact",
  "retry",
  "usage",
  "memory",
  "login",
  "forget-me",
  "link",
  "expert",
  "topic",
  "todo",
  "subagents",
  "skills",
  "cron",
  "heartbeat",
  "timezone",
  "approve",
  "deny",
] as const;
export type Command = (typeof NAMES)[number];

// Telegram sends /start when somebody first opens the chat.
const COMMANDS = new Map<string, Command>([...NAMES.map((name) => [name, name] as const), ["start", "help"]]);

/** Any other text that starts with a slash, such as a path, is an ordinary message. */
export function parseCommand(text: string): { command: Command; rest: string } | undefined {
  // Telegram's links can carry nothing but one word after /start.
  const linkCode = /^\/start link_(\w+)$/.exec(text)?.[1];
  if (linkCode) return { command: "link", rest: linkCode };
  const match = /^\s*\/([a-z_-]+)(?:\s+|$)/i.exec(text);
  const command = COMMANDS.get(match?.[1]?.toLowerCase().replace("_", "-") ?? "");
  return match && command ? { command, rest: text.slice(match[0].length) } : undefined;
}
