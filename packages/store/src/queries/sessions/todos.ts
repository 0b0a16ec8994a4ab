import { and, eq, gte, lt, sql } from "drizzle-orm";
import { type Query, statement, type Transaction } from "../../statement.ts";

export interface Todo {
  text: string;
  status: "open" | "doing" | "done" | "dropped";
}

const selectCurrent = statement(({ db, t, p }: Query<{ sessionId: string }>) => {
  const inLog = sql`select 1 from ${t.log} as entries where entries.session_id = ${p.sessionId}`;
  const saving = sql`${inLog} and entries.position = todos.position`;
  const resets = sql`${inLog} and entries.position > todos.position and entries.entry like '{"type":"reset"%'`;
  return db
    .select({ items: t.todos.items })
    .from(t.todos)
    .where(sql`todos.session_id = ${p.sessionId} and exists (${saving}) and not exists (${resets})`);
});

const upsertTodos = statement(({ db, t, p }: Query<{ sessionId: string; position: number; items: string }>) =>
  db
    .insert(t.todos)
    .values({ sessionId: p.sessionId, position: p.position, items: p.items })
    .onConflictDoUpdate({ target: t.todos.sessionId, set: { position: p.position, items: p.items } }),
);

const deleteTodos = statement(({ db, t, p }: Query<{ sessionId: string }>) =>
  db.delete(t.todos).where(eq(t.todos.sessionId, p.sessionId)),
);

/** Deletes the list if an entry from `from` up to `to` saved it. */
export const deleteTodosSavedIn = statement(
  ({ db, t: { todos }, p }: Query<{ sessionId: string; from: number; to: number }>) =>
    db
      .delete(todos)
      .where(and(eq(todos.sessionId, p.sessionId), gte(todos.position, p.from), lt(todos.position, p.to))),
);

/** A list ends with its conversation: at the next reset in the log, or when retention takes the entry that saved it. */
export async function readTodos(tx: Transaction, sessionId: string): Promise<Todo[]> {
  const [row] = await selectCurrent(tx, { sessionId });
  return row ? JSON.parse(row.items) : [];
}

/** `position` is that of the log entry which the same transaction appends. */
export async function saveTodos(tx: Transaction, sessionId: string, position: number, todos: Todo[]): Promise<void> {
  await upsertTodos(tx, { sessionId, position, items: JSON.stringify(todos) });
}

export async function clearTodos(tx: Transaction, sessionId: string): Promise<void> {
  await deleteTodos(tx, { sessionId });
}
