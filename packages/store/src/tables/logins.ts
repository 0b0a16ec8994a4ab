import type { Role } from "@picofleet/protocol";
import type { ColumnTypes } from "../migrations.ts";
import type { Columns } from "../schema.ts";

export type LoginKind = "browser" | "token";

/** Both keep only a hash of their secret. */
export function loginTables({ table, text, integer }: Columns) {
  return {
    logins: table("logins", {
      id: text("id").notNull(),
      hash: text("hash").notNull(),
      kind: text("kind").$type<LoginKind>().notNull(),
      personId: text("person_id").notNull(),
      name: text("name").notNull(),
      createdAt: integer("created_at").notNull(),
      usedAt: integer("used_at").notNull(),
      expiresAt: integer("expires_at"),
    }),
    /** Whoever deletes a row has used it, so that happens once. One without a person makes a new one. */
    loginLinks: table("login_links", {
      hash: text("hash").notNull(),
      personId: text("person_id"),
      name: text("name").notNull(),
      role: text("role").$type<Role>().notNull(),
      expiresAt: integer("expires_at").notNull(),
    }),
  };
}

export function loginDdl({ integer }: ColumnTypes): string {
  return `
    create table logins (
      id text primary key, hash text not null unique, kind text not null, person_id text not null, name text not null,
      created_at ${integer} not null, used_at ${integer} not null, expires_at ${integer}
    );
    create table login_links (
      hash text primary key, person_id text, name text not null, role text not null, expires_at ${integer} not null
    );
  `;
}
