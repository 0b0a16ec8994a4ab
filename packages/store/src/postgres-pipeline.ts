import type pg from "pg";

/** Bounds what a bulk write holds in memory, and how long its statements wait against their deadline. */
const MAX_UNANSWERED = 16;

type Statement = string | pg.QueryConfig | pg.QueryArrayConfig;

/**
 * One connection, on which a statement that gives no rows is not waited for: it travels with the next one that does,
 * or with the commit. That halves a turn's round trips. The server still runs them one by one, in order.
 */
export class Pipeline {
  readonly #client: pg.Client;
  #unanswered = 0;
  /** The first one. Postgres refuses all that follows it, and answers the commit with a rollback, not an error. */
  #failure: { cause: unknown } | undefined;

  constructor(client: pg.Client) {
    this.#client = client;
  }

  /** Fails if any statement before it has. The connection must then be closed. */
  async ask(statement: Statement, values?: unknown[]): Promise<pg.QueryResult> {
    const result = await this.#write(statement, values);
    if (!result || this.#failure) throw this.#failure?.cause;
    return result;
  }

  async send(statement: Statement, values?: unknown[]): Promise<void> {
    if (this.#unanswered >= MAX_UNANSWERED) await this.ask(statement, values);
    else void this.#write(statement, values);
  }

  /** For drizzle, which sets `rowMode` exactly when a statement gives rows. */
  query(statement: Exclude<Statement, string>, values: unknown[]): Promise<unknown> {
    return "rowMode" in statement ? this.ask(statement, values) : this.send(statement, values);
  }

  /** All that is written before this process next waits leaves in one packet. */
  async #write(statement: Statement, values: unknown[] | undefined): Promise<pg.QueryResult | undefined> {
    const { stream } = this.#client.connection;
    if (stream.writableCorked === 0) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    this.#unanswered++;
    try {
      return await this.#client.query(statement, values);
    } catch (cause) {
      this.#failure ??= { cause };
      return undefined;
    } finally {
      this.#unanswered--;
    }
  }
}
