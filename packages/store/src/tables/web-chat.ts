import type { ColumnTypes } from "../migrations.ts";
import type { Columns } from "../schema.ts";

/** What a chat app would keep. `session_id` is the topic, so each row is erased with its conversation. */
export function webChatTables({ table, text, integer, serial }: Columns) {
  return {
    /** Never changed. Whoever adds one holds the session's lock, so a topic's ids follow the order of commits. */
    webMessages: table("web_messages", {
      id: serial("id"),
      sessionId: text("session_id").notNull(),
      personId: text("person_id").notNull(),
      /** The page's id for a message, or a delivery's key. Two people who become one may have used the same. */
      key: text("key").notNull(),
      /** The steps in the session's log before this position are told by this message or an earlier one. */
      through: integer("through").notNull(),
      content: text("content").notNull(),
      createdAt: integer("created_at").notNull(),
    }),
    /** The words so far of the log entry at `position`. */
    webPreviews: table("web_previews", {
      sessionId: text("session_id").notNull(),
      position: integer("position").notNull(),
      text: text("text").notNull(),
      createdAt: integer("created_at").notNull(),
    }),
    /** Its content is the blob of the same id, which is a draft until a message has it. */
    webFiles: table("web_files", {
      id: text("id").notNull(),
      sessionId: text("session_id").notNull(),
      personId: text("person_id").notNull(),
      facts: text("facts").notNull(),
      bytes: integer("bytes").notNull(),
      isSent: integer("is_sent").notNull(),
      createdAt: integer("created_at").notNull(),
    }),
  };
}

export function webChatDdl({ integer, serialKey }: ColumnTypes): string {
  return `
    create table web_messages (
      id ${serialKey}, session_id text not null, person_id text not null, key text not null,
      through ${integer} not null, content text not null, created_at ${integer} not null,
      unique (person_id, key, session_id)
    );
    create index web_messages_by_session on web_messages (session_id, id);
    create index web_messages_by_age on web_messages (created_at);
    create table web_previews (
      session_id text primary key, position ${integer} not null, text text not null, created_at ${integer} not null
    );
    create table web_files (
      id text primary key, session_id text not null, person_id text not null, facts text not null,
      bytes ${integer} not null, is_sent ${integer} not null, created_at ${integer} not null
    );
    create index web_files_by_person on web_files (person_id, created_at);
    create index web_files_by_session on web_files (session_id);
  `;
}
