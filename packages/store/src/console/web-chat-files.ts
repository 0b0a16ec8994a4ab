// The web chat's files, and the end of all that it keeps.
import { MEGABYTE } from "@picofleet/protocol";
import { and, asc, count, eq, inArray, lt, sql } from "drizzle-orm";
import { deleteBlob, keepBlob } from "../queries/blobs.ts";
import { only, type Query, statement, type Transaction } from "../statement.ts";

/** Beyond this, a person's oldest files go. Their copies in the scope's folder stay. */
const MAX_BYTES_OF_A_PERSON = 500 * MEGABYTE;
/** Less than the life of a blob's draft, so that a file which is still listed is whole. */
const UNSENT_LIFE_MS = 50 * 60_000;
const MESSAGES_IN_A_BATCH = 200;

export interface WebFile {
  id: string;
  name: string;
  bytes: number;
  /** As its first bytes say, and only for a raster image. */
  imageType?: string;
}

type Person = { personId: string };
type Owned = Person & { id: string };
type Age = { ageMs: number };

const isLapsed = ({ t: { webFiles }, now }: Query) =>
  sql`(${webFiles.isSent} = 0 and ${webFiles.createdAt} < ${now} - ${UNSENT_LIFE_MS})`;

const insertFile = statement(({ db, t, p, now }: Query<Owned & { sessionId: string; facts: string; bytes: number }>) =>
  db
    .insert(t.webFiles)
    .values({
      ...{ id: p.id, personId: p.personId, sessionId: p.sessionId },
      ...{ facts: p.facts, bytes: p.bytes, isSent: 0, createdAt: now },
    })
    .onConflictDoNothing(),
);

const selectFile = statement((query: Query<Owned>) => {
  const { webFiles } = query.t;
  const isTheirs = and(eq(webFiles.id, query.p.id), eq(webFiles.personId, query.p.personId));
  return query.db
    .select()
    .from(webFiles)
    .where(and(isTheirs, sql`not ${isLapsed(query)}`));
});

const selectUse = statement((query: Query<Person>) => {
  const { bytes, isSent, personId } = query.t.webFiles;
  return query.db
    .select({
      bytes: sql`coalesce(sum(${bytes}), 0)`.mapWith(Number),
      unsent: count(sql`case when ${isSent} = 0 then 1 end`),
    })
    .from(query.t.webFiles)
    .where(eq(personId, query.p.personId));
});

const selectOldest = statement(({ db, t: { webFiles }, p }: Query<Person>) =>
  db
    .select({ id: webFiles.id })
    .from(webFiles)
    .where(eq(webFiles.personId, p.personId))
    .orderBy(asc(webFiles.createdAt))
    .limit(1),
);

const updateSent = statement(({ db, t, p }: Query<{ id: string }>) =>
  db.update(t.webFiles).set({ isSent: 1 }).where(eq(t.webFiles.id, p.id)),
);

const deleteFile = statement(({ db, t, p }: Query<{ id: string }>) =>
  db.delete(t.webFiles).where(eq(t.webFiles.id, p.id)),
);

const selectLapsed = statement((query: Query<Person>) =>
  query.db
    .select({ id: query.t.webFiles.id })
    .from(query.t.webFiles)
    .where(and(eq(query.t.webFiles.personId, query.p.personId), isLapsed(query))),
);

const selectOldFile = statement(({ db, t: { webFiles }, p, now }: Query<Age>) =>
  db
    .select({ id: webFiles.id })
    .from(webFiles)
    .where(lt(webFiles.createdAt, sql`${now} - ${p.ageMs}`))
    .limit(1),
);

const deleteOldMessages = statement(({ db, t: { webMessages: messages }, p, now }: Query<Age>) => {
  const old = db
    .select({ id: messages.id })
    .from(messages)
    .where(lt(messages.createdAt, sql`${now} - ${p.ageMs}`))
    .limit(MESSAGES_IN_A_BATCH);
  return db.delete(messages).where(inArray(messages.id, old)).returning({ id: messages.id });
});

const deleteOldPreviews = statement(({ db, t, p, now }: Query<Age>) =>
  db.delete(t.webPreviews).where(lt(t.webPreviews.createdAt, sql`${now} - ${p.ageMs}`)),
);

/** Before its pieces are drafted. Gives how many files the person has that no message has yet. */
export async function addWebFile(tx: Transaction, personId: string, sessionId: string, file: WebFile): Promise<number> {
  for (const { id } of await selectLapsed(tx, { personId })) await deleteWebFile(tx, id);
  await insertFile(tx, { id: file.id, personId, sessionId, facts: JSON.stringify(file), bytes: file.bytes });
  for (;;) {
    const { bytes, unsent } = only(await selectUse(tx, { personId }));
    if (bytes <= MAX_BYTES_OF_A_PERSON) return unsent;
    await deleteWebFile(tx, only(await selectOldest(tx, { personId })).id);
  }
}

export async function findWebFile(
  tx: Transaction,
  personId: string,
  id: string,
): Promise<{ file: WebFile; sessionId: string; isSent: boolean } | undefined> {
  const [row] = await selectFile(tx, { personId, id });
  return row && { file: JSON.parse(row.facts), sessionId: row.sessionId, isSent: row.isSent === 1 };
}

export async function keepWebFile(tx: Transaction, id: string): Promise<void> {
  await updateSent(tx, { id });
  await keepBlob(tx, id);
}

export async function deleteWebFile(tx: Transaction, id: string): Promise<void> {
  await deleteFile(tx, { id });
  await deleteBlob(tx, id);
}

/** One batch of what is over that age. False if there was nothing. */
export async function deleteOldWebChat(tx: Transaction, ageMs: number): Promise<boolean> {
  await deleteOldPreviews(tx, { ageMs });
  const [file] = await selectOldFile(tx, { ageMs });
  if (file) await deleteWebFile(tx, file.id);
  return (await deleteOldMessages(tx, { ageMs })).length > 0 || file !== undefined;
}
