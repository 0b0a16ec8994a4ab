import { HttpClient, webhookUrl } from "@picofleet/channel-kit";
import { type Account, type Config, secretsOf } from "@picofleet/config";
import { messageOf, OperatorError, unlessAborted } from "@picofleet/protocol";
import { createLogger, Secrets } from "@picofleet/telemetry";
import { localLogin } from "../channels/stored-login.ts";
import { loadChannel } from "../wiring/channels.ts";

const CHECK_MS = 15_000;

/** Tries the credentials, without taking any message. Gives the bot's name, or throws the cause and the cure. */
export async function checkAccount(
  name: string,
  account: Account,
  config: Config,
  machine: { home: string; env: NodeJS.ProcessEnv },
): Promise<string> {
  const { webhooks } = config;
  // A platform, or a proxy before it, may quote what it was sent.
  const secrets = new Secrets(secretsOf(config));
  const http = new HttpClient();
  const url = webhookUrl(webhooks, name);
  const channel = (await loadChannel(account.type))({
    ...{ name, account, http, webhookUrl: url, log: createLogger({ level: "error", secrets }) },
    hideInLogs: (...more) => secrets.add(...more),
    // A check receives nothing, so it has no cursor to keep.
    state: { get: async () => undefined, set: async () => undefined },
    login: () => localLogin(machine.home, machine.env, name),
  });
  const signal = AbortSignal.timeout(CHECK_MS);
  try {
    const bot = secrets.removeFrom(await unlessAborted(channel.check(signal), signal));
    if (!channel.webhook) return bot;
    return `${bot}; its webhook is ${url ?? `/webhooks/${name} on port ${webhooks.port}`}`;
  } catch (error) {
    if (!signal.aborted) throw new OperatorError(secrets.removeFrom(messageOf(error)), { cause: error });
    throw new OperatorError(`No answer came in ${CHECK_MS / 1000} s. Check the network, and the proxy if one is set.`);
  } finally {
    channel.close?.();
    http.close();
  }
}
