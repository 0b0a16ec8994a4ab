// The price data takes 18 MiB that a process never gives back, even when a worker thread loaded it. So a child process
// reads it, prints the few rates that are asked for, and ends. This file is both sides, and is only ever imported with
// import(), which makes it a file of its own in the bundle too.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Rates } from "./rates.ts";

export interface PriceQuery {
  id: string;
  providerId?: string;
  providerApiUrl?: string;
}

/** Models that are newer than the data, with the one whose prices their maker has kept for them. */
const PRICED_LIKE = new Map([["claude-sonnet-5-6", "claude-sonnet-5-5"]]);
const DEADLINE_MS = 20_000;
const CHILD = `import(process.argv[1])
  .then((file) => file.lookUpRates(JSON.parse(process.argv[2]), true))
  .then((rates) => console.log(JSON.stringify(rates)))`;

/** Null for a model that the data lacks. The bundler would drop an export that only the child uses. */
export async function lookUpRates(queries: PriceQuery[], isChild = false): Promise<(Rates | null)[]> {
  if (isChild) return readRates(queries);
  const args = ["--eval", CHILD, import.meta.url, JSON.stringify(queries)];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env: {}, timeout: DEADLINE_MS });
  return JSON.parse(stdout);
}

async function readRates(queries: PriceQuery[]): Promise<(Rates | null)[]> {
  const { calcPrice } = await import("@pydantic/genai-prices");
  return queries.map(({ id, ...provider }) => {
    const found = calcPrice({}, id, provider) ?? calcPrice({}, PRICED_LIKE.get(id) ?? id, provider);
    const prices = found?.model.prices;
    if (!prices || Array.isArray(prices)) return prices ?? null;
    // That is how the data marks a model as free.
    return [{ prices: Object.keys(prices).length > 0 ? prices : { input_mtok: 0, output_mtok: 0 } }];
  });
}
