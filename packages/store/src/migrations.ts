import { hash } from "node:crypto";
import { OperatorError } from "@picofleet/protocol";
import { approvalDdl } from "./tables/approvals.ts";
import { auditDdl } from "./tables/audit.ts";
import { blobDdl } from "./tables/blobs.ts";
import { channelDdl } from "./tables/channels.ts";
import { completionDdl } from "./tables/completions.ts";
import { cooldownDdl } from "./tables/cooldowns.ts";
import { credentialDdl } from "./tables/credentials.ts";
import { expertDdl } from "./tables/experts.ts";
import { importDdl } from "./tables/imports.ts";
import { jobDdl } from "./tables/jobs.ts";
import { linkingDdl } from "./tables/linking.ts";
import { loginDdl } from "./tables/logins.ts";
import { memoryDdl } from "./tables/memory.ts";
import { skillDdl } from "./tables/skills.ts";
import { subagentDdl } from "./tables/subagents.ts";
import { todoDdl } from "./tables/todos.ts";
import { topicDdl } from "./tables/topics.ts";
import { triggerDdl } from "./tables/triggers.ts";
import { turnDdl } from "./tables/turns.ts";
import { usageDdl } from "./tables/usage.ts";
import { webChatDdl } from "./tables/web-chat.ts";

export interface ColumnTypes {
  dialect: "sqlite" | "postgres";
  integer: string;
  serialKey: string;
}

function coreDdl({ dialect, integer, serialKey }: ColumnTypes): string {
  const afterAgent = `substr(key, ${dialect === "sqlite" ? "instr" : "strpos"}(key, ',') + 1)`;
  return `
    create table people (
      id text primary key, name text not null, role text not null, zone text, budget text, removed_at ${integer},
      merged_into text, created_at ${integer} not null
    );
    create table identities (
      account text not null, sender_id text not null, person_id text not null references people, username text,
      paired_at ${integer}, vouched_at ${integer}, own_role text,
      window_start ${integer} not null, window_count ${integer} not null,
      primary key (account, sender_id)
    );
    create table pairings (
      code text primary key, account text not null, sender_id text not null, sender text not null,
      route text not null, declined_at ${integer}, expires_at ${integer} not null,
      unique (account, sender_id)
    );
    create table seen (
      account text not null, chat_id text not null, message_id text not null, silence text,
      created_at ${integer} not null,
      primary key (account, chat_id, message_id)
    );
    create index seen_by_age on seen (created_at);
    create table agents (name text primary key, prompt_files text not null, version text not null);
    create table scopes (
      id text primary key, key text not null unique, shard ${integer} not null,
      owner text generated always as (${afterAgent}) stored
    );
    create index scopes_by_owner on scopes (owner);
    create table sessions (
      id text primary key, key text not null unique, agent text not null,
      scope_id text not null references scopes, shard ${integer} not null, route text not null, role text, model text,
      expert text, parent_id text, restrictions text, side text, current_topic text, parked ${integer} not null,
      log_length ${integer} not null, context_from ${integer} not null, crashes ${integer} not null,
      stop_item ${integer} not null, preview_id text, active_at ${integer},
      owner text, epoch ${integer} not null, due_at ${integer}
    );
    create index sessions_due on sessions (due_at) where due_at is not null;
    create index sessions_parked on sessions (id) where parked = 1;
    create index sessions_by_activity on sessions ((coalesce(active_at, 0)), id) where parent_id is null and side is null;
    create index sessions_aside on sessions (scope_id) where side is not null;
    create index sessions_by_scope on sessions (scope_id);
    create index sessions_by_parent on sessions (parent_id) where parent_id is not null;
    create table inbox (id ${serialKey}, session_id text not null, item text not null);
    create index inbox_by_session on inbox (session_id, id);
    create table session_log (
      session_id text not null, position ${integer} not null, entry text not null, created_at ${integer} not null,
      primary key (session_id, position)
    );
    create table outbox (
      id ${serialKey}, chat text not null, session_id text, reply text not null,
      next_chunk ${integer} not null, unconfirmed ${integer} not null, repeater text,
      failures ${integer} not null, error text, created_at ${integer} not null,
      owner text, epoch ${integer} not null, due_at ${integer}
    );
    create index outbox_by_chat on outbox (chat, id) where due_at is not null;
  `;
}

/** Run in order, once each. A released one never changes. */
const MIGRATIONS: ((types: ColumnTypes) => string)[] = [
  (types) =>
    [
      coreDdl,
      blobDdl,
      completionDdl,
      cooldownDdl,
      credentialDdl,
      memoryDdl,
      usageDdl,
      topicDdl,
      todoDdl,
      subagentDdl,
      skillDdl,
      expertDdl,
      approvalDdl,
      channelDdl,
      importDdl,
      jobDdl,
      webChatDdl,
      triggerDdl,
      turnDdl,
      linkingDdl,
      auditDdl,
      loginDdl,
    ]
      .map((ddl) => ddl(types))
      .join(""),
];

export const SCHEMA_VERSION = MIGRATIONS.length;

export interface MigrationSession {
  execute(script: string): Promise<unknown>;
  selectOne(query: string): Promise<unknown>;
}

/** The caller has opened a transaction that no other migration can run beside. */
export async function migrate({ execute, selectOne }: MigrationSession, types: ColumnTypes): Promise<void> {
  await execute("create table if not exists migrations (version integer primary key)");
  const applied = Number(await selectOne("select count(*) from migrations"));
  // Changes stay additive for one release, so that old replicas keep running while an upgrade rolls.
  if (applied > MIGRATIONS.length + 1) {
    throw new OperatorError("The database was written by a much newer picofleet. Upgrade this installation.");
  }
  for (const [index, migration] of MIGRATIONS.entries()) {
    const script = migration(types);
    // A version is its script's checksum, so that tables made by a different script are never taken for ours.
    const version = Number.parseInt(hash("sha256", script).slice(0, 7), 16);
    if (index >= applied) await execute(`${script} insert into migrations values (${version})`);
    else if (Number(await selectOne(`select count(*) from migrations where version = ${version}`)) === 0) {
      throw anotherBuild(types);
    }
  }
}

function anotherBuild({ dialect }: ColumnTypes): OperatorError {
  const makeRoom =
    dialect === "sqlite"
      ? "Move picofleet.db, and any -wal and -shm file, out of the home folder. Leave the rest there."
      : "Create an empty database, and name it in DATABASE_URL.";
  return new OperatorError(
    [
      "The database was made by another build of picofleet, with other tables, and has not been changed. To carry its data over:",
      '  1. With that build, run "picofleet backup FILE", unless you have.',
      `  2. ${makeRoom}`,
      '  3. With this build, run "picofleet restore FILE".',
      'The manual\'s backup.md has more, under "Upgrading".',
    ].join("\n"),
  );
}
