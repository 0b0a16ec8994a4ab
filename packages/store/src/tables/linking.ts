import type { ColumnTypes } from "../migrations.ts";
import type { Columns } from "../schema.ts";

/** `sent`: the other side has sent the code. `confirmed`: it has seen whom it joins. `agreed`: so has the code's maker. */
export type LinkState = "made" | "sent" | "confirmed" | "agreed";

export function linkingTables({ table, text, integer }: Columns) {
  return {
    /** A person has at most one. */
    linkRequests: table("link_requests", {
      personId: text("person_id").notNull(),
      /** What the next step has to name. It is new after each, so nobody can dictate a step in advance. */
      code: text("code").notNull(),
      state: text("state").$type<LinkState>().notNull(),
      /** The chat in which it was made. Null for the account page. */
      route: text("route"),
      /** The sender and chat of the other side, once it has sent the code. */
      joiner: text("joiner"),
      expiresAt: integer("expires_at").notNull(),
    }),
    linkGuesses: table("link_guesses", {
      account: text("account").notNull(),
      senderId: text("sender_id").notNull(),
      guesses: integer("guesses").notNull(),
      expiresAt: integer("expires_at").notNull(),
    }),
    /** Folders that linking has yet to merge. Scopes are named by their keys, which outlast a restore. */
    folderMoves: table("folder_moves", {
      fromKey: text("from_key").notNull(),
      intoKey: text("into_key").notNull(),
      dueAt: integer("due_at").notNull(),
    }),
    /** What `spender_id` had used when an identity left them. It counts against that identity's budget, and in no total. */
    carriedUsage: table("carried_usage", {
      heirId: text("heir_id").notNull(),
      spenderId: text("spender_id").notNull(),
      period: integer("period").notNull(),
      tokens: integer("tokens").notNull(),
      microdollars: integer("microdollars").notNull(),
    }),
  };
}

export function linkingDdl({ integer }: ColumnTypes): string {
  return `
    create table link_requests (
      person_id text primary key, code text not null unique, state text not null, route text, joiner text,
      expires_at ${integer} not null
    );
    create table link_guesses (
      account text not null, sender_id text not null, guesses ${integer} not null, expires_at ${integer} not null,
      primary key (account, sender_id)
    );
    create table folder_moves (from_key text primary key, into_key text not null, due_at ${integer} not null);
    create table carried_usage (
      heir_id text not null, spender_id text not null, period ${integer} not null, tokens ${integer} not null,
      microdollars ${integer} not null
    );
    create index carried_usage_by_heir on carried_usage (heir_id, period);
    create index people_by_name on people (lower(name), id, role, merged_into);
    create index people_merged on people (merged_into) where merged_into is not null;`;
}
