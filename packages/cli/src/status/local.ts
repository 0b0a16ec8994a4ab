import { homeFolder } from "@picofleet/config";
import type { Health } from "@picofleet/protocol";
import { countOutbox, listPairings, measureSessions } from "@picofleet/store";
import { fetchHealth } from "../terminal/console-client.ts";
import { readConsoleAddress } from "../wiring/home.ts";
import { withStore } from "../wiring/with-store.ts";

export type Part = Health & { name: string };
export type Backlog = Record<"turns" | "replies_waiting" | "dead_letters" | "pairing_requests", number>;

export async function localParts(): Promise<Part[]> {
  const address = readConsoleAddress(homeFolder(process.env));
  const report = address && (await fetchHealth(address));
  if (!report) return [{ name: "gateway", state: "down", detail: "not running, or still starting" }];
  return Object.entries(report).map(([name, { state, detail }]) => ({ name, state, detail }));
}

/** It needs neither a gateway nor a config that loads. */
export function localBacklog(): Promise<Backlog> {
  return withStore(async (tx) => {
    const { waiting, dead } = await countOutbox(tx);
    return {
      turns: (await measureSessions(tx)).runnable,
      replies_waiting: waiting,
      dead_letters: dead,
      pairing_requests: (await listPairings(tx)).length,
    };
  });
}
