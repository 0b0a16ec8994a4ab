import { HttpClient } from "@picofleet/channel-kit";
import type { Config } from "@picofleet/config";
import { type Abilities, OperatorError } from "@picofleet/protocol";
import { createLogger } from "@picofleet/telemetry";
import { loadChannel } from "../../wiring/channels.ts";

/** What any platform can take. */
const LEAST: Abilities = {
  maxLength: 1000,
  lengthUnit: "bytes",
  markup: "plain",
  media: false,
  threads: false,
  handles: true,
};
const TERMINAL: Abilities = {
  maxLength: 100_000,
  lengthUnit: "utf16",
  markup: "markdown",
  media: false,
  threads: false,
};

/** A job keeps the route that it was made with. Making a channel, to ask it, connects to nothing. */
export async function abilitiesOf(name: string, { channels }: Config): Promise<Abilities> {
  const account = channels[name];
  if (!account) return TERMINAL;
  const http = new HttpClient();
  const nothing = async (): Promise<undefined> => undefined;
  try {
    const channel = (await loadChannel(account.type))({
      ...{ name, account, http, webhookUrl: undefined, log: createLogger({ level: "error" }) },
      ...{ hideInLogs: nothing, login: nothing, state: { get: nothing, set: nothing } },
    });
    channel.close?.();
    return channel.abilities;
  } catch (error) {
    // Its secret is not set yet.
    if (error instanceof OperatorError) return LEAST;
    throw error;
  } finally {
    http.close();
  }
}
