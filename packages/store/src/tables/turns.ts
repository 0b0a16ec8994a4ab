import type { TurnDelivery, TurnOutcome, TurnSource } from "@picofleet/protocol";
import type { ColumnTypes } from "../migrations.ts";
import type { Columns } from "../schema.ts";

export function turnTables({ table, text, integer }: Columns) {
  return {
    /**
     * One row for each recent message, and for each turn that no message began. It outlasts its session. Every turn
     * would pay for an index, so there is none, and the number of rows is bounded instead.
     */
    turns: table("turns", {
      /** Begins with the time, so that new rows go to the end. */
      id: text("id").notNull(),
      source: text("source").$type<TurnSource>().notNull(),
      outcome: text("outcome").$type<TurnOutcome>().notNull(),
      delivery: text("delivery").$type<TurnDelivery>(),
      account: text("account").notNull(),
      personId: text("person_id"),
      /** Set for a stranger, who is no person. */
      senderId: text("sender_id"),
      sessionId: text("session_id"),
      chat: text("chat").notNull(),
      /** The command, or the job's id. */
      name: text("name"),
      /** These two are by the clock of whichever process wrote them. */
      createdAt: integer("created_at").notNull(),
      updatedAt: integer("updated_at").notNull(),
      /** A line of JSON for each. */
      steps: text("steps").notNull(),
    }),
  };
}

export function turnDdl({ integer, dialect }: ColumnTypes): string {
  return `
    create table turns (
      id text primary key, source text not null, outcome text not null, delivery text, account text not null,
      person_id text, sender_id text, session_id text, chat text not null, name text,
      created_at ${integer} not null, updated_at ${integer} not null, steps text not null
    ) ${dialect === "sqlite" ? "without rowid" : ""};`;
}
