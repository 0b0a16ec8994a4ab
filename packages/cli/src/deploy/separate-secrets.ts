import { join, relative } from "node:path";
import { type Config, type Env, escapeReferences, homeFolder, type Secret, secretsIn } from "@picofleet/config";
import { internalHosts } from "./internal-hosts.ts";
import type { Files } from "./replace-files.ts";

export const CONSOLE_TOKEN = "PICOFLEET_CONSOLE_TOKEN";
/** The console's port inside its container. */
const CONSOLE_PORT = 18_800;
const KEY_VARIABLE = /^[A-Z_]\w*_(KEY|TOKEN)$/i;

export interface Separated {
  /** A config that holds no secret, and refers to no variables but those below. */
  text: string;
  modelKeys: Files;
  /** By the type of channel. */
  channelTokens: Record<string, Files>;
  consoleToken: string | undefined;
  /** Of web search and MCP servers. */
  executorSecrets: Files;
  /** Of GitHub and the registries. */
  skillTokens: Files;
  /** Of triggers and OIDC. */
  consoleSecrets: Files;
  internalHosts: string[];
}

/** Every service reads the config, so even a secret that was typed into it moves out, to the service that uses it. */
export function separateSecrets(config: Config, env: Env): Separated {
  const references = new Map<unknown, string>();
  function move(secret: Secret, files: Files, otherwise: string): void {
    const value = secret.reveal();
    // An MCP server's variable may be empty, and an empty variable counts as unset.
    if (value === "") return void references.set(secret, "");
    // Under the operator's own name, a backup's copy of the config works elsewhere too.
    const name = Object.keys(env).find((each) => KEY_VARIABLE.test(each) && env[each]?.trim() === value) ?? otherwise;
    files[name] = value;
    references.set(secret, `\${${name}}`);
  }
  function moveAll(section: unknown, prefix: string): Files {
    const files: Files = {};
    for (const [index, secret] of secretsIn(section).entries()) move(secret, files, `${prefix}_${index + 1}`);
    return files;
  }

  const mcp = withoutUnusedSecrets(config.mcp);
  const executorSecrets = moveAll([config.tools, mcp], "TOOL_SECRET");
  const skillTokens = moveAll(config.skills, "SKILLS_TOKEN");
  const consoleSecrets = {
    ...moveAll(config.triggers, "TRIGGER_SECRET"),
    ...moveAll(config.console.oidc, "OIDC_SECRET"),
  };
  const modelKeys: Files = {};
  for (const [index, { api_key }] of config.model_list.entries()) {
    if (api_key) move(api_key, modelKeys, `MODEL_KEY_${index + 1}`);
  }
  const channelTokens: Record<string, Files> = {};
  for (const [index, account] of Object.values(config.channels).entries()) {
    channelTokens[account.type] = {
      ...channelTokens[account.type],
      ...moveAll(account, `CHANNEL_${index + 1}_SECRET`),
    };
  }
  const token = Symbol(CONSOLE_TOKEN);
  references.set(token, `\${${CONSOLE_TOKEN}}`);

  // Where the console listens and where the prompt files are is up to docker-compose.yml.
  const contained = {
    ...config,
    agents: withWorkspacesIn(join(homeFolder(env), "workspace"), config.agents),
    mcp,
    console: { ...config.console, host: "0.0.0.0", port: CONSOLE_PORT, token },
  };
  const write = (_key: string, value: unknown): unknown => {
    if (references.has(value)) return references.get(value);
    return typeof value === "string" ? escapeReferences(value) : value;
  };
  const text = `${JSON.stringify(contained, write, 2)}\n`;
  const consoleToken = config.console.token?.reveal();
  const secrets = { modelKeys, channelTokens, consoleToken, executorSecrets, skillTokens, consoleSecrets };
  return { text, ...secrets, internalHosts: internalHosts(config) };
}

/** A server that is switched off may refer to variables that are not set. */
function withoutUnusedSecrets(mcp: Config["mcp"]): Config["mcp"] {
  const servers = Object.entries(mcp.servers).map(([name, server]) => [
    name,
    server.disabled ? { ...server, env: {}, headers: {} } : server,
  ]);
  return { ...mcp, servers: Object.fromEntries(servers) };
}

/** The console has only the default workspace, so an agent whose own lies elsewhere gets the usual one inside that. */
function withWorkspacesIn(folder: string, agents: Config["agents"]): Config["agents"] {
  const list = Object.entries(agents.list).map(([name, { workspace, ...own }]) => {
    const inside = workspace && relative(agents.defaults.workspace, workspace);
    const isInside = inside !== undefined && inside.split("/")[0] !== "..";
    return [name, isInside ? { ...own, workspace: join(folder, inside) } : own];
  });
  return { ...agents, defaults: { ...agents.defaults, workspace: folder }, list: Object.fromEntries(list) };
}
