import { messageOf } from "@picofleet/protocol";
import { remoteAddress } from "../api/address.ts";
import { withApi } from "../api/index.ts";
import { EXIT } from "../exit-codes.ts";
import { printJson, printTable } from "../print.ts";
import { withProgress } from "../terminal/progress.ts";
import { type Backlog, localBacklog, localParts } from "./local.ts";
import { remoteBacklog, remoteParts } from "./remote.ts";

const LABELS: Record<keyof Backlog, string> = {
  turns: "Turns under way",
  replies_waiting: "Replies waiting",
  dead_letters: "Dead letters",
  pairing_requests: "Strangers waiting to pair",
};

/** Exits with 1 if the gateway is not running or a part of it is down. */
export async function showStatus({ json }: { json?: boolean }): Promise<void> {
  const isRemote = remoteAddress(process.env) !== undefined;
  const parts = await withProgress("Calling the roll", isRemote ? withApi(remoteParts) : localParts());
  const measure = (): Promise<Backlog> => (isRemote ? withApi(remoteBacklog) : localBacklog());
  const isUp = parts.every(({ state }) => state !== "down");
  if (!isUp) process.exitCode = EXIT.failed;
  if (json) {
    const found = await measure().then(
      (backlog) => ({ ok: isUp, backlog }),
      (error: unknown) => ({ ok: false, backlog: null, problem: messageOf(error) }),
    );
    if (!found.ok) process.exitCode = EXIT.failed;
    return printJson({ ...found, parts });
  }
  printTable(parts.map(({ name, state, detail }) => [name, state, detail ?? ""]));
  const backlog = await measure();
  console.log();
  printTable(Object.entries(LABELS).map(([key, label]) => [label, String(backlog[key as keyof Backlog])]));
}
