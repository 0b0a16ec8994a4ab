import { escapeReferences } from "@picofleet/config";
import { COMMAND } from "../installation.ts";

export const HOW_TO_PAIR = `Write to the bot for a code, then run "${COMMAND} people approve CODE --role owner". For others, leave the role out.`;

/** A secret from the environment stays there: the file only names its variable. */
export type SecretSource = { variable: string } | { typed: string };

export interface ModelPlan {
  /** `protocol/id` */
  model: string;
  apiBase?: string;
  key?: SecretSource;
  contextWindow?: number;
}

export interface TelegramPlan {
  token: SecretSource;
  allowFrom: string[];
  apiRoot?: string;
}

export interface Plan {
  /** Without one, the web app asks for it. */
  model?: ModelPlan;
  telegram?: TelegramPlan;
  console?: { host?: string; public_url?: string };
  consolePort?: number;
}

/** The text of a first config. */
export function renderPlan({ model, telegram, consolePort, console }: Plan): string {
  const consoleKeys = Object.entries({ ...console, port: consolePort })
    .filter(([, value]) => value !== undefined && value !== "")
    .map(([key, value]) => `${key}: ${typeof value === "string" ? quote(value) : value}`);
  const lines = [
    "// picofleet's settings, in JSON5. The manual's config-keys.md lists every key.",
    '// "${NAME}" is read from the environment at each start. Restart picofleet after a change.',
    "{",
    "  version: 1,",
    ...(model ? modelLines(model) : ["  model_list: [],"]),
    "  channels: {",
    ...(telegram ? telegramLines(telegram) : ['    // telegram: { token: "${TELEGRAM_TOKEN}", allow_from: [] },']),
    "  },",
    ...(consoleKeys.length > 0 ? [`  console: { ${consoleKeys.join(", ")} },`] : []),
    "}",
  ];
  return `${lines.join("\n")}\n`;
}

function modelLines({ model, apiBase, key, contextWindow }: ModelPlan): string[] {
  return [
    "  model_list: [",
    "    {",
    '      model_name: "main",',
    `      model: ${quote(model)},`,
    ...(apiBase ? [`      api_base: ${quote(apiBase)},`] : []),
    ...(key ? [`      api_key: ${quoteSecret(key)},`] : []),
    ...(contextWindow ? [`      context_window: ${contextWindow}, // Keep at or below what the server holds.`] : []),
    "    },",
    "  ],",
    '  agents: { defaults: { model: "main", fallbacks: [] } },',
  ];
}

function telegramLines({ token, allowFrom, apiRoot }: TelegramPlan): string[] {
  return [
    "    telegram: {",
    `      token: ${quoteSecret(token)},`,
    ...(apiRoot ? [`      api_root: ${quote(apiRoot)},`] : []),
    "      // User ids or @usernames. Anyone else gets a code for `picofleet people approve CODE`.",
    `      allow_from: [${allowFrom.map(quote).join(", ")}],`,
    "    },",
  ];
}

function quote(text: string): string {
  return JSON.stringify(escapeReferences(text));
}

function quoteSecret(secret: SecretSource): string {
  return "variable" in secret ? `"\${${secret.variable}}"` : quote(secret.typed);
}
