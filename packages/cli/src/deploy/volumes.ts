// Who gets which secret. A file whose name is a variable's sets that variable, through PICOFLEET_SECRETS.
import { natsAuthorization } from "@picofleet/bus/users";
import { ACCOUNT_TYPES, type Env } from "@picofleet/config";
import { MASTER_KEY } from "../auth/master-key.ts";
import type { Passwords } from "./passwords.ts";
import { proxyVariables } from "./proxy.ts";
import type { Files } from "./replace-files.ts";
import { CONSOLE_TOKEN, type Separated } from "./separate-secrets.ts";

const COLLECTOR = "http://collector:4318";

export function hasProfile(name: string, env: Env): boolean {
  return (env.COMPOSE_PROFILES ?? "").split(",").some((each) => [name, "*"].includes(each.trim()));
}

/** The files of each volume that init rewrites, by the volume's folder. */
export function fillVolumes(settings: Separated, passwords: Passwords, env: Env): Record<string, Files> {
  const proxy = proxyVariables(env);
  const tracesLeave = env.OTEL_EXPORTER_OTLP_ENDPOINT || env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT;
  const observed = { PICOFLEET_METRICS_TOKEN: passwords.metrics, ...tracing(env), ...(tracesLeave && proxy) };
  const core = { ...observed, NATS_PASSWORD: passwords["nats-core"], PGPASSWORD: passwords.postgres };
  const installing = { ...settings.skillTokens, ...proxy };
  const allowed = settings.internalHosts.join();
  const egressToken: Files = allowed ? { PICOFLEET_EGRESS_TOKEN: passwords.egress } : {};
  const channel = (tokens: Files | undefined): Files =>
    tokens ? { ...tokens, ...observed, ...proxy, NATS_PASSWORD: passwords["nats-channel"] } : {};
  return {
    config: { "config.json": settings.text },
    nats: { "nats.conf": natsConfig(passwords) },
    postgres: { "superuser-password": passwords["postgres-superuser"], "picofleet.sql": databaseSetUp(passwords) },
    core,
    worker: { ...settings.modelKeys, ...installing, ...core, [MASTER_KEY]: env[MASTER_KEY] || passwords["master-key"] },
    console: {
      ...settings.consoleSecrets,
      ...installing,
      ...core,
      [CONSOLE_TOKEN]: settings.consoleToken ?? passwords.console,
    },
    executor: { ...settings.executorSecrets, ...egressToken, NATS_PASSWORD: passwords["nats-executor"] },
    ...Object.fromEntries(ACCOUNT_TYPES.map((type) => [type, channel(settings.channelTokens[type])])),
    egress: {
      ...proxy,
      ...egressToken,
      ...(allowed && { PICOFLEET_EGRESS_ALLOW: allowed }),
      ...(env.PICOFLEET_EGRESS_BY_NAME && { PICOFLEET_EGRESS_BY_NAME: env.PICOFLEET_EGRESS_BY_NAME }),
    },
    prometheus: { "metrics-token": passwords.metrics },
    grafana: { "admin-password": passwords.grafana },
  };
}

/** These go with the secrets because their headers may hold a backend's key. */
function tracing(env: Env): Files {
  const files: Files = hasProfile("observability", env) ? { OTEL_EXPORTER_OTLP_ENDPOINT: COLLECTOR } : {};
  for (const [name, value] of Object.entries(env)) {
    if (value && /^OTEL_\w+$/.test(name)) files[name] = value;
  }
  return files;
}

function natsConfig(passwords: Passwords): string {
  return `listen: "0.0.0.0:4222"
# Monitoring asks for no login, and commands share a network with this server.
http: "127.0.0.1:8222"
jetstream { store_dir: "/data", sync_interval: always }
${natsAuthorization((user) => `"${passwords[`nats-${user}`]}"`)}`;
}

/** Postgres runs this once, on a new database. Running it again sets the password anew. */
function databaseSetUp(passwords: Passwords): string {
  return `select 'create role picofleet login' where not exists (select from pg_roles where rolname = 'picofleet') \\gexec
alter role picofleet password '${passwords.postgres}';
select 'create database picofleet owner picofleet' where not exists (select from pg_database where datname = 'picofleet') \\gexec
`;
}
