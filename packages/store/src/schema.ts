// The tables, once for both dialects. Columns are only text and integers: times are milliseconds by the
// database's clock, and anything that a user or model wrote is JSON, which escapes the NUL that Postgres rejects.
// Keys and indexes are in migrations.ts. Tables that are not on every message's way are in tables/, with theirs.

import type { Role } from "@picofleet/protocol";
import type { PgBigInt53BuilderInitial, PgTextBuilderInitial, pgTable } from "drizzle-orm/pg-core";
import { approvalTables } from "./tables/approvals.ts";
import { auditTables } from "./tables/audit.ts";
import { blobTables } from "./tables/blobs.ts";
import { channelTables } from "./tables/channels.ts";
import { completionTables } from "./tables/completions.ts";
import { cooldownTables } from "./tables/cooldowns.ts";
import { credentialTables } from "./tables/credentials.ts";
import { expertTables } from "./tables/experts.ts";
import { importTables } from "./tables/imports.ts";
import { jobTables } from "./tables/jobs.ts";
import { linkingTables } from "./tables/linking.ts";
import { loginTables } from "./tables/logins.ts";
import { memoryTables } from "./tables/memory.ts";
import { skillTables } from "./tables/skills.ts";
import { subagentTables } from "./tables/subagents.ts";
import { todoTables } from "./tables/todos.ts";
import { topicTables } from "./tables/topics.ts";
import { triggerTables } from "./tables/triggers.ts";
import { turnTables } from "./tables/turns.ts";
import { usageTables } from "./tables/usage.ts";
import { webChatTables } from "./tables/web-chat.ts";

/** Typed as Postgres's builders. SQLite's have the same methods, as far as they are used here. */
export interface Columns {
  table: typeof pgTable;
  text(name: string): PgTextBuilderInitial<string, [string, ...string[]]>;
  integer(name: string): PgBigInt53BuilderInitial<string>;
  /** A key that the database assigns, counting upward and never reused. */
  serial(name: string): ReturnType<PgBigInt53BuilderInitial<string>["generatedByDefaultAsIdentity"]>;
}

export type Tables = ReturnType<typeof defineTables>;

export function defineTables(columns: Columns) {
  const { table, text, integer, serial } = columns;
  /**
   * `due_at` is when somebody must next look at the row. With an `owner` it is the end of that owner's
   * lease. `epoch` rises with every claim, and each later write must name it.
   */
  const lease = () => ({ owner: text("owner"), epoch: integer("epoch").notNull(), dueAt: integer("due_at") });

  return {
    people: table("people", {
      id: text("id").notNull(),
      name: text("name").notNull(),
      role: text("role").$type<Role>().notNull(),
      /** As set with `/timezone`. */
      zone: text("zone"),
      /** Their own limits, as set in the web app. */
      budget: text("budget"),
      /** Set while they have no access, whatever the config lists. */
      removedAt: integer("removed_at"),
      /** Set once linking has made them part of that person. The row stays, since logs name it. */
      mergedInto: text("merged_into"),
      createdAt: integer("created_at").notNull(),
    }),
    identities: table("identities", {
      account: text("account").notNull(),
      senderId: text("sender_id").notNull(),
      personId: text("person_id").notNull(),
      /** As at their last message, for judging an `@username` in `allow_from` when they are not writing. */
      username: text("username"),
      /** Null for a sender who is admitted only while `allow_from` lists them. For OIDC, the last login. */
      pairedAt: integer("paired_at"),
      /** Set for a stranger who was linked, and is admitted only while their person has access in another way. */
      vouchedAt: integer("vouched_at"),
      /** The role that it had before linking gave it a higher one. */
      ownRole: text("own_role").$type<Role>(),
      windowStart: integer("window_start").notNull(),
      windowCount: integer("window_count").notNull(),
    }),
    pairings: table("pairings", {
      code: text("code").notNull(),
      account: text("account").notNull(),
      senderId: text("sender_id").notNull(),
      sender: text("sender").notNull(),
      route: text("route").notNull(),
      /** A declined request stays until it expires, so that its sender gets no new code. */
      declinedAt: integer("declined_at"),
      expiresAt: integer("expires_at").notNull(),
    }),
    seen: table("seen", {
      /** The account's name, a slash, and the bot that it had. */
      account: text("account").notNull(),
      chatId: text("chat_id").notNull(),
      messageId: text("message_id").notNull(),
      /** Why the message got no answer, if that was deliberate. */
      silence: text("silence"),
      createdAt: integer("created_at").notNull(),
    }),
    agents: table("agents", {
      name: text("name").notNull(),
      promptFiles: text("prompt_files").notNull(),
      version: text("version").notNull(),
    }),
    /** The database adds a column `owner`, made from the key. It is left out here, so that no archive has it. */
    scopes: table("scopes", {
      id: text("id").notNull(),
      key: text("key").notNull(),
      shard: integer("shard").notNull(),
    }),
    sessions: table("sessions", {
      id: text("id").notNull(),
      key: text("key").notNull(),
      agent: text("agent").notNull(),
      scopeId: text("scope_id").notNull(),
      shard: integer("shard").notNull(),
      route: text("route").notNull(),
      /** The person's role in a direct chat, and null in a group. */
      role: text("role").$type<Role>(),
      /** The `model_name` chosen with `/model`. */
      model: text("model"),
      /** The name chosen with `/expert`, or given to a subagent. */
      expert: text("expert"),
      /** Set for a subagent, whose answer goes to that session and not to the chat. */
      parentId: text("parent_id"),
      /** The filters on tools and skills that a subagent has from its ancestors. */
      restrictions: text("restrictions"),
      /** Set for a side turn, such as a job's, which is deleted when it ends. */
      side: text("side"),
      /** On a chat's first session, the session that gets its messages instead. */
      currentTopic: text("current_topic"),
      /** 1 while its turn waits for an event. It then has no owner and is not due. */
      parked: integer("parked").notNull(),
      logLength: integer("log_length").notNull(),
      /** The position of the first log entry that the model still sees. */
      contextFrom: integer("context_from").notNull(),
      /** How many workers have died during the current turn. */
      crashes: integer("crashes").notNull(),
      /** The inbox id of the latest stop or interrupt. */
      stopItem: integer("stop_item").notNull(),
      previewId: text("preview_id"),
      /** When a worker last committed to it. */
      activeAt: integer("active_at"),
      ...lease(),
    }),
    inbox: table("inbox", {
      id: serial("id"),
      sessionId: text("session_id").notNull(),
      item: text("item").notNull(),
    }),
    log: table("session_log", {
      sessionId: text("session_id").notNull(),
      position: integer("position").notNull(),
      entry: text("entry").notNull(),
      createdAt: integer("created_at").notNull(),
    }),
    /** A row is deleted once sent. One without `due_at` is a dead letter. */
    outbox: table("outbox", {
      id: serial("id"),
      chat: text("chat").notNull(),
      sessionId: text("session_id"),
      reply: text("reply").notNull(),
      nextChunk: integer("next_chunk").notNull(),
      /** Sends of the next chunk that were started and are not known to have failed. */
      unconfirmed: integer("unconfirmed").notNull(),
      /** The channel process that alone may repeat the next chunk. */
      repeater: text("repeater"),
      failures: integer("failures").notNull(),
      error: text("error"),
      createdAt: integer("created_at").notNull(),
      ...lease(),
    }),
    ...blobTables(columns),
    ...completionTables(columns),
    ...cooldownTables(columns),
    ...credentialTables(columns),
    ...memoryTables(columns),
    ...usageTables(columns),
    ...topicTables(columns),
    ...todoTables(columns),
    ...subagentTables(columns),
    ...skillTables(columns),
    ...expertTables(columns),
    ...approvalTables(columns),
    ...channelTables(columns),
    ...importTables(columns),
    ...jobTables(columns),
    ...webChatTables(columns),
    ...triggerTables(columns),
    ...turnTables(columns),
    ...linkingTables(columns),
    ...auditTables(columns),
    ...loginTables(columns),
  };
}
