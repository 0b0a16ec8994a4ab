// What a process needs of jobs while there are none. The rest is in index.ts, which is loaded on demand.
import { HEARTBEAT_FILE } from "@picofleet/protocol";
import { isNotNull, like, min, sql } from "drizzle-orm";
import { only, type Query, statement, type Transaction } from "../../statement.ts";

const selectNext = statement(({ db, t: { jobs } }: Query) =>
  db
    .select({ at: min(jobs.nextAt) })
    .from(jobs)
    .where(isNotNull(jobs.nextAt)),
);

const selectSigns = statement(({ db, t: { agents, jobs } }: Query) =>
  db
    .select({ sign: sql`1` })
    .from(agents)
    .where(like(agents.promptFiles, `%"${HEARTBEAT_FILE}":%`))
    .unionAll(db.select({ sign: sql`1` }).from(jobs))
    .limit(1),
);

/** Null if no job is active. */
export async function nextJobAt(tx: Transaction): Promise<number | null> {
  return only(await selectNext(tx, {})).at;
}

/** A workspace's HEARTBEAT.md counts, since it is about to become one. */
export async function hasJobs(tx: Transaction): Promise<boolean> {
  return (await selectSigns(tx, {})).length > 0;
}
