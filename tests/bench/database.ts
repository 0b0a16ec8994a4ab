// Direct access to a deployment's database, for filling it in bulk and for checks.
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { query } from "@picofleet/testkit/postgres";
import { openStore } from "../../packages/store/src/index.ts";
import { createLogger } from "../../packages/telemetry/src/index.ts";
import { defer } from "./cleanup.ts";
import type { Deployment } from "./deployment.ts";

export const log = createLogger({ level: "warn" });
export type Database = Awaited<ReturnType<typeof openDatabase>>;

export async function openDatabase({ env, home }: Deployment) {
  const [url, file] = [env.DATABASE_URL, join(home, "picofleet.db")];
  const store = await openStore({ url, file }, log);
  let closing: Promise<void> | undefined;
  function close() {
    closing ??= store.close();
    return closing;
  }
  defer(close);

  function onFile(use: (database: DatabaseSync) => unknown) {
    const database = new DatabaseSync(file, { timeout: 30_000 });
    try {
      return use(database);
    } finally {
      database.close();
    }
  }
  const rows = async (text: string) => (url ? query(url, text) : onFile((database) => database.prepare(text).all()));
  const execute = async (script: string) => (url ? query(url, script) : onFile((database) => database.exec(script)));
  return {
    store,
    /** Postgres does not stop while this is open. */
    close,
    rows,
    /** Several statements, on one connection. */
    execute,
    number: async (text: string) => Number(Object.values((await rows(text))[0])[0]),
    /** What the database would do by itself some time after a bulk load. */
    settle: () => execute(url ? "vacuum analyze" : "pragma wal_checkpoint(passive)"),
  };
}

/** The start of a statement in which the table `n` has `i` from `from` to just below `to`. */
export const series = (from: number, to: number) =>
  `with recursive n(i) as (select ${from} union all select i + 1 from n where i + 1 < ${to})`;

export const quoted = (value: string | number) =>
  typeof value === "number" ? value : `'${value.replaceAll("'", "''")}'`;
export const values = (rows: (string | number)[][]) => `values ${rows.map((row) => `(${row.map(quoted)})`)}`;
