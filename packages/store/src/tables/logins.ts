import type { Role } from "@picofleet/protocol";
import type { ColumnTypes } from "../migrations.ts";
import type { Columns } from "../schema.ts";

export type LoginKind = "browser" | "token";

/** A `claim` makes the first owner, an `invitation` a new person, and a `login` lets in somebody who is known. */
export type LinkKind = "claim" | "invitation" | "login";

/** Logins and links keep only a hash of their secret. */
export function loginTables({ table, text, integer }: Columns) {
  return {
    logins: table("logins", {
      id: text("id").notNull(),
      hash: text("hash").notNull(),
      kind: text("kind").$type<LoginKind>().notNull(),
      personId: text("person_id").notNull(),
      name: text("name").notNull(),
      createdAt: integer("created_at").notNull(),
      usedAt: integer("used_at"),
      expiresAt: integer("expires_at"),
      /** If set, each use puts the expiry this far ahead. */
      slidesMs: integer("slides_ms"),
      /** The chat account whose `/login` led to it. Links and tokens inherit it from the browser that makes them. */
      source: text("source"),
    }),
    /** Whoever deletes a row has used it, so that happens once. */
    loginLinks: table("login_links", {
      id: text("id").notNull(),
      hash: text("hash").notNull(),
      kind: text("kind").$type<LinkKind>().notNull(),
      personId: text("person_id"),
      source: text("source"),
      /** These three are an invitation's. */
      makerId: text("maker_id"),
      name: text("name"),
      role: text("role").$type<Role>(),
      wrongGuesses: integer("wrong_guesses").notNull(),
      createdAt: integer("created_at").notNull(),
      expiresAt: integer("expires_at").notNull(),
    }),
    loginFacts: table("login_facts", { name: text("name").notNull(), value: text("value").notNull() }),
  };
}

export function loginDdl({ integer }: ColumnTypes): string {
  return `
    create table logins (
      id text primary key, hash text not null unique, kind text not null, person_id text not null, name text not null,
      created_at ${integer} not null, used_at ${integer}, expires_at ${integer}, slides_ms ${integer}, source text
    );
    create index logins_by_person on logins (person_id);
    create index logins_by_expiry on logins (expires_at);
    create table login_links (
      id text primary key, hash text not null, kind text not null, person_id text, maker_id text, name text, role text,
      source text, wrong_guesses ${integer} not null, created_at ${integer} not null, expires_at ${integer} not null
    );
    create table login_facts (name text primary key, value text not null);
  `;
}
