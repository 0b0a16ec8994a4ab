// What jobs store. These shapes are on disk, so a change to one needs a migration.
import * as z from "zod";
import type { Route, Sender } from "./chat.ts";
import type { Role } from "./session-log.ts";
import type { Topic } from "./subjects.ts";

export const HEARTBEAT_FILE = "HEARTBEAT.md";

export type Schedule =
  | { type: "once"; at: number }
  | { type: "interval"; everyMs: number; from: number }
  | { type: "cron"; expression: string };

/** All of a job that is fixed when it is made. A heartbeat has no schedule or zone, since the config has those. */
export type JobDefinition = {
  agent: string;
  route: Route;
  text: string;
  /** The most that it is trusted, since somebody of that role had a hand in it. */
  ceiling?: Role;
  /** The expert that the chat was talking to, whose limits it keeps. */
  expert?: string;
} & (
  | { action: "message" | "command" | "prompt"; schedule: Schedule; zone: string; quiet: boolean }
  | { action: "heartbeat" }
);

/** Marks a session that holds one turn beside a chat's conversation, and is deleted when that ends. */
export interface SideTurn {
  /** What started it, as the chat's model is told, such as "the scheduled job k3f9ab". */
  label: string;
  personId: string;
  /** The key of the chat's first session. */
  chat: string;
  /** Put before its answer. */
  lead?: string;
  /** A person started it through the OpenAI-compatible API, and its answer goes there and not to the chat. */
  completion?: true;
  run?: {
    jobId: string;
    scheduledAt: number;
    action: JobDefinition["action"];
    /** The job is paused at this many failures in a row. */
    maxFailures: number;
  };
}

/** Some job may be due sooner than the schedulers think, or a workspace's files have changed. */
export const jobChanges: Topic<{ workspace?: boolean }> = {
  subject: "picofleet.jobs",
  message: z.object({ workspace: z.boolean().optional() }),
};

/** Whether an account's `allow_from` names the sender. */
export function isListed(allowFrom: string[], { id, username }: Pick<Sender, "id" | "username">): boolean {
  const names = username ? ["*", id, `@${username.toLowerCase()}`] : ["*", id];
  return allowFrom.some((entry) => names.includes(entry));
}
