import { createChatCompletion, getV1Model, listV1Models } from "@picofleet/api";
import { clip } from "@picofleet/protocol";
import { agentsOpenTo } from "../own-agents.ts";
import { type Context, type Route, route } from "../route.ts";
import { V1Error } from "./errors.ts";

const MODEL = { object: "model", created: 0, owned_by: "picofleet" } as const;

export function v1Routes(): Route[] {
  return [
    route(listV1Models, async (_, context) => ({
      object: "list" as const,
      data: (await modelsOf(context)).map((id) => ({ id, ...MODEL })),
    })),
    route(getV1Model, async ({ id }, context) => ({ id: await agentNamed(context, id), ...MODEL })),
    route(createChatCompletion, async (body, context) =>
      (await import("./complete.ts")).complete(body, await agentNamed(context, body.model), context),
    ),
  ];
}

function modelsOf({ store, config, caller }: Context): Promise<string[]> {
  return store.transaction((tx) => agentsOpenTo(tx, config, caller));
}

async function agentNamed(context: Context, typed: string): Promise<string> {
  const names = await modelsOf(context);
  const name = names.find((each) => each.toLowerCase() === typed.trim().toLowerCase());
  if (name) return name;
  const message = `You have no model ${JSON.stringify(clip(typed, 64))}. Here a model is an agent that agents.routing gives you: ${names.join(", ")}.`;
  throw new V1Error(404, "model_not_found", message, { param: "model" });
}
