import type { Columns } from "../schema.ts";

export function expertTables({ table, text }: Columns) {
  return {
    /** The console's copy of each agent's `experts/` folder. */
    expertFiles: table("expert_files", {
      agent: text("agent").notNull(),
      key: text("key").notNull(),
      reading: text("reading").notNull(),
    }),
    /** Those that were made at run time. */
    ownExperts: table("own_experts", {
      scopeId: text("scope_id").notNull(),
      key: text("key").notNull(),
      personId: text("person_id").notNull(),
      expert: text("expert").notNull(),
    }),
  };
}

export function expertDdl(): string {
  return `
    create table expert_files (agent text not null, key text not null, reading text not null, primary key (agent, key));
    create table own_experts (
      scope_id text not null, key text not null, person_id text not null, expert text not null,
      primary key (scope_id, key)
    );`;
}
