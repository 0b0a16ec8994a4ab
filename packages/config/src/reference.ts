// Writes docs/config-keys.md from the schema.
import * as z from "zod";
import { accountSchema, platformOf } from "./accounts/index.ts";
import { ConfigFile } from "./schema.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

const INTRODUCTION = `<!-- Written by \`pnpm --filter @picofleet/config schema\`. Edit the descriptions in packages/config/src. -->

# Config keys

Every key of [the config file](configuration.md). A key marked *required* is needed once its parent is there. A *secret*
is text that only the service which uses it [resolves](configuration.md#references).`;

/** What follows a section's heading. */
const NOTES: Partial<Record<keyof ConfigFile, string>> = {
  model_list: "See [Models](models.md), [Fallback](fallback.md), [Keys](auth.md) and [Budgets](budgets.md).",
  agents: "See [Agents](agents.md) and [Long conversations](context.md).",
  channels: `A name has up to 64 letters, digits, \`_\` and \`-\`, and is not \`terminal\`. Every account has the keys below.
[Its platform's page](channels.md) has the rest, the default pace, and the form of a sender.`,
  webhooks: "See [Channels](channels.md#webhooks).",
  console: "See [Logging in](login.md).",
  tools: "See [The sandbox](sandbox.md) and [The web](web.md).",
  permissions: "See [Approvals](approvals.md) and [People](people.md#roles).",
  mcp: "A top-level `mcpServers` is read as `mcp.servers`. See [MCP](mcp.md).",
  skills: "See [Skills](skills.md).",
  memory: "See [Memory](memory.md).",
  media: "See [Media](media.md).",
  budgets: 'Nothing is limited by default, and `"unlimited"` lifts a wider setting. See [Budgets](budgets.md).',
  scheduler: "See [Scheduler](scheduler.md).",
  triggers: "See [Triggers](triggers.md).",
  devices: "See [Devices](devices.md).",
  retention: "See [History](history.md).",
};

export function configReference(): string {
  const { properties: sections = {}, required = [] } = jsonSchemaOf(ConfigFile);
  const parts = Object.entries({ ...sections, channels: sharedByAccounts() }).map(([key, schema]) => {
    const rows = rowsOf(schema as JsonSchema, key, required.includes(key));
    const table = ["| Key | Takes | Default | Meaning |", "|---|---|---|---|", ...rows].join("\n");
    return [`## ${key}`, NOTES[key as keyof ConfigFile], table].filter(Boolean).join("\n\n");
  });
  return `${[INTRODUCTION, ...parts].join("\n\n")}\n`;
}

function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, { io: "input" });
}

/** Any platform's account, without what is particular to that platform. */
function sharedByAccounts(): JsonSchema {
  const account = jsonSchemaOf(accountSchema("telegram"));
  const properties = account.properties as Record<string, JsonSchema>;
  for (const key of Object.keys(platformOf("telegram").keys)) delete properties[key];
  for (const rate of Object.values(properties.pacing?.properties ?? {})) delete (rate as JsonSchema).default;
  properties.type = { type: "string", description: properties.type?.description ?? "" };
  return { type: "object", additionalProperties: account };
}

function rowsOf(schema: JsonSchema, path: string, isRequired: boolean): string[] {
  const entry = (schema.items ?? (schema.additionalProperties || undefined)) as JsonSchema | undefined;
  const parent = entry?.properties ? entry : schema;
  const prefix = parent === schema ? path : `${path}${schema.items ? "[]" : ".<name>"}`;
  const children = Object.entries(parent.properties ?? {}).flatMap(([key, child]) =>
    rowsOf(child as JsonSchema, `${prefix}.${key}`, parent.required?.includes(key) ?? false),
  );
  if (children.length > 0 && !schema.description) return children;
  const hasDefault = schema.default !== undefined && children.length === 0;
  const fallback = hasDefault ? `\`${JSON.stringify(schema.default)}\`` : isRequired ? "*required*" : "";
  const meaning = schema.description?.replace(/[<*|$]/g, "\\$&") ?? "";
  return [`| \`${path}\` | ${valuesOf(schema)} | ${fallback} | ${meaning} |`, ...children];
}

function valuesOf(schema: JsonSchema): string {
  const choices = schema.const === undefined ? schema.enum : [schema.const];
  if (choices) return choices.map((choice) => `\`${choice}\``).join(", ");
  if (schema.anyOf) return schema.anyOf.map(valuesOf).join(", or ");
  const count = (number = 0): string => number.toLocaleString("en");
  switch (schema.type) {
    case "integer":
    case "number": {
      const least = schema.exclusiveMinimum === undefined ? count(schema.minimum) : `over ${schema.exclusiveMinimum},`;
      return `${least} to ${count(schema.maximum)}`;
    }
    case "string":
      if (schema.writeOnly) return "secret";
      if (schema.pattern === "^unlimited$") return "`unlimited`";
      return schema.maxLength ? `text, up to ${count(schema.maxLength)} characters` : "text";
    case "boolean":
      return "`true`, `false`";
    case "array":
      return `list of ${valuesOf(schema.items as JsonSchema)}`;
    case "object":
      return schema.additionalProperties ? `${valuesOf(schema.additionalProperties as JsonSchema)}, by name` : "object";
    default:
      return "anything";
  }
}
