import { homeFolder } from "@picofleet/config";
import { messageOf } from "@picofleet/protocol";
import { countOutbox, listPairings, measureSessions, type Transaction } from "@picofleet/store";
import type { HealthReport } from "@picofleet/telemetry";
import { EXIT } from "../exit-codes.ts";
import { fetchHealth } from "../terminal/console-client.ts";
import { withProgress } from "../terminal/progress.ts";
import { readConsoleAddress } from "../wiring/home.ts";
import { withStore } from "../wiring/with-store.ts";
import { printJson, printTable } from "./table.ts";

const LABELS = {
  turns: "Turns under way",
  replies_waiting: "Replies waiting",
  dead_letters: "Dead letters",
  pairing_requests: "Strangers waiting to pair",
};
type Backlog = Record<keyof typeof LABELS, number>;

const NOT_RUNNING: HealthReport = { gateway: { state: "down", detail: "not running, or still starting" } };

/** Exits with 1 if the gateway is not running or a part of it is down. */
export async function showStatus({ json }: { json?: boolean }): Promise<void> {
  const address = readConsoleAddress(homeFolder(process.env));
  const report = address && (await withProgress("Asking the gateway", fetchHealth(address)));
  const parts = Object.entries(report ?? NOT_RUNNING).map(([name, { state, detail }]) => ({ name, state, detail }));
  const isUp = parts.every(({ state }) => state !== "down");
  if (!isUp) process.exitCode = EXIT.failed;
  if (json) {
    const found = await withStore(measureBacklog).then(
      (backlog) => ({ ok: isUp, backlog }),
      (error: unknown) => ({ ok: false, backlog: null, problem: messageOf(error) }),
    );
    if (!found.ok) process.exitCode = EXIT.failed;
    return printJson({ ...found, parts });
  }
  printTable(parts.map(({ name, state, detail }) => [name, state, detail ?? ""]));
  const backlog = await withStore(measureBacklog);
  console.log();
  printTable(Object.entries(LABELS).map(([key, label]) => [label, String(backlog[key as keyof Backlog])]));
}

async function measureBacklog(tx: Transaction): Promise<Backlog> {
  const { waiting, dead } = await countOutbox(tx);
  return {
    turns: (await measureSessions(tx)).runnable,
    replies_waiting: waiting,
    dead_letters: dead,
    pairing_requests: (await listPairings(tx)).length,
  };
}
