// The config as services see it: defaults filled in, `${VAR}` expanded, paths absolute.

import type { Account } from "./accounts/index.ts";
import type { AgentsSettings } from "./agents.ts";
import type { Budgets, Price } from "./budgets.ts";
import type { DevicesSettings } from "./devices.ts";
import type { McpSettings } from "./mcp.ts";
import type { MediaSettings } from "./media.ts";
import type { MemorySettings } from "./memory.ts";
import type { OidcSettings } from "./oidc.ts";
import type { PermissionsSettings } from "./permissions.ts";
import type { SchedulerSettings } from "./scheduler.ts";
import type { SkillsSettings } from "./skills.ts";
import type { TriggersSettings } from "./triggers.ts";
import type { WebSettings } from "./web.ts";

/** A value that is resolved only by the service that uses it, so the others need not be given its variable. */
export interface Secret {
  /** Throws an `OperatorError` that names the file, the key and the variable if that is not set. */
  reveal(): string;
}

export interface ModelEntry {
  model_name: string;
  /** `protocol/id`; the id may hold more slashes. */
  model: string;
  api_base?: string;
  api_key?: Secret;
  /** In tokens. */
  context_window: number;
  max_tokens?: number;
  reasoning_effort?: "none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";
  vision?: boolean;
  price?: Price;
  timeouts: { first_token_seconds: number; idle_seconds: number; total_seconds: number };
}

export interface WebhookSettings {
  host: string;
  port: number;
  /** Without a trailing slash. */
  public_url?: string;
}

export interface ExecSettings {
  timeout_seconds: number;
  memory_mb: number;
  max_processes: number;
  /** `public` reaches the internet, but not this host, its LAN or link-local addresses. */
  network: "public" | "none";
}

export interface Config {
  version: 1;
  model_list: ModelEntry[];
  agents: AgentsSettings;
  /** By account name. */
  channels: Record<string, Account>;
  webhooks: WebhookSettings;
  console: { host: string; port: number; public_url?: string; token?: Secret; oidc?: OidcSettings };
  tools: { exec: ExecSettings; web: WebSettings };
  permissions: PermissionsSettings;
  mcp: McpSettings;
  skills: SkillsSettings;
  memory: MemorySettings;
  media: MediaSettings;
  budgets: Budgets;
  scheduler: SchedulerSettings;
  triggers: TriggersSettings;
  devices: DevicesSettings;
  /** 0 keeps all. */
  retention: { history_days: number };
  executor: { shards: number };
  limits: {
    /** From one sender. 0 lifts the limit. */
    messages_per_minute: number;
    /** Turns that one worker runs at once. */
    concurrent_turns: number;
  };
  log: { level: "debug" | "info" | "warn" | "error" };
}
