import type { Profile, Report } from "./report.ts";

export interface Group {
  name: string;
  about: string;
  /** It runs only when it, this name or `all` is given. */
  slow?: "growth" | "scaling";
  /** Both stores, unless given. */
  profiles?: Profile[];
  load(): Promise<{ measure(profile: Profile, report: Report): Promise<void> }>;
}

export const GROUPS: Group[] = [
  {
    name: "turns",
    about: "Start, memory, a turn by each interface, throughput",
    profiles: ["baseline", "sqlite", "postgres"],
    load: () => import("./groups/turns.ts"),
  },
  { name: "tools", about: "Turns that call a tool or an MCP server", load: () => import("./groups/tools.ts") },
  { name: "search", about: "Memory and history search", load: () => import("./groups/search.ts") },
  { name: "skills", about: "50 to 2,000 skills", load: () => import("./groups/skills.ts") },
  { name: "replies", about: "A reply of up to 1 MB, rendered and split", load: () => import("./groups/replies.ts") },
  { name: "files", about: "A file of up to 20 MB, in and out", load: () => import("./groups/files.ts") },
  { name: "scheduler", about: "Lateness, with up to 100,000 jobs stored", load: () => import("./groups/scheduler.ts") },
  { name: "console", about: "Each page in Chromium, and its requests", load: () => import("./groups/console.ts") },
  { name: "cli", about: "Each command", load: () => import("./groups/cli.ts") },
  { name: "backup", about: "Backup, restore and import", load: () => import("./groups/backup.ts") },
  {
    name: "board",
    about: "20 busy chats on one core and 256 MB",
    profiles: ["sqlite"],
    load: () => import("./groups/board.ts"),
  },
  {
    name: "large-store",
    about: "100,000 sessions and 1,000,000 messages",
    slow: "growth",
    load: () => import("./groups/large-store.ts"),
  },
  {
    name: "endurance",
    about: "Memory after 5,000 and 50,000 turns",
    slow: "growth",
    profiles: ["sqlite"],
    load: () => import("./groups/endurance.ts"),
  },
  {
    name: "workers",
    about: "More workers, chats in flight, takeover",
    slow: "scaling",
    profiles: ["postgres"],
    load: () => import("./groups/workers.ts"),
  },
  {
    name: "services",
    about: "What each service uses for a lifelike turn",
    slow: "scaling",
    profiles: ["postgres"],
    load: () => import("./groups/services.ts"),
  },
];
