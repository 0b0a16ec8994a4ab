import type { ColumnTypes } from "../migrations.ts";
import type { Columns } from "../schema.ts";

export function auditTables({ table, text, integer, serial }: Columns) {
  return {
    /** What people did through the API. No erasure touches it, so it names people by id and holds none of their words. */
    audit: table("audit", {
      id: serial("id"),
      actorId: text("actor_id").notNull(),
      action: text("action").notNull(),
      subjectId: text("subject_id"),
      detail: text("detail").notNull(),
      createdAt: integer("created_at").notNull(),
    }),
  };
}

export function auditDdl({ integer, serialKey }: ColumnTypes): string {
  return `
    create table audit (
      id ${serialKey}, actor_id text not null, action text not null, subject_id text, detail text not null,
      created_at ${integer} not null
    );
    create index audit_by_actor on audit (actor_id, id);
    create index audit_by_subject on audit (subject_id, id);
    create index approval_audit_by_person on approval_audit (person_id, id);
    create index approval_audit_by_actor on approval_audit (actor_id, id);
  `;
}
