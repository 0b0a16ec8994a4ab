import type { ColumnTypes } from "../migrations.ts";
import type { Columns } from "../schema.ts";

export function completionTables({ table, text, integer }: Columns) {
  return {
    /** Requests to the OpenAI-compatible API, kept for a while so that a retry finds what became of the first try. */
    completions: table("completions", {
      /** Also the id of its turn's session, which it outlasts. */
      id: text("id").notNull(),
      personId: text("person_id").notNull(),
      /** A hash of the Idempotency-Key, or else the digest. */
      retryKey: text("retry_key").notNull(),
      digest: text("digest").notNull(),
      /** Null once a router has taken it. */
      request: text("request"),
      result: text("result"),
      createdAt: integer("created_at").notNull(),
      expiresAt: integer("expires_at").notNull(),
    }),
  };
}

export function completionDdl({ integer }: ColumnTypes): string {
  return `
    create table completions (
      id text primary key, person_id text not null, retry_key text not null, digest text not null,
      created_at ${integer} not null, expires_at ${integer} not null, result text, request text
    );
    create index completions_by_key on completions (person_id, retry_key, created_at);
    create index completions_open on completions (person_id) where result is null;
    create index completions_by_expiry on completions (expires_at);`;
}
