import type { RequestListener } from "node:http";
import type { Bus } from "@picofleet/bus";
import type { Config } from "@picofleet/config";
import type { Service } from "@picofleet/protocol";
import type { Store } from "@picofleet/store";
import { type HealthReport, type Logger, listenWithHealth } from "@picofleet/telemetry";
import { followExperts } from "./experts.ts";
import { reportBadSecrets } from "./hook-secrets.ts";
import { offerClaim } from "./login-claim.ts";
import type { Settings } from "./settings.ts";
import { followSkills } from "./skills.ts";
import { serveWebChat } from "./web-chat/serve.ts";
import { followWorkspaces } from "./workspace.ts";

export interface ConsoleOptions {
  bus: Bus;
  store: Store;
  token: string;
  /** The built web app. */
  webFolder: string;
  /** Where a container's port is reached from outside it. */
  publishedUrl?: string;
  /** The health of the whole deployment. */
  survey(): Promise<HealthReport>;
  /** For each service that the config needs, the health of every process that runs it. It can take a roll call. */
  replicas(): Promise<Map<string, HealthReport[]>>;
  settings(): Promise<Settings>;
  home: string;
  log: Logger;
  config: Config;
  /** The health of this process. */
  report(): Promise<HealthReport>;
}

export async function startConsole(options: ConsoleOptions): Promise<Service & { url: string }> {
  const { log, config, report } = options;
  const followers: Service[] = [];
  const unfollow = (): Promise<unknown> => Promise.all(followers.map((follower) => follower.stop()));
  for (const follow of [followWorkspaces, followSkills, followExperts]) followers.push(await follow(options));

  followers.push(serveWebChat(options));

  const { usb } = config.devices;
  if (usb) followers.push((await import("./usb.ts")).relayUsb(options, usb));
  reportBadSecrets(config, log);

  // A gateway that only serves chat apps never pays for the web framework.
  const api = whenFirstCalled(async () => (await import("./http/server.ts")).createServer(options), log);
  const hooks = whenFirstCalled(async () => (await import("./hooks.ts")).createHooks(options), log);
  const otherwise: RequestListener = (request, response) =>
    (request.url?.startsWith("/hooks/") ? hooks : api)(request, response);
  const { host, port } = config.console;
  const listener = await listenWithHealth({
    host,
    port,
    setting: "console.port in the config",
    report,
    otherwise,
  }).catch(async (error: unknown) => {
    await unfollow();
    throw error;
  });
  await offerClaim(options, listener.url);

  return {
    url: listener.url,
    async stop() {
      await Promise.all([unfollow(), listener.close()]);
    },
  };
}

function whenFirstCalled(load: () => Promise<RequestListener>, log: Logger): RequestListener {
  let loaded: Promise<RequestListener> | undefined;
  return (request, response) => {
    loaded ??= load();
    loaded.then(
      (route) => route(request, response),
      (err: unknown) => {
        log.error({ err }, "Cannot load the console's API; restart picofleet if it was rebuilt");
        response.writeHead(500).end();
      },
    );
  };
}
