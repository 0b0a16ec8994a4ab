// What the web app's set-up and settings run on. It is loaded at their first use.
import { ApiError } from "@picofleet/api/calls";
import { ACCOUNT_TYPES } from "@picofleet/config";
import { accountFields } from "@picofleet/config/edit";
import type { Settings } from "@picofleet/console/settings";
import type { Wiring } from "../wiring/services.ts";
import { ConfigDocument } from "./document.ts";
import { editing } from "./editing.ts";
import { qrLogins } from "./qr-logins.ts";
import { restarting } from "./restarting.ts";

export function createSettings(wiring: Wiring): Settings {
  const document = new ConfigDocument(wiring);
  return {
    ...editing(document, wiring),
    ...restarting(document, wiring),
    ...qrLogins(document, wiring),
    providers: async () => (await import("./try-model.ts")).offers(wiring),
    testModel: async (input) => (await import("./try-model.ts")).testModel(input, document, wiring),
    testChannel: async (input) => (await import("./try-channel.ts")).testChannel(input, document, wiring),
    async channelFields({ type: typed, mode }) {
      const type = ACCOUNT_TYPES.find((each) => each === typed.toLowerCase());
      if (!type) throw new ApiError(404, `There is no such channel. Choose from: ${ACCOUNT_TYPES.join(", ")}.`);
      return { fields: accountFields(type, { mode }) };
    },
  };
}
