import { homeFolder } from "@picofleet/config";
import { printable } from "@picofleet/protocol";
import { EXIT } from "../exit-codes.ts";
import { printJson } from "../print.ts";
import { withProgress } from "../terminal/progress.ts";
import { UsageError } from "../usage-error.ts";
import { type Check, examine, type Finding, repair } from "./check.ts";
import { allChecks, CHECK_KINDS } from "./checks.ts";

const MARKS = { ok: "ok", fixed: "fixed", warning: "warn", skipped: "skip", failed: "FAILED" };

/** The checks run at once, and their lines come in a fixed order. */
export async function runDoctor(kinds: string[], { fix, json }: { fix?: boolean; json?: boolean }): Promise<void> {
  const machine = { home: homeFolder(process.env), env: process.env };
  const checks = chosen(allChecks(machine), kinds);
  const pending = new Set(checks);
  const awaited = (): string => `Checking ${[...pending].map(({ name }) => name).join(", ")}`;
  const running = checks.map((check) => ({
    check,
    finding: examine(check, machine).finally(() => pending.delete(check)),
  }));
  // An install holds the process, which would run the others' deadlines out.
  if (fix) await withProgress(awaited, Promise.all(running.map(({ finding }) => finding)));

  const width = Math.max(...checks.map(({ name }) => name.length));
  const findings: (Finding & { name: string })[] = [];
  for (const { check, finding } of running) {
    const found = await withProgress(awaited, finding);
    const { state, detail } = fix && check.fix && found.state === "failed" ? await repair(check, machine) : found;
    findings.push({ name: check.name, state, detail });
    const margin = `${MARKS[state].padEnd(6)}  ${check.name.padEnd(width)}  `;
    if (!json) console.log(printable(margin + detail.replaceAll("\n", `\n${" ".repeat(margin.length)}`)));
  }
  const ok = findings.every(({ state }) => state !== "failed");
  if (!ok) process.exitCode = EXIT.failed;
  if (json) printJson({ ok, checks: findings });
}

/** Without the config's own check, one that does not load would pass for one with nothing to check. */
function chosen(checks: Check[], typed: string[]): Check[] {
  if (typed.length === 0) return checks;
  const kinds = typed.map((word) => CHECK_KINDS.find((kind) => [kind, `${kind}s`].includes(kindOf(word))));
  if (kinds.includes(undefined)) throw new UsageError(`The checks are ${CHECK_KINDS.join(", ")}.`);
  return checks.filter(({ name }) => ["config", ...kinds].includes(kindOf(name)));
}

function kindOf(name: string): string {
  return name.toLowerCase().replace(/[ -].*/s, "");
}
