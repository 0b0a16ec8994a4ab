import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import type { OutputOf } from "@picofleet/api/calls";
import { type Config, ConfigError, configPath, parseConfig, readConfigText } from "@picofleet/config";
import { formatPath, type Source, whyReadOnly } from "@picofleet/config/edit";
import { OperatorError } from "@picofleet/protocol";
import { COMPOSE_ENV_CONFIG, COMPOSE_SOURCE } from "../deploy/settings-source.ts";
import { isCluster } from "../wiring/last-store.ts";
import type { Wiring } from "../wiring/services.ts";

type Place = OutputOf<"GET /api/settings">["place"];
export type Problem = OutputOf<"PATCH /api/settings">["problems"][number];

/** The config as its operator knows it: the file, or what stands in for one that is not written yet. */
export class ConfigDocument {
  readonly source: Source;
  readonly #unwritten: string | undefined;

  constructor({ home, env, gateway }: Pick<Wiring, "home" | "env" | "gateway">) {
    this.source = { home, env, file: configPath(home, env) };
    this.#unwritten = gateway?.text;
  }

  get isOnDisk(): boolean {
    return existsSync(this.source.file);
  }

  get place(): Place {
    const { env, file } = this.source;
    if (env[COMPOSE_SOURCE]) return env[COMPOSE_ENV_CONFIG] ? "compose-env" : "compose-file";
    if (isCluster(env)) return env.KUBERNETES_SERVICE_HOST ? "helm" : "services";
    return this.isOnDisk && whyReadOnly(file) ? "file" : "here";
  }

  read(): string {
    const standIn = this.source.env[COMPOSE_ENV_CONFIG] || (this.isOnDisk ? undefined : this.#unwritten);
    return standIn ?? readConfigText(this.source.file);
  }

  parse(text: string): Config {
    return parseConfig(text, this.source);
  }
}

export function revisionOf(text: string): string {
  return hash("sha256", text, "base64url");
}

/** Rethrows whatever is not the config's fault. */
export function problemsOf(error: unknown): Problem[] {
  if (error instanceof ConfigError) {
    return error.problems.map(({ path, line, predicate }) => ({ key: formatPath(path), line, message: predicate }));
  }
  if (!(error instanceof OperatorError)) throw error;
  return [{ key: "", message: error.message }];
}
