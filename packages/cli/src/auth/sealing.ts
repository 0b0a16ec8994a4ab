import { OperatorError } from "@picofleet/protocol";
import type { Credential, CredentialCipher } from "@picofleet/store";
import { prepareHome } from "../wiring/home.ts";
import { isCluster } from "../wiring/last-store.ts";
import { readCredentials } from "./local-keys.ts";
import { createMasterKey, explainLocked, findMasterKey } from "./master-key.ts";

/** For a command that is about to store a credential. The first one makes the master key. */
export async function sealingCipher(
  home: string,
  env: NodeJS.ProcessEnv,
  stored: () => Promise<Credential[]> = () => readCredentials(home, env),
): Promise<CredentialCipher> {
  if (!isCluster(env)) prepareHome(home, env);
  const master = findMasterKey(home, env);
  const rows = await stored();
  // Workers that have the right master key could not read what this command stored, perhaps over a key that works.
  if (rows.length > 0 && !rows.some((row) => master.cipher?.open(row))) {
    throw new OperatorError(
      `Nothing was stored, as what is stored already cannot be read: ${explainLocked(master)}, ` +
        'or run "picofleet auth logout --all" first.',
    );
  }
  if (master.cipher) return master.cipher;
  const cipher = await createMasterKey(home, env);
  console.error(`Made the master key ${master.place}. No backup has it, so keep a copy elsewhere.`);
  return cipher;
}
