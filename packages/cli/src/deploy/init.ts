// Compose's first container. It turns .env into one config and a folder of secrets for each service.
import { chown, mkdir } from "node:fs/promises";
import { isIPv6 } from "node:net";
import { join } from "node:path";
import {
  ACCOUNT_TYPES,
  type Account,
  type Config,
  type Env,
  homeFolder,
  loadConfig,
  parseConfig,
} from "@picofleet/config";
import { destinationOf, isDemo, providers, slotArguments } from "@picofleet/models";
import { proxyFor } from "@picofleet/network";
import { OperatorError } from "@picofleet/protocol";
import { checkMasterKey, MASTER_KEY } from "../auth/master-key.ts";
import { detectModel } from "../first-run/detect.ts";
import { consoleFromEnvironment, telegramFromEnvironment } from "../first-run/environment.ts";
import { renderPlan } from "../first-run/plan.ts";
import { executorUrls } from "./internal-hosts.ts";
import { keepPasswords } from "./passwords.ts";
import { proxyVariables } from "./proxy.ts";
import { replaceFiles } from "./replace-files.ts";
import { separateSecrets } from "./separate-secrets.ts";
import { settingsSource } from "./settings-source.ts";
import { fillVolumes, hasProfile } from "./volumes.ts";

/** The user that docker-compose.yml gives NATS. */
const NATS_USER = 1000;
/** Inside each channel's container. */
const WEBHOOK_LISTENER = { host: "0.0.0.0", port: 18_801 };
const NO_MODEL =
  'There is no model yet. The web app shows what to put in .env, and "docker compose logs console" has its link.';
const LOOPBACK = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[?::1?\]?)$/i;

/** `folder` holds the volumes. Nothing in them changes unless the settings are good. */
export async function runInit(folder: string, options: { check?: boolean }, given: Env = process.env): Promise<void> {
  // Compose reads `KEY= # later` as the value "# later".
  const env = Object.fromEntries(Object.entries(given).filter(([, value]) => !value?.startsWith("#")));
  refuseLoopbackProxy(env);
  // The search for Ollama takes its proxy from the process, and must go the way that workers will.
  Object.assign(given, proxyVariables(env));
  if (env[MASTER_KEY]) checkMasterKey(env[MASTER_KEY].trim(), MASTER_KEY);
  const home = homeFolder(env);
  const fromEnv = env.PICOFLEET_CONFIG ? undefined : await configFromVariables(env);
  const config = fromEnv ? parseConfig(fromEnv, { file: "the settings from .env", home, env }) : loadConfig(home, env);
  refuseLoopback(config);
  refuseChannelWithoutAccount(config, env);
  const separated = separateSecrets({ ...config, webhooks: { ...config.webhooks, ...WEBHOOK_LISTENER } }, env);
  if (options.check) return report(config, env);
  const volumes = fillVolumes(separated, await keepPasswords(join(folder, "passwords")), env);
  volumes.console = { ...volumes.console, ...settingsSource(fromEnv) };
  for (const [name, files] of Object.entries(volumes)) {
    // Each volume is mounted only where it belongs, and only in the executor do other users run.
    await replaceFiles(join(folder, name), files, name === "executor" ? 0o400 : 0o444);
  }
  await mkdir(join(folder, "nats-data"), { recursive: true });
  if (process.getuid?.() === 0) await chown(join(folder, "nats-data"), NATS_USER, NATS_USER);
  report(config, env);
}

async function configFromVariables(env: Env): Promise<string> {
  // This container cannot see the database, so any model that is named may have its key stored there.
  const stored = env.PICOFLEET_MODEL?.trim() ? Object.keys(providers) : [];
  const model = await detectModel(env, stored, console.error);
  return renderPlan({ model, telegram: telegramFromEnvironment(env), console: consoleFromEnvironment(env) });
}

function refuseLoopback(config: Config): void {
  const { model_list, channels, skills } = config;
  const models = model_list.filter((entry) => !isDemo(entry)).map((entry) => destinationOf(entry).apiBase);
  const sources = [skills.github.api_url, ...Object.values(skills.registries).map(({ url }) => url)];
  const urls = [...models, ...Object.values(channels).flatMap(addressesOf), ...sources, ...executorUrls(config)];
  // An MCP server's address may have a key in its query.
  const local = urls.find((url) => LOOPBACK.test(new URL(url).hostname))?.split("?")[0];
  if (local) {
    throw new OperatorError(`${local} would be the container itself. For this machine, write host.docker.internal.`);
  }
}

function addressesOf(account: Account): string[] {
  if (account.type === "irc") return [`irc://${account.server}`];
  if (account.type === "email") {
    const hosts = { imap: account.imap_host, smtp: account.smtp_host };
    return Object.entries(hosts).map(([scheme, host]) => `${scheme}://${isIPv6(host) ? `[${host}]` : host}`);
  }
  return Object.values(account).filter((value) => typeof value === "string" && /^(http|ws)s?:\/\//i.test(value));
}

function refuseLoopbackProxy(env: Env): void {
  for (const anywhere of ["http://outside.invalid", "https://outside.invalid"]) {
    const proxy = proxyFor(new URL(anywhere), env);
    if (proxy && LOOPBACK.test(proxy.host)) {
      throw new OperatorError(
        `${proxy.variable} would be the container itself. For this machine, write host.docker.internal.`,
      );
    }
  }
}

/** Compose starts a channel on a token from anywhere, and gives this container only those in .env. */
function refuseChannelWithoutAccount({ channels }: Config, env: Env): void {
  const types = Object.values(channels).map(({ type }): string => type);
  const lacking = env.CHANNELS_WITH_TOKEN?.match(/\S+/g)?.find((type) => !types.includes(type));
  const unconfigured = ACCOUNT_TYPES.find((type) => hasProfile(type, env) && !types.includes(type));
  if (!lacking && unconfigured && !hasProfile("*", env)) {
    throw new OperatorError(
      `COMPOSE_PROFILES starts the ${unconfigured} channel, but the settings have no account for it. Add one to your ` +
        `own config (PICOFLEET_CONFIG in .env), as docs/channels/${unconfigured}.md shows, or remove the profile.`,
    );
  }
  if (!lacking) return;
  const variable = `${lacking.toUpperCase()}_TOKEN`;
  throw new OperatorError(
    `${variable} starts the ${lacking} channel, but the settings have no account for it. Put the token in .env (and in ` +
      `your own config, if you have one), or unset it: in your shell too, and with no comment after an empty value.`,
  );
}

function report({ model_list, channels, webhooks, executor }: Config, env: Env): void {
  console.error(model_list.length > 0 ? `Models: ${model_list.map(({ model }) => model).join(", ")}` : NO_MODEL);
  for (const entry of model_list.filter((each) => !each.api_key && !isDemo(each))) {
    const { needsKey, slot } = destinationOf(entry);
    if (!needsKey) continue;
    console.error(
      `"${entry.model_name}" has no key in .env. Unless one is stored, run: docker compose exec worker picofleet auth login ${slotArguments(slot)}`,
    );
  }
  for (const type of new Set(Object.values(channels).map((account) => account.type))) {
    const starts = hasProfile(type, env) || (type === "telegram" && env.TELEGRAM_TOKEN);
    if (!starts) console.error(`To start the ${type} channel, add COMPOSE_PROFILES=${type} to .env.`);
  }
  if (webhooks.public_url && !hasProfile("webhooks", env)) {
    console.error("To open the port for webhooks, add webhooks to COMPOSE_PROFILES in .env.");
  }
  if (executor.shards > 1) {
    console.error(`executor.shards is ${executor.shards}, and each needs an executor. See docs/compose.md.`);
  }
}
