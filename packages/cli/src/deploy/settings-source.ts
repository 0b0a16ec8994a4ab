// Compose's services run on a config that init generates. These tell the console what the operator edits instead.
import type { Files } from "./replace-files.ts";

export const COMPOSE_SOURCE = "PICOFLEET_COMPOSE";
/** The config that .env amounts to, if there is no file of the operator's own. It holds references, and no secret. */
export const COMPOSE_ENV_CONFIG = "PICOFLEET_COMPOSE_CONFIG";

export function settingsSource(fromEnv: string | undefined): Files {
  return { [COMPOSE_SOURCE]: "true", ...(fromEnv && { [COMPOSE_ENV_CONFIG]: fromEnv }) };
}
