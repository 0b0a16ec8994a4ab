import { DrizzleQueryError, type SQL, sql } from "drizzle-orm";
import type { NodePgDatabase } from "drizzle-orm/node-postgres";
import type { ColumnTypes } from "./migrations.ts";
import type { Tables } from "./schema.ts";

type Params = Record<string, string | number | null>;

export interface Dialect {
  /** Typed as Postgres's query builder. Queries use only what SQLite's has too. */
  db: NodePgDatabase;
  t: Tables;
  /** The database's clock, in milliseconds. Leases never depend on a service's own. */
  now: SQL<number>;
  /** Ends a subquery so that it locks the rows it finds, and passes over those that others have locked. */
  skipLocked: SQL;
  /** `like` in any letter case, with `!` as its escape. */
  matches(text: SQL, pattern: SQL): SQL;
}

/** What a statement is built from. `p` has a placeholder for each parameter. */
export interface Query<P extends Params = Record<never, never>> extends Dialect {
  p: { [Name in keyof P]: SQL<P[Name]> };
}

interface Prepared<Rows> {
  execute(params: Params): Promise<Rows>;
}

type Build<P extends Params, Rows> = (query: Query<P>) => { prepare(name: string): Prepared<Rows> };

/** For full-text search, which alone has no SQL that both databases take. */
interface Native {
  dialect: ColumnTypes["dialect"];
  runText(text: string, values: (string | number)[]): Promise<unknown[][]>;
}

/** One connection inside a transaction. Building a query costs more than running it, so each is prepared once. */
export class Transaction implements Native {
  readonly dialect: Native["dialect"];
  readonly runText: Native["runText"];
  readonly #dialect: Dialect;
  readonly #classify: (error: unknown) => unknown;
  readonly #prepared = new Map<unknown, Prepared<unknown>>();

  constructor(dialect: Dialect, classify: (error: unknown) => unknown, native: Native) {
    this.dialect = native.dialect;
    this.runText = (text, values) => native.runText(text, values).catch((error) => Promise.reject(classify(error)));
    this.#dialect = dialect;
    this.#classify = classify;
  }

  async run<P extends Params, Rows>(build: Build<P, Rows>, params: P): Promise<Rows> {
    let prepared = this.#prepared.get(build);
    if (!prepared) {
      // Some builds of SQLite plan a statement anew whenever a bare parameter is bound. The sign changes no value.
      const sign = sql.raw(this.dialect === "sqlite" ? "+" : "");
      const p = new Proxy({} as Query<P>["p"], { get: (_, name) => sql`${sign}${sql.placeholder(String(name))}` });
      prepared = build({ ...this.#dialect, p }).prepare(`s${this.#prepared.size}`);
      this.#prepared.set(build, prepared);
    }
    try {
      return (await prepared.execute(params)) as Rows;
    } catch (error) {
      // Drizzle's wrapper quotes the parameters, which would put people's messages in the log.
      throw this.#classify(error instanceof DrizzleQueryError ? error.cause : error);
    }
  }
}

/** Declares a statement, once for both dialects. */
export function statement<P extends Params, Rows>(
  build: Build<P, Rows>,
): (tx: Transaction, params: P) => Promise<Rows> {
  return (tx, params) => tx.run(build, params);
}

/** The row of a statement that always gives exactly one. */
export function only<Row>(rows: Row[]): Row {
  const [row] = rows;
  if (row === undefined) throw new Error("A statement that always returns a row returned none");
  return row;
}
