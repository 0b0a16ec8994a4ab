// The file in its clean form. Each error text continues a sentence whose subject is the key.

import * as z from "zod";
import { AnyAccount } from "./accounts/index.ts";
import { Agents } from "./agents.ts";
import { seconds, whole } from "./amounts.ts";
import { Budgets, Price } from "./budgets.ts";
import { Devices } from "./devices.ts";
import { BaseUrl, Host, SecretText, unwrap } from "./fields.ts";
import { Mcp } from "./mcp.ts";
import { MediaSettings } from "./media.ts";
import { Memory } from "./memory.ts";
import { Oidc } from "./oidc.ts";
import { Permissions } from "./permissions.ts";
import { Scheduler } from "./scheduler.ts";
import { Skills } from "./skills.ts";
import { Triggers } from "./triggers.ts";
import { Web } from "./web.ts";

export const CONFIG_VERSION = 1;

const REMOTE = { contextWindow: 128_000, firstTokenSeconds: 120 };
/** Ollama and LM Studio may first have to load the model, and can silently cut a prompt to a small default window. */
const LOCAL = { contextWindow: 4096, firstTokenSeconds: 300 };

export function defaultsFor(model: string | undefined): typeof REMOTE {
  return /^(ollama|lmstudio)\//.test(model ?? "") ? LOCAL : REMOTE;
}

const MAX_RATE = 1_000_000;
const MAX_TOKENS = 100_000_000;

const ModelEntry = z.strictObject({
  model_name: z
    .string()
    .max(200, "must have at most 200 characters.")
    .describe("The name that agents and /model use, in any letter case. Entries that share one share its load."),
  model: z
    .string()
    .regex(/^[\w-]+\/\S.*$/, 'must have the form protocol/id, such as "openai/gpt-5.2" or "ollama/qwen3".')
    .overwrite((text) => text.replace(/^[^/]+/, (protocol) => protocol.toLowerCase()))
    .describe(
      "The protocol, a slash, and the provider's id for the model. openai/ with api_base reaches any compatible server.",
    ),
  api_base: BaseUrl.refine((text) => !text.endsWith("/chat/completions"), {
    error: 'must be the base URL only. Remove "/chat/completions".',
  })
    .optional()
    .describe("The server's base URL, if it is not the protocol's usual one. Without a password or query."),
  api_key: SecretText.optional().describe(
    "The provider's key, best as a ${VAR} reference. The default is the stored one.",
  ),
  context_window: whole(1024, MAX_TOKENS)
    .optional()
    .describe(
      `Tokens that the model can hold: ${REMOTE.contextWindow}, or ${LOCAL.contextWindow} for ollama/ and lmstudio/.`,
    ),
  max_tokens: whole(1, MAX_TOKENS).optional().describe("The longest answer, in tokens. Below context_window."),
  reasoning_effort: z
    .enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"])
    .optional()
    .describe("How hard the model thinks. The default is the provider's."),
  vision: z
    .boolean("must be true or false.")
    .optional()
    .describe("Whether the model is sent images. The default goes by provider and name."),
  price: Price.optional().describe("In place of the built-in price list. input and output go together."),
  timeouts: z
    .strictObject({
      first_token_seconds: seconds()
        .optional()
        .describe(
          `The wait for an answer to start: ${REMOTE.firstTokenSeconds}, or ${LOCAL.firstTokenSeconds} for ollama/ and lmstudio/.`,
        ),
      idle_seconds: seconds().default(120).describe("The longest pause within an answer."),
      total_seconds: seconds().default(900).describe("The limit for one whole model call."),
    })
    .prefault({}),
});

const WebhookSettings = z.strictObject({
  host: Host.default("127.0.0.1").describe("The address on which channels take platforms' webhooks."),
  port: whole(0, 65_535).default(18_801).describe("Opened only if an account has a webhook."),
  public_url: BaseUrl.optional().describe("The HTTPS address at which platforms reach that port."),
});

const ConsoleSettings = z.strictObject({
  host: Host.default("127.0.0.1").describe("The address to listen on."),
  port: whole(0, 65_535).default(18_800).describe("0 picks a free port."),
  public_url: BaseUrl.optional().describe("The address at which people reach the web app, if that is another."),
  token: SecretText.optional().describe(
    "Whoever holds it is the owner. When unset, it is generated at each start and kept in console.json in the home folder.",
  ),
  oidc: Oidc.optional(),
});

const ExecSettings = z.strictObject({
  timeout_seconds: seconds().default(120).describe("How long one command may run."),
  memory_mb: whole(16, 1_048_576).default(1024).describe("The memory that each process of a command may use."),
  max_processes: whole(1, 1_000_000).default(256).describe("The processes that one command may have."),
  network: z
    .enum(["public", "none"])
    .default("public")
    .describe("public reaches the internet, but not this host, its LAN or link-local addresses. none reaches nothing."),
});

const Limits = z.strictObject({
  messages_per_minute: whole(0, MAX_RATE).default(60).describe("Messages from one sender. 0 lifts the limit."),
  concurrent_turns: whole(1, 100_000).default(2000).describe("Turns that one worker runs at once."),
});

export const ConfigFile = z.strictObject({
  $schema: z.string().optional().describe("Where an editor finds this schema."),
  version: z
    .literal(CONFIG_VERSION, `must be ${CONFIG_VERSION}.`)
    .default(CONFIG_VERSION)
    .describe("The file's format."),
  model_list: z.array(ModelEntry).describe('The models, as in [{ model_name: "main", model: "openai/gpt-5.2" }].'),
  agents: Agents.prefault({}),
  channels: z.record(z.string(), AnyAccount).default({}).describe("Chat accounts, by name."),
  webhooks: WebhookSettings.prefault({}),
  console: ConsoleSettings.prefault({}),
  tools: z.strictObject({ exec: ExecSettings.prefault({}), web: Web.prefault({}) }).prefault({}),
  permissions: Permissions.prefault({}),
  mcp: Mcp.prefault({}),
  skills: Skills.prefault({}),
  memory: Memory.prefault({}),
  media: MediaSettings.prefault({}),
  budgets: Budgets.prefault({}),
  scheduler: Scheduler.prefault({}),
  triggers: Triggers.prefault({}),
  devices: Devices.prefault({}),
  retention: z
    .strictObject({
      history_days: whole(0, 36_500).default(0).describe("Older conversation is deleted. 0 keeps all of it."),
    })
    .prefault({}),
  executor: z
    .strictObject({
      shards: whole(1, 1024).default(1).describe("The number of executors that share out the scopes' folders."),
    })
    .prefault({}),
  limits: Limits.prefault({}),
  log: z
    .strictObject({
      level: z.enum(["debug", "info", "warn", "error"]).default("info").describe("The least that is logged."),
    })
    .prefault({}),
});

export type ConfigFile = z.output<typeof ConfigFile>;

/** The path of every key under `schema`, as the manual writes it. */
export function keyPaths(schema: z.core.$ZodType, prefix = ""): string[] {
  const inner = unwrap(schema);
  if (inner instanceof z.ZodArray) return keyPaths(inner.element, `${prefix}[]`);
  if (inner instanceof z.ZodRecord) return keyPaths(inner.valueType, `${prefix}.<name>`);
  if (!(inner instanceof z.ZodObject)) return [];
  return Object.entries(inner.shape).flatMap(([key, child]) => {
    const path = prefix ? `${prefix}.${key}` : key;
    return [path, ...keyPaths(child, path)];
  });
}
