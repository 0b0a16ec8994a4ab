import { connect, errors, type NatsConnection } from "@nats-io/transport-node";
import { type BusUser, backoffMs, inboxPrefix, messageOf, OperatorError, pause } from "@picofleet/protocol";
import type { Logger } from "@picofleet/telemetry";

export interface BusOptions {
  /** Whose grants this process keeps to, whichever login it has. The default is `core`. */
  role?: BusUser;
  /** Replaces the one in the URL. */
  password?: string;
  /** Copies of each queue. The default is 3 on a cluster, and 1 on a lone server. */
  replicas?: number;
  /** Fails if the first attempt does, in place of waiting for the server. */
  once?: boolean;
}

/** `urls` are separated by commas, and the first has the login. */
export async function dial(
  urls: string,
  log: Logger,
  signal: AbortSignal | undefined,
  options: BusOptions,
): Promise<NatsConnection> {
  // A password may hold a comma too.
  const servers = urls.split(/,\s*(?=\w+:\/\/)/).map((url) => URL.parse(url));
  const [first] = servers;
  if (!first || servers.some((server) => !server?.host || server.host.includes(","))) {
    const form = "nats://user:password@host:4222, with more servers as ,nats://host2:4222";
    throw new OperatorError(`NATS_URL is not a URL. Write it as ${form}.`);
  }
  const hosts = servers.map((server) => server?.host ?? "");
  const user = decodeURIComponent(first.username);
  for (let attempt = 0; ; attempt++) {
    signal?.throwIfAborted();
    try {
      return await connect({
        servers: hosts,
        ...(first.protocol === "tls:" && { tls: {} }),
        ...(user && { user, pass: options.password || decodeURIComponent(first.password) }),
        inboxPrefix: inboxPrefix(options.role ?? "core"),
        timeout: 5000,
        maxReconnectAttempts: -1,
        reconnectTimeWait: 200,
        ignoreAuthErrorAbort: true,
        // A server that has lost power closes nothing. It is left at the third ping without an answer.
        pingInterval: 3000,
        noAsyncTraces: true,
      });
    } catch (cause) {
      if (cause instanceof errors.AuthorizationError) {
        const cure = "Check the user and password in NATS_URL and NATS_PASSWORD.";
        throw new OperatorError(`NATS at ${hosts.join(", ")} refused the login. ${cure}`, { cause });
      }
      if (options.once) {
        const cure = "Check that it runs, and the address in NATS_URL.";
        throw new OperatorError(`Cannot reach NATS at ${hosts.join(", ")} (${messageOf(cause)}). ${cure}`, { cause });
      }
      if (attempt % 10 === 0) log.warn(`Cannot reach NATS at ${hosts.join(", ")} (${messageOf(cause)}); trying again`);
      await pause(backoffMs(attempt, 50, 2000), signal);
    }
  }
}
