import { closeSync, existsSync, openSync } from "node:fs";
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { type Health, messageOf, OperatorError } from "@picofleet/protocol";
import { sql } from "drizzle-orm";
import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { drizzle } from "drizzle-orm/sqlite-proxy";
import { migrate } from "./migrations.ts";
import { type Columns, defineTables } from "./schema.ts";
import { type Dialect, Transaction } from "./statement.ts";
import { type Store, StoreUnavailableError } from "./store.ts";

const BUSY = 5;
/** Busy, locked, out of memory, read-only, I/O error, full, cannot open. */
const PASSING_ERROR_CODES = new Set([BUSY, 6, 7, 8, 10, 13, 14]);
/** Corrupt, not a database. */
const DAMAGE_CODES = new Set([11, 26]);
/** Keeps one batch from holding the event loop for long. */
const MAX_BATCH = 64;

interface Waiting {
  work(tx: Transaction): Promise<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

function codeOf(error: unknown): number {
  return error instanceof Error && "errcode" in error ? Number(error.errcode) & 0xff : 0;
}

export function isDamage(error: unknown): boolean {
  return DAMAGE_CODES.has(codeOf(error));
}

export function damagedFile(file: string): OperatorError {
  const cure = "Stop the gateway, move that file and its -wal and -shm files, if any, to another folder";
  return new OperatorError(`${file} is damaged, or is not a database. ${cure}, and then restore a backup.`);
}

export async function openSqlite(file: string): Promise<Store> {
  try {
    // SQLite gives its journal the mode of this file. Closing one that is in use would drop this process's locks on it.
    if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
    const database = new DatabaseSync(file);
    database.exec("pragma busy_timeout = 5000; pragma journal_mode = wal; pragma synchronous = full");
    // Text that was deleted long before an erasure must not be left in free pages.
    database.exec("pragma secure_delete = on; pragma temp_store = memory; begin immediate");
    await migrate(
      {
        execute: async (script) => database.exec(script),
        selectOne: async (query) => Object.values(database.prepare(query).get() ?? {})[0],
      },
      { dialect: "sqlite", integer: "integer", serialKey: "integer primary key autoincrement" },
    );
    database.exec("commit");
    return new SqliteStore(database, file);
  } catch (cause) {
    if (cause instanceof OperatorError) throw cause;
    if (isDamage(cause)) throw damagedFile(file);
    const cure = "Check that it is a picofleet database, that this user can write to it, and that the disk has room.";
    throw new OperatorError(`Cannot open ${file}: ${messageOf(cause)}. ${cure}`, { cause });
  }
}

/**
 * There is one connection, so transactions take turns. Those that are waiting together each get a
 * savepoint and share one commit: under load, one fsync serves many.
 */
class SqliteStore implements Store {
  readonly #database: DatabaseSync;
  readonly #file: string;
  readonly #tx: Transaction;
  readonly #statements = new Map<string, StatementSync>();
  readonly #waiting: Waiting[] = [];
  #running: Promise<void> | undefined;
  #lastWriteError: StoreUnavailableError | undefined;

  constructor(database: DatabaseSync, file: string) {
    this.#database = database;
    this.#file = file;
    const columns = {
      table: sqliteTable,
      text,
      integer,
      serial: (name: string) => integer(name).primaryKey(),
    } as unknown as Columns;
    const db = drizzle(async (query, params) => ({ rows: this.#prepare(query).all(...params) }));
    const now = sql<number>`cast(unixepoch('subsec') * 1000 as integer)`;
    // Its `like` ignores the case of the same letters that its `lower` would change.
    const matches: Dialect["matches"] = (text, pattern) => sql`(${text}) like ${pattern} escape '!'`;
    const dialect = { db, t: defineTables(columns), now, skipLocked: sql``, matches } as unknown as Dialect;
    this.#tx = new Transaction(dialect, (error) => this.#classify(error), {
      dialect: "sqlite",
      runText: async (query, values) => this.#prepare(query).all(...values) as unknown as unknown[][],
    });
  }

  transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ work, resolve, reject });
      this.#running ??= this.#runWaiting();
    });
  }

  async health(): Promise<Health> {
    // A full disk still serves reads, so only a write can show that it has room again.
    if (this.#lastWriteError) {
      await this.transaction(async () => {
        this.#lastWriteError = undefined;
        this.#database.exec("pragma user_version = 0");
      }).catch(() => undefined);
    }
    return this.#lastWriteError ? { state: "down", detail: this.#lastWriteError.message } : { state: "ok" };
  }

  async close(): Promise<void> {
    await this.#running;
    this.#database.close();
  }

  async #runWaiting(): Promise<void> {
    while (this.#waiting.length > 0) {
      await new Promise(setImmediate);
      const batch = this.#waiting.splice(0, MAX_BATCH);
      try {
        for (const settle of await this.#commitTogether(batch)) settle();
      } catch (error) {
        const failure = this.#classify(error);
        for (const { reject } of batch) reject(failure);
      }
    }
    this.#running = undefined;
  }

  async #commitTogether(batch: Waiting[]): Promise<(() => void)[]> {
    const outcomes: (() => void)[] = [];
    this.#prepare("begin immediate").run();
    try {
      for (const { work, resolve, reject } of batch) {
        this.#prepare("savepoint one").run();
        try {
          const result = await work(this.#tx);
          outcomes.push(() => resolve(result));
        } catch (error) {
          // Some errors, a full disk among them, roll back everybody's work.
          if (!this.#database.isTransaction) throw error;
          this.#prepare("rollback to one").run();
          outcomes.push(() => reject(error));
        }
        this.#prepare("release one").run();
      }
      this.#prepare("commit").run();
      return outcomes;
    } finally {
      if (this.#database.isTransaction) this.#database.exec("rollback");
    }
  }

  /** The set of queries is fixed, so this cache is bounded. */
  #prepare(query: string): StatementSync {
    let prepared = this.#statements.get(query);
    if (!prepared) {
      prepared = this.#database.prepare(query);
      prepared.setReturnArrays(true);
      this.#statements.set(query, prepared);
    }
    return prepared;
  }

  #classify(cause: unknown): unknown {
    const code = codeOf(cause);
    if (!PASSING_ERROR_CODES.has(code)) return cause;
    const cure = code === BUSY ? "Another process, such as a restore, holds it" : "Check the disk's free space";
    const message = `Cannot write to ${this.#file}: ${messageOf(cause)}. ${cure}.`;
    this.#lastWriteError = new StoreUnavailableError(message, { cause });
    return this.#lastWriteError;
  }
}
