// The console is the web chat's platform. Until something is sent there, it has loaded only this file.
import { deliveries, downloads, type Service, uploads, WEB_ACCOUNT } from "@picofleet/protocol";
import type { ConsoleOptions } from "../index.ts";
import type { WebChannel } from "./channel.ts";

export function serveWebChat(options: ConsoleOptions): Service {
  const { bus } = options;
  let loaded: Promise<WebChannel> | undefined;
  const channel = (): Promise<WebChannel> =>
    (loaded ??= import("./channel.ts").then(({ WebChannel }) => new WebChannel(options)));
  // Every replica hears a text and the first answer counts, so one that dies holds up no reply. Files go to just one.
  const subscriptions = [
    bus.serve(deliveries(WEB_ACCOUNT), async (delivery) => (await channel()).take(delivery)),
    bus.serve({ ...uploads(WEB_ACCOUNT), leased: undefined }, async (request) => (await channel()).takeFile(request)),
    bus.serve({ ...downloads(WEB_ACCOUNT), leased: undefined }, async (request) => (await channel()).giveFile(request)),
  ];
  return {
    async stop() {
      await Promise.all(subscriptions.map((subscription) => subscription.stop()));
      (await loaded)?.close();
    },
  };
}
