import { createChatCompletion, getV1Model, listV1Models } from "@picofleet/api";
import { allAgents, type Config } from "@picofleet/config";
import { clip } from "@picofleet/protocol";
import { type Route, route } from "../route.ts";
import { V1Error } from "./errors.ts";

const MODEL = { object: "model", created: 0, owned_by: "picofleet" } as const;

export function v1Routes(): Route[] {
  return [
    route(listV1Models, async (_, { config }) => ({
      object: "list" as const,
      data: allAgents(config).map(([id]) => ({ id, ...MODEL })),
    })),
    route(getV1Model, async ({ id }, { config }) => ({ id: agentNamed(config, id), ...MODEL })),
    route(createChatCompletion, async (body, context) =>
      (await import("./complete.ts")).complete(body, agentNamed(context.config, body.model), context),
    ),
  ];
}

function agentNamed(config: Config, typed: string): string {
  const names = allAgents(config).map(([name]) => name);
  const name = names.find((each) => each.toLowerCase() === typed.trim().toLowerCase());
  if (name) return name;
  const message = `There is no model ${JSON.stringify(clip(typed, 64))}. Here a model is an agent: ${names.join(", ")}.`;
  throw new V1Error(404, "model_not_found", message, { param: "model" });
}
