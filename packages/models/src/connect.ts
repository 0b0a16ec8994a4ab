import type { ModelEntry } from "@picofleet/config";
import type { Model } from "./model.ts";
import { apiOf, providerOf } from "./providers.ts";
import type { Effort, Target, Wire } from "./wire.ts";

const USUAL_MAX_IMAGES = 10;
/** Models that read only text, whoever serves them. Any other gets its chance, since a rejection does no harm. */
const TEXT_ONLY =
  /deepseek-(chat|reasoner|r1|v3|v4-pro)|gpt-oss|gpt-3\.5|\bo[13]-mini|coder|codestral|glm-4(?![\d.]*v)/i;

/** Loads the SDK of the protocol that the entry speaks, and no other. */
export async function connect(entry: ModelEntry, target: Target): Promise<Model["complete"]> {
  if (providerOf(target.id)?.speaks === "copilot") {
    return (await import("./copilot/index.ts")).completeByCopilot(entry, target);
  }
  const [{ remoteCompletion }, wire] = await Promise.all([
    import("./remote.ts"),
    loadWire(target, entry.reasoning_effort),
  ]);
  return remoteCompletion(wire, target, entry.timeouts);
}

async function loadWire(target: Target, effort: Effort): Promise<Wire> {
  switch (apiOf(target.id, target.apiBase)) {
    case "anthropic":
      return (await import("./anthropic/wire.ts")).anthropicWire(target, effort);
    case "responses":
      return (await import("./responses/wire.ts")).responsesWire(target, effort);
    case "gemini":
      return (await import("./gemini/wire.ts")).geminiWire(target, effort);
    default:
      return (await import("./chat/wire.ts")).chatWire(target, effort);
  }
}

export function maxImagesOf({ model, vision }: ModelEntry): number {
  const most = providerOf(model)?.maxImages ?? USUAL_MAX_IMAGES;
  if (vision !== undefined) return vision ? most : 0;
  return TEXT_ONLY.test(model) ? 0 : most;
}
