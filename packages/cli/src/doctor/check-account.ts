import { HttpClient, webhookUrl } from "@picofleet/channel-kit";
import type { Account, Config } from "@picofleet/config";
import { OperatorError, unlessAborted } from "@picofleet/protocol";
import { createLogger } from "@picofleet/telemetry";
import { localLogin } from "../channels/stored-login.ts";
import { loadChannel } from "../wiring/channels.ts";

const CHECK_MS = 15_000;

/** Tries the credentials, without taking any message. Gives the bot's name, or throws the cause and the cure. */
export async function checkAccount(
  name: string,
  account: Account,
  { webhooks }: Pick<Config, "webhooks">,
  machine: { home: string; env: NodeJS.ProcessEnv },
): Promise<string> {
  const http = new HttpClient();
  const url = webhookUrl(webhooks, name);
  const channel = (await loadChannel(account.type))({
    ...{ name, account, http, webhookUrl: url, log: createLogger({ level: "error" }), hideInLogs: () => undefined },
    // A check receives nothing, so it has no cursor to keep.
    state: { get: async () => undefined, set: async () => undefined },
    login: () => localLogin(machine.home, machine.env, name),
  });
  const signal = AbortSignal.timeout(CHECK_MS);
  try {
    const bot = await unlessAborted(channel.check(signal), signal);
    if (!channel.webhook) return bot;
    return `${bot}; its webhook is ${url ?? `/webhooks/${name} on port ${webhooks.port}`}`;
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new OperatorError(`No answer came in ${CHECK_MS / 1000} s. Check the network, and the proxy if one is set.`);
  } finally {
    channel.close?.();
    http.close();
  }
}
