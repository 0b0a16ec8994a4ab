// A gateway runs on while one account or tool is broken. A config on trial is held to more than that.
import { type Config, parseConfig, secretsIn } from "@picofleet/config";
import type { Source } from "@picofleet/config/edit";
import { messageOf, OperatorError } from "@picofleet/protocol";
import type { HealthReport } from "@picofleet/telemetry";

/** A secret that was missing before is not this change's fault. */
export function refuseNewlyMissingSecrets(config: Config, previous: string | null, source: Source): void {
  const withoutLine = (problem: string): string => problem.slice(source.file.length).replace(/^:\d+/, "");
  const known = missingBefore(previous, source).map(withoutLine);
  const missing = missingSecrets(config).filter((problem) => !known.includes(withoutLine(problem)));
  if (missing.length > 0) throw new OperatorError(missing.join("\n"));
}

/** A channel waits for its port for ever. */
export function refuseTakenPorts(report: HealthReport): void {
  const taken = Object.values(report).find(({ detail }) => detail?.startsWith("Cannot listen"));
  if (taken) throw new OperatorError(taken.detail);
}

function missingBefore(previous: string | null, source: Source): string[] {
  try {
    return previous === null ? [] : missingSecrets(parseConfig(previous, source));
  } catch (error) {
    // The environment has changed since it ran.
    if (error instanceof OperatorError) return [];
    throw error;
  }
}

function missingSecrets({ mcp, ...rest }: Config): string[] {
  return secretsIn([rest, Object.values(mcp.servers).filter(({ disabled }) => !disabled)]).flatMap((secret) => {
    try {
      secret.reveal();
      return [];
    } catch (error) {
      return messageOf(error);
    }
  });
}
