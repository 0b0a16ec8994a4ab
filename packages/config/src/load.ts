import { readFileSync, statSync } from "node:fs";
import { messageOf, OperatorError } from "@picofleet/protocol";
import { completeAccounts } from "./accounts/section.ts";
import { completeAgents } from "./agents.ts";
import type { Config, ModelEntry, Secret } from "./config.ts";
import { crossCheck } from "./cross-checks.ts";
import { completeDevices } from "./devices.ts";
import type { Completing } from "./fields.ts";
import { completeMcp } from "./mcp.ts";
import { completeMemory } from "./memory.ts";
import { canChat, MEDIA_MODELS } from "./model-names.ts";
import { absolutePath, configPath } from "./paths.ts";
import { type Path, Problems } from "./problems.ts";
import { readDraft } from "./read.ts";
import { completeScheduler } from "./scheduler.ts";
import { type ConfigFile, defaultsFor } from "./schema.ts";
import { lazySecret, lazyText } from "./secret.ts";
import { completeSkills } from "./skills.ts";
import { parseSyntax } from "./syntax.ts";
import { completeTriggers } from "./triggers.ts";
import type { Env } from "./variables.ts";
import { completeWeb } from "./web.ts";

const MAX_BYTES = 1024 * 1024;

export interface Source {
  /** Named in messages, never read. */
  file: string;
  home: string;
  env: Env;
}

export function loadConfig(home: string, env: Env): Config {
  const file = configPath(home, env);
  return parseConfig(readConfigText(file), { file, home, env });
}

export function parseConfig(text: string, source: Source): Config {
  checkSize(Buffer.byteLength(text), source.file);
  const problems = new Problems(source.file);
  const draft = readDraft(parseSyntax(text, source.file), { env: source.env, problems });
  if (draft) crossCheck(draft, problems);
  problems.throwIfAny();
  return complete(draft as ConfigFile, source, problems);
}

export function readConfigText(file: string): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile())
      throw new OperatorError(`${file} is not a file. Put the config there, or set PICOFLEET_CONFIG.`);
    checkSize(stats.size, file);
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    throw new OperatorError(describeReadError(error, file), { cause: error });
  }
}

function describeReadError(error: unknown, file: string): string {
  switch ((error as NodeJS.ErrnoException).code) {
    case "ENOENT":
      return `There is no config at ${file}. Run \`picofleet onboard\` to write one, or set PICOFLEET_CONFIG to its path.`;
    case "ERR_ENCODING_INVALID_ENCODED_DATA":
      return `${file} is not UTF-8 text. Save it as UTF-8.`;
    default:
      return `Cannot read ${file} (${messageOf(error)}). Check its path, owner and permissions.`;
  }
}

function checkSize(bytes: number, file: string): void {
  if (bytes > MAX_BYTES) throw new OperatorError(`${file} is larger than the limit of 1 MiB. Is it the right file?`);
}

/** Adds what no schema can: defaults that depend on other keys, absolute paths and secrets. */
function complete({ $schema, ...file }: ConfigFile, { home, env }: Source, problems: Problems): Config {
  const secret = (template: string, ...path: Path): Secret => lazySecret(template, problems.place(path), env);
  // The first spelling of a name stands for all.
  const names = new Map(file.model_list.toReversed().map(({ model_name }) => [model_name.toLowerCase(), model_name]));
  const asListed = (name: string): string => names.get(name.toLowerCase()) ?? name;
  const models = file.model_list.map(({ api_key, timeouts, ...entry }, index): ModelEntry => {
    const usual = defaultsFor(entry.model);
    return {
      ...entry,
      model_name: asListed(entry.model_name),
      context_window: entry.context_window ?? usual.contextWindow,
      ...(api_key && { api_key: secret(api_key, "model_list", index, "api_key") }),
      timeouts: { ...timeouts, first_token_seconds: timeouts.first_token_seconds ?? usual.firstTokenSeconds },
    };
  });
  const media = { ...file.media };
  for (const key of MEDIA_MODELS) if (media[key]) media[key] = asListed(media[key]);
  const completing: Completing = {
    secret,
    secretText: (template, ...path) => lazyText(template, problems.place(path), env),
    asListed,
    absolute: (path) => absolutePath(path, home, env),
  };
  const memory = completeMemory(file.memory, completing);
  const firstForChat = models.find(({ model_name }) => canChat(model_name, { media, memory })) ?? models[0];
  const { token, oidc, ...listener } = file.console;
  const client_secret = oidc?.client_secret
    ? secret(oidc.client_secret, "console", "oidc", "client_secret")
    : undefined;
  return {
    ...file,
    model_list: models,
    agents: completeAgents(file.agents, firstForChat?.model_name ?? "", completing),
    tools: { ...file.tools, web: completeWeb(file.tools.web, completing) },
    mcp: completeMcp(file.mcp, completing),
    skills: completeSkills(file.skills, completing),
    scheduler: completeScheduler(file.scheduler, completing),
    triggers: completeTriggers(file.triggers, completing),
    devices: completeDevices(file.devices, completing),
    memory,
    media,
    channels: completeAccounts(file.channels, completing),
    console: {
      ...listener,
      ...(token && { token: secret(token, "console", "token") }),
      ...(oidc && { oidc: { ...oidc, client_secret } }),
    },
  };
}
