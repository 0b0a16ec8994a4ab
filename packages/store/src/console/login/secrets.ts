import { hash, randomBytes } from "node:crypto";

/** With this much chance in a secret, a slow hash would add nothing. */
export function newSecret(): string {
  return randomBytes(24).toString("hex");
}

export function hashOf(secret: string): string {
  return hash("sha256", secret);
}
