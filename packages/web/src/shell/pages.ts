import type { Role } from "@picofleet/protocol";
import {
  Activity,
  Bot,
  Brain,
  CalendarClock,
  ChartColumn,
  CircleUser,
  Coins,
  Folder,
  LayoutDashboard,
  type LucideIcon,
  MailWarning,
  MessageSquare,
  MessagesSquare,
  Plug,
  Puzzle,
  ScrollText,
  Settings,
  Users,
} from "lucide-react";
import { words } from "../lib/language.ts";
import type { LoadPage } from "./on-demand.tsx";

export interface PageEntry {
  /** The page also gets every path below this one. */
  path: string;
  title: string;
  icon: LucideIcon;
  access: Role;
  load: LoadPage;
}

const text = words({
  chat: ["Chat", "聊天"],
  memory: ["Memory", "记忆"],
  jobs: ["Jobs", "定时任务"],
  files: ["Files", "文件"],
  usage: ["Usage", "用量"],
  account: ["Account", "账户"],
  overview: ["Overview", "概览"],
  turns: ["Turns", "回合"],
  conversations: ["Conversations", "对话记录"],
  spending: ["Use and cost", "用量与费用"],
  people: ["People", "成员"],
  agents: ["Agents", "智能体"],
  skills: ["Skills", "技能"],
  mcp: ["MCP servers", "MCP 服务器"],
  deadLetters: ["Dead letters", "未送达"],
  audit: ["Audit log", "审计日志"],
  settings: ["Settings", "设置"],
});

function page(path: string, title: string, icon: LucideIcon, access: Role, load: LoadPage): PageEntry {
  return { path, title, icon, access, load };
}

export const PAGES: PageEntry[] = [
  page("/chat", text.chat, MessageSquare, "guest", () => import("../pages/chat/page.tsx")),
  page("/memory", text.memory, Brain, "guest", () => import("../pages/memory/page.tsx")),
  page("/jobs", text.jobs, CalendarClock, "member", () => import("../pages/jobs/page.tsx")),
  page("/files", text.files, Folder, "guest", () => import("../pages/files/page.tsx")),
  page("/conversations", text.conversations, MessagesSquare, "guest", () => import("../pages/conversations/page.tsx")),
  page("/usage", text.usage, Coins, "guest", () => import("../pages/usage/page.tsx")),
  page("/account", text.account, CircleUser, "guest", () => import("../pages/account/page.tsx")),
  page("/admin/overview", text.overview, LayoutDashboard, "admin", () => import("../pages/overview/page.tsx")),
  page("/admin/turns", text.turns, Activity, "admin", () => import("../pages/turns/page.tsx")),
  page("/admin/usage", text.spending, ChartColumn, "admin", () => import("../pages/spending/page.tsx")),
  page("/admin/people", text.people, Users, "admin", () => import("../pages/people/page.tsx")),
  page("/admin/agents", text.agents, Bot, "admin", () => import("../pages/agents/page.tsx")),
  page("/admin/skills", text.skills, Puzzle, "admin", () => import("../pages/skills/page.tsx")),
  page("/admin/mcp", text.mcp, Plug, "admin", () => import("../pages/mcp/page.tsx")),
  page("/admin/dead-letters", text.deadLetters, MailWarning, "admin", () => import("../pages/dead-letters/page.tsx")),
  page("/admin/audit", text.audit, ScrollText, "admin", () => import("../pages/audit/page.tsx")),
  page("/admin/settings", text.settings, Settings, "owner", () => import("../pages/settings/page.tsx")),
];

export function isWithin(path: string, page: PageEntry): boolean {
  return `${path}/`.startsWith(`${page.path}/`);
}
