// What a reader finds in another gateway's folder, in a form that no longer depends on which gateway it was.
import type { AccountType } from "@picofleet/config";
import type { Draft } from "@picofleet/store/memory";

export const GATEWAYS = { picoclaw: "PicoClaw", openclaw: "OpenClaw", nanobot: "nanobot" } as const;
export type Gateway = keyof typeof GATEWAYS;

export const AREAS = [
  "owner",
  "model",
  "channel",
  "setting",
  "file",
  "skill",
  "memory",
  "conversation",
  "job",
] as const;
export type Area = (typeof AREAS)[number];

/** One line of the preview. It never holds a secret. */
export interface Item {
  area: Area;
  what: string;
  /** `earlier` was imported by an earlier run, `kept` is here already, and `left` is not carried over. */
  status: "new" | "earlier" | "kept" | "left";
  note?: string;
}

/** Text in any of these values is a template, as in picofleet's config. */
export type Values = Record<string, unknown>;

export interface OldModel {
  name: string;
  /** For `model_list`, one for each key. */
  entries: Values[];
  lacksKey: boolean;
  note?: string;
}

export interface OldAccount {
  /** As the old gateway's sessions and jobs name it. */
  channel: string;
  accountId: string;
  /** Absent if picofleet cannot take it over. Its senders still count as people who wrote to the old gateway. */
  type?: AccountType;
  values: Values;
  senders: string[];
  /** True if the old gateway answered anybody here. */
  isOpen: boolean;
}

export interface Limits {
  deniedTools: string[];
  /** Absent if it had all. */
  skills?: string[];
  /** True if only some commands could run, or only with approval. */
  isExecGuarded?: boolean;
}

export interface OldAgent extends Limits {
  name: string;
  workspace: string;
  model?: string;
  fallbacks: string[];
}

export interface OldRule {
  agent: string;
  channel?: string;
  accountId?: string;
  conditions: Values;
}

/** As much as the source tells of a chat. Its ids may have been put in lower case. */
export interface OldChat {
  type: "chat";
  channel: string;
  accountId?: string;
  kind?: "direct" | "group";
  id?: string;
  thread?: string;
  sender?: string;
}

export type Place =
  | OldChat
  | { type: "terminal"; name: string }
  /** What all direct chats had in common. `last` is whoever was heard last. */
  | { type: "shared"; last?: OldChat }
  | { type: "nowhere"; why: string };

export type Said =
  | { type: "user" | "assistant"; text: string; at?: number; id?: string }
  /** The old gateway's model saw only this, and the messages from `keepsFrom` on. */
  | { type: "summary"; text: string; keepsFrom?: string }
  | { type: "tool" | "damaged" };

export interface OldConversation {
  key: string;
  agent: string;
  place: Place;
  updatedAt: number;
  /** Streams it from the start. */
  read(): AsyncIterable<Said>;
}

export interface OldJob {
  id: string;
  name: string;
  agent: string;
  place: Place;
  action: "message" | "command" | "prompt";
  text: string;
  when: { at: number } | { everyMs: number; from?: number } | { cron: string };
  zone: string;
  enabled: boolean;
  hasRun: boolean;
}

export interface OldMemory {
  agent: string;
  what: string;
  drafts: Draft[];
  /** It was made from everybody's conversations. */
  isMixed?: boolean;
}

export interface Plan {
  models: OldModel[];
  accounts: OldAccount[];
  /** The default one is first, and named "main". */
  agents: OldAgent[];
  routing: OldRule[];
  /** Those that are not about one agent or account. A named thing, such as an MCP server, `joins` an existing config. */
  settings: { path: string[]; value: unknown; joins?: boolean }[];
  /** Lists of `channel:id` that are one person. */
  samePerson: string[][];
  declaredOwner: string[];
  /** Folders of skills for all agents. */
  sharedSkills: string[];
  disabledSkills: string[];
  memories: OldMemory[];
  conversations: OldConversation[];
  jobs: OldJob[];
}
