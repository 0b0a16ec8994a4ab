import type { Command } from "./commands.ts";

export interface MenuEntry {
  name: Command;
  /** At most 100 characters, which is Discord's limit. */
  description: string;
  takesText: boolean;
}

const entry = (name: Command, description: string, takesText = true): MenuEntry => ({ name, description, takesText });

/** For `/help`, and for platforms that list a bot's commands. */
export const COMMAND_MENU: MenuEntry[] = [
  entry("new", "start a new conversation (files are kept)"),
  entry("stop", "stop what I am doing", false),
  entry("retry", "answer your last message again"),
  entry("compact", "replace this conversation with a summary"),
  entry("model", "list the models, or choose one for this chat"),
  entry("topic", "keep several conversations in this chat"),
  entry("expert", "list the experts, or talk to one"),
  entry("memory", "see and change what I remember"),
  entry("todo", "show my list for the work in hand"),
  entry("cron", "list and manage reminders and scheduled jobs"),
  entry("heartbeat", "see and change what I check regularly"),
  entry("timezone", "show or set your time zone"),
  entry("skills", "list my skills"),
  entry("subagents", "list or cancel work in the background"),
  entry("approve", "allow a request of mine"),
  entry("deny", "refuse a request of mine"),
  entry("login", "get a link to the web app"),
  entry("link", "have one memory in this chat app and another"),
  entry("forget-me", "erase all that I have of you"),
  entry("usage", "show what you have used", false),
  entry("status", "show what I am doing", false),
  entry("help", "show the commands", false),
];
