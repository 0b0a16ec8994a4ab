import { existsSync } from "node:fs";
import { type Config, configPath, homeFolder, parseConfig } from "@picofleet/config";
import { messageOf, OperatorError } from "@picofleet/protocol";
import { COMMAND, shippedFile } from "../installation.ts";
import { ConfigTrial } from "../wiring/config-trial.ts";
import { startEdge } from "../wiring/edge.ts";
import { gatewayConfigText } from "../wiring/first-config.ts";
import { Fleet, type FleetOptions } from "../wiring/fleet.ts";
import type { GatewayControl } from "../wiring/gateway-control.ts";
import { HomeInUseError, readConsoleAddress, storeLocation } from "../wiring/home.ts";
import { recordStore, storeName } from "../wiring/last-store.ts";
import { observe } from "../wiring/observe.ts";
import { announceRestart, endRestart, portBeforeRestart, startAfresh } from "../wiring/restart.ts";
import { serveUntilSignal } from "../wiring/serve.ts";

export async function runGateway(): Promise<void> {
  const { env } = process;
  const home = homeFolder(env);
  const trial = new ConfigTrial(home, configPath(home, env));
  const port = portBeforeRestart(home);
  try {
    const ending = await serveGateway(home, env, trial, port);
    if (ending === "stop") return trial.adjourn();
  } catch (error) {
    if (error instanceof HomeInUseError) trial.adjourn();
    if (!trial.isStarting) throw withPortAdvice(error, configPath(home, env));
    // Only an operator's error is known to hold no secret.
    if (!(error instanceof OperatorError)) console.error(error instanceof Error ? error.stack : error);
    trial.fail(error instanceof OperatorError ? error.message : "An unexpected error ended the start. The log has it.");
    announceRestart(home, port);
  }
  await startAfresh();
}

async function serveGateway(
  home: string,
  env: NodeJS.ProcessEnv,
  trial: ConfigTrial,
  earlierPort: number | undefined,
): Promise<"stop" | "restart"> {
  const { rolledBack, instead } = await trial.beforeStart();
  const { text, isOnDisk } = instead ? { text: instead, isOnDisk: true } : await gatewayConfigText(home, env);
  const source = { file: configPath(home, env), home, env };
  const config = parseConfig(text, source);
  const judge = trial.isStarting ? await import("../settings/judge-start.ts") : undefined;
  judge?.refuseNewlyMissingSecrets(config, trial.previous, source);
  config.console.port ||= earlierPort ?? 0;

  const restarting = Promise.withResolvers<void>();
  const gateway: GatewayControl = {
    ...{ phase: "starting", startedAt: Date.now(), fileAtStart: isOnDisk ? text : null, text, trial },
    restart() {
      announceRestart(home, Number(URL.parse(readConsoleAddress(home)?.url ?? "")?.port) || undefined);
      gateway.phase = "restarting";
      restarting.resolve();
    },
  };
  const options = { home, env, config, gateway };
  const fleet = new Fleet(options, true);
  if (rolledBack) {
    const { reason, keptAt } = rolledBack;
    fleet.log.error(
      `The changed config did not start, so the one before it is back. It is kept at ${keptAt}. ${reason}`,
    );
  }
  async function start(signal: AbortSignal): Promise<void> {
    await startServices(fleet, options, signal);
    judge?.refuseTakenPorts(await fleet.report());
    trial.pass();
    endRestart(home);
    gateway.phase = "running";
    greet(fleet, home, config);
  }
  return serveUntilSignal(fleet, start, restarting.promise);
}

async function startServices(fleet: Fleet, options: FleetOptions, signal: AbortSignal): Promise<void> {
  const { home, env } = options;
  const location = storeLocation(home, env);
  const { url, file } = location;
  if (url && existsSync(file)) {
    const cure = `To move what it holds, see ${shippedFile("docs/backup.md")}. If that is done, delete the file`;
    fleet.log.warn(`DATABASE_URL is set, so ${file} is not used. ${cure}`);
  }
  await observe(fleet, "gateway", env);
  await startEdge(fleet, options, signal);
  try {
    recordStore(home, location);
  } catch (error) {
    fleet.log.warn(`Other commands will not know that the database is ${storeName(location)}: ${messageOf(error)}`);
  }
}

/** The listener's own advice is to change a file that is not there. */
function withPortAdvice(error: unknown, file: string): unknown {
  if (!(error instanceof OperatorError) || !error.message.includes("console.port") || existsSync(file)) return error;
  return new OperatorError(`${error.message} Until there is a config, PICOFLEET_CONSOLE_PORT sets it.`, {
    cause: error,
  });
}

function greet({ log }: Fleet, home: string, { model_list, channels }: Config): void {
  if (model_list.length === 0) {
    log.warn(`There is no model yet. Choose one in the web app, or stop this and run "${COMMAND} onboard"`);
    log.info(`The gateway is running on ${home}`);
    return;
  }
  log.info(`The gateway is running on ${home}. Chat with it from another terminal: ${COMMAND} agent`);
  if (Object.keys(channels).length === 0) {
    log.info(`No chat app is connected. Add one in the web app's settings, or see ${shippedFile("docs/channels.md")}`);
  }
}
