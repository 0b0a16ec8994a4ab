// The whole database at once: read as one snapshot, or replaced in one commit.

import { clip, messageOf, OperatorError } from "@picofleet/protocol";
import type { Logger } from "@picofleet/telemetry";
import { SCHEMA_VERSION } from "../migrations.ts";
import { openStore, type StoreLocation } from "../store.ts";
import { SEARCH_TABLES } from "../tables/memory.ts";
import type { Driver } from "./driver.ts";
import { fillIn } from "./earlier-rows.ts";
import { type Placement, Revival, type RevivalPlan } from "./revival.ts";
import { columnList, problemWith, type Row, type TableShape, tableShapes } from "./tables.ts";

export { type Placement, SCHEMA_VERSION };

/** Rows of this installation that stay, in place of the archive's. */
const STAYING: Partial<Record<string, string>> = {
  // A token that was revoked since the backup must not work again.
  logins: "true",
  login_links: "true",
  login_facts: "true",
  // These copy its own folders, and its console writes them only after a change there.
  expert_files: "true",
  skills: "place <> 'installed'",
  skill_pieces: "place <> 'installed'",
};

export interface Snapshot {
  conversations: number;
  scopes: Placement[];
  /** Each table's rows, as JSON. Reading them to the end releases the snapshot. */
  batches: AsyncGenerator<{ table: string; lines: string[] }>;
}

export interface Replacement {
  revival: Pick<Revival, "scopes" | "replies" | "turns">;
  /** Sets rows aside, where no service sees them. Tables must come in the order of a snapshot. */
  add(table: string, lines: string[]): Promise<void>;
  /**
   * Swaps them in for all that is there, and gives the scopes that it discarded. Unless `overwrite` is set, it gives
   * undefined for a store that is in use.
   */
  commit(overwrite: boolean): Promise<Placement[] | undefined>;
}

/** Rows that no database could have given. */
export class BadRowsError extends Error {}

/** Leaving out what it does not know would lose data without a word. */
class LaterBuildError extends OperatorError {
  constructor(unknown: string) {
    super(
      `A later build of picofleet wrote this archive: the ${unknown} is unknown here. ` +
        "Restore it with that build or, to go back to this one, use a backup from before the upgrade.",
    );
  }
}

/** Only one is open on a database at a time. */
export class WholeStore {
  readonly #driver: Driver;
  readonly #tables = tableShapes();

  static async open(location: StoreLocation, log: Logger): Promise<WholeStore> {
    // That creates the tables, and explains what is wrong with the location.
    await (await openStore(location, log, AbortSignal.abort())).close();
    const driver = location.url
      ? await (await import("./postgres.ts")).openPostgresDriver(location.url)
      : await (await import("./sqlite.ts")).openSqliteDriver(location.file);
    const store = new WholeStore(driver);
    if ((await store.#count("migrations")) === SCHEMA_VERSION) return store;
    await store.close();
    throw new OperatorError("The database has tables of a newer picofleet. Run this command with that version.");
  }

  private constructor(driver: Driver) {
    this.#driver = driver;
  }

  /** Whether it has a conversation, somebody who was let in, team memory or an installed skill. */
  isInUse(): Promise<boolean> {
    return this.#hasAny([
      "sessions",
      "people",
      "memories where kind <> 'forgotten'",
      "skills where place = 'installed'",
    ]);
  }

  /** Whether nothing has ever run on it. A console stores the prompt files as it starts. */
  async isBlank(): Promise<boolean> {
    return !(await this.#hasAny(["agents", "sessions", "people"]));
  }

  /** Fails, with the cure, for a database that is too damaged to be replaced in place. */
  checkIntact(): Promise<void> {
    return this.#driver.checkIntact();
  }

  async scopes(): Promise<Placement[]> {
    const rows = await this.#driver.run("select id, shard from scopes");
    return rows.map(({ id, shard }) => ({ id: String(id), shard: Number(shard) }));
  }

  async snapshot(): Promise<Snapshot> {
    await this.#driver.beginSnapshot();
    return { conversations: await this.#count("sessions"), scopes: await this.scopes(), batches: this.#readAll() };
  }

  async beginReplacement(plan: Omit<RevivalPlan, "now">): Promise<Replacement> {
    const driver = this.#driver;
    const tables = this.#tables;
    const revival = new Revival({ ...plan, now: await driver.now() });
    await driver.createIncoming(tables);
    let reached = 0;
    /** The database stores one batch while the next is being parsed. */
    let inserting: Promise<void> | undefined;

    return {
      revival,
      async add(name, lines) {
        if (!tables.some((table) => table.name === name)) throw new LaterBuildError(`table ${name}`);
        reached = tables.findIndex((table, index) => table.name === name && index >= reached);
        const table = tables[reached];
        if (!table) throw new BadRowsError(`the table ${name} is out of order`);
        const rows = reviveRows(table, lines, revival);
        await inserting;
        inserting = driver.insertIncoming(table, rows);
        inserting.catch(() => undefined); // Whoever waits for it next reports it.
      },
      commit: async (overwrite) => {
        await inserting;
        const late: Partial<Record<string, Row[]>> = revival.finish();
        for (const table of tables) await driver.insertIncoming(table, late[table.name] ?? []);
        return this.#swap(overwrite);
      },
    };
  }

  /** Rolls back whatever has not been committed. */
  close(): Promise<void> {
    return this.#driver.close();
  }

  async #count(table: string): Promise<number> {
    return Number((await this.#driver.run(`select count(*) as total from ${table}`))[0]?.total);
  }

  async #hasAny(sources: string[]): Promise<boolean> {
    for (const rows of sources) if ((await this.#count(rows)) > 0) return true;
    return false;
  }

  async *#readAll(): Snapshot["batches"] {
    for (const table of this.#tables) {
      for await (const lines of this.#driver.read(table)) yield { table: table.name, lines };
    }
    await this.#driver.run("commit");
  }

  async #swap(overwrite: boolean): Promise<Placement[] | undefined> {
    const driver = this.#driver;
    const emptied = [...this.#tables.map(({ name }) => name), ...SEARCH_TABLES];
    await driver.beginExclusive(emptied);
    let committed = false;
    try {
      if (!overwrite && (await this.isInUse())) return undefined;
      const discarded = await this.scopes();
      for (const table of this.#tables) {
        const [which, columns] = [STAYING[table.name], columnList(table)];
        if (!which) continue;
        await driver.run(`delete from incoming_${table.name} where ${which}`);
        await driver.run(
          `insert into incoming_${table.name} (${columns}) select ${columns} from ${table.name} where ${which}`,
        );
      }
      await driver.empty(emptied);
      for (const table of this.#tables) {
        const columns = columnList(table);
        await driver.run(`insert into ${table.name} (${columns}) select ${columns} from incoming_${table.name}`);
      }
      await driver.commitReplacement(this.#tables);
      committed = true;
      return discarded;
    } finally {
      // That fails if the database has rolled back already.
      if (!committed) await driver.run("rollback").catch(() => undefined);
    }
  }
}

function reviveRows(table: TableShape, lines: string[], revival: Revival): Row[] {
  const known = new Set(table.columns.map(({ name }) => name));
  try {
    return lines
      .map((line) => fillIn(table.name, JSON.parse(line)))
      .filter((row) => {
        const problem = problemWith(row, table);
        if (problem) throw new Error(`a row ${problem}`);
        const unknown = Object.keys(row).find((name) => !known.has(name));
        if (unknown !== undefined)
          throw new LaterBuildError(`column ${JSON.stringify(clip(unknown, 100))} of ${table.name}`);
        return revival.adapt(table.name, row);
      });
  } catch (cause) {
    if (cause instanceof LaterBuildError) throw cause;
    // A syntax error quotes the text, which is somebody's message.
    const problem = cause instanceof SyntaxError ? "a row is not JSON" : messageOf(cause);
    throw new BadRowsError(`in the table ${table.name}, ${problem}`, { cause });
  }
}
