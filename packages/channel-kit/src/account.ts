import type { Bus } from "@picofleet/bus";
import type { AccountOf, AccountType, WebhookSettings } from "@picofleet/config";
import { channelLogins, channelStates, type Endpoint, messageOf, type Service } from "@picofleet/protocol";
import { type Channel, type ChannelContext, ChannelError, type CreateChannel } from "./channel.ts";
import { type HostOptions, hostChannel } from "./host.ts";
import { HttpClient } from "./transport/http.ts";
import { webhookPath } from "./transport/webhooks.ts";

const ASK_MS = 5000;

export interface AccountOptions<Type extends AccountType>
  extends Pick<HostOptions, "bus" | "log" | "tracer" | "owner" | "webhooks">,
    Pick<ChannelContext<Type>, "name" | "hideInLogs"> {
  account: AccountOf<Type>;
}

/** Returns at once, and never throws. What goes wrong with the account shows in the log and in `health`. */
export function hostAccount<Type extends AccountType>(
  create: CreateChannel<Type>,
  options: AccountOptions<Type>,
): Service {
  const { bus, name, account, hideInLogs, webhooks } = options;
  const log = options.log.child({ account: name });
  const http = new HttpClient();
  let channel: Channel;
  try {
    channel = create({
      name,
      account,
      log,
      hideInLogs,
      http,
      webhookUrl: webhookUrl(webhooks, name),
      ...stored(bus, name),
    });
  } catch (error) {
    log.error(messageOf(error));
    return { health: () => ({ state: "down", detail: messageOf(error) }), stop: async () => undefined };
  }
  const { health, stop } = hostChannel({
    ...options,
    account: name,
    pacing: account.pacing,
    triggers: account,
    channel,
  });
  return { health, stop: () => stop().finally(() => http.close()) };
}

export function webhookUrl({ public_url }: WebhookSettings, account: string): string | undefined {
  return public_url && public_url + webhookPath(account);
}

function stored(bus: Bus, account: string): Pick<ChannelContext<AccountType>, "state" | "login"> {
  async function ask<Message>(
    endpoint: Endpoint<Message, { value?: string }>,
    message: Message,
  ): Promise<string | undefined> {
    try {
      return (await bus.request(endpoint, message, ASK_MS)).value;
    } catch (error) {
      throw new ChannelError("unavailable", `The account's stored data is out of reach: ${messageOf(error)}`);
    }
  }
  return {
    state: {
      get: (key) => ask(channelStates, { account, key }),
      set: async (key, value) => void (await ask(channelStates, { account, key, value })),
    },
    login: () => ask(channelLogins, { account }),
  };
}
