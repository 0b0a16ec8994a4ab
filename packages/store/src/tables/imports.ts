import type { ColumnTypes } from "../migrations.ts";
import type { Columns } from "../schema.ts";

export function importTables({ table, text, integer }: Columns) {
  return {
    /** What `picofleet migrate` has brought in. It names no person, so that what was erased is never imported again. */
    imports: table("imports", {
      gateway: text("gateway").notNull(),
      digest: text("digest").notNull(),
      /** Of a conversation, its messages. */
      amount: integer("amount").notNull(),
    }),
  };
}

export function importDdl({ integer }: ColumnTypes): string {
  return `
    create table imports (
      gateway text not null, digest text not null, amount ${integer} not null, primary key (gateway, digest)
    );`;
}
