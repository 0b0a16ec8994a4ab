import { messageOf } from "@picofleet/protocol";
import { readFact, writeFact } from "@picofleet/store/console/login/facts";
import { addLink, CLAIM_HOURS, linkUrl } from "@picofleet/store/console/login/links";
import type { ConsoleOptions } from "./index.ts";

/** Records where links lead, and prints one until an owner has logged in. Each replica's works until one is used. */
export async function offerClaim({ store, config, log, publishedUrl }: ConsoleOptions, ownUrl: string): Promise<void> {
  try {
    const { origin } = new URL(config.console.public_url ?? publishedUrl ?? ownUrl);
    const link = await store.transaction(async (tx) => {
      await writeFact(tx, "address", origin);
      return (await readFact(tx, "claimed")) ? undefined : addLink(tx, { kind: "claim" });
    });
    if (!link) return;
    // A quiet log must not keep the owner out.
    log[config.log.level === "debug" ? "info" : config.log.level](
      `To become the owner, open ${linkUrl(origin, link.code)} within ${CLAIM_HOURS} hours. It works once.`,
    );
  } catch (error) {
    log.warn(`Cannot prepare login links (${messageOf(error)}). "picofleet people login" prints one.`);
  }
}
