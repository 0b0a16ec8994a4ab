// Which database a home's gateway last ran on. A shell that lacks the gateway's DATABASE_URL would reach another.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { StoreLocation } from "@picofleet/store";
import { writeWhole } from "./home.ts";

/** Without its path, so that the record outlasts a move of the home. */
const SQLITE = "SQLite";

const recordFile = (home: string): string => join(home, "last-database");

/** A lone service needs both variables, and a gateway has no use for `NATS_URL`. */
export function isCluster(env: NodeJS.ProcessEnv): boolean {
  return Boolean(env.NATS_URL && env.DATABASE_URL);
}

/** For the operator. It holds no user and no password. */
export function storeName({ url, file }: StoreLocation): string {
  if (!url) return `${SQLITE} at ${file}`;
  const parsed = URL.parse(url.replace("@/", "@localhost/"));
  if (!parsed) return "Postgres";
  const { searchParams: query, hostname, port, pathname } = parsed;
  return `Postgres at ${query.get("host") ?? hostname}:${query.get("port") ?? (port || 5432)}${pathname}`;
}

function recordOf(location: StoreLocation): string {
  return location.url ? storeName(location) : SQLITE;
}

function readRecord(home: string): string | undefined {
  try {
    return readFileSync(recordFile(home), "utf8").trim() || undefined;
  } catch {
    return undefined;
  }
}

export function gatewayRanOn(home: string, location: StoreLocation): boolean {
  return readRecord(home) === recordOf(location);
}

export function recordStore(home: string, location: StoreLocation): void {
  if (gatewayRanOn(home, location)) return;
  writeWhole(recordFile(home), `${recordOf(location)}\n`);
}

/** If the home's gateway last ran on another database: says so, and how to reach that one. */
export function storeMismatch(home: string, location: StoreLocation): string | undefined {
  const last = readRecord(home);
  if (last === undefined || last === recordOf(location)) return undefined;
  const cure = last === SQLITE ? "unset DATABASE_URL" : "set DATABASE_URL as it is set for the gateway";
  return `The gateway of ${home} last ran on ${last}, and this command was given ${storeName(location)}. For the gateway's database, ${cure}.`;
}
