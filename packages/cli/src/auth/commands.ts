import { homeFolder } from "@picofleet/config";
import { type KeySlot, slotArguments } from "@picofleet/models";
import { OperatorError } from "@picofleet/protocol";
import { type Credential, deleteCredential, saveCredential } from "@picofleet/store";
import { printJson, printTable } from "../print.ts";
import { gatewayStore, withStore, withStoreAt } from "../wiring/with-store.ts";
import { FRESH_MS, idOf, slotOf } from "./keyring.ts";
import { readCredentials } from "./local-keys.ts";
import { explainLocked, findMasterKey } from "./master-key.ts";
import { readKey } from "./read-key.ts";
import { sealingCipher } from "./sealing.ts";
import { chooseSlot, findProvider, namesUsing, type SlotUser, slotUsers } from "./slots.ts";

const SOON = `within ${FRESH_MS / 1000} seconds`;
const COPILOT_TOKEN =
  'a fine-grained token with the permission "Copilot Requests", from https://github.com/settings/personal-access-tokens/new';

export async function logIn(name: string, { apiBase }: { apiBase?: string }): Promise<void> {
  const { env } = process;
  const home = homeFolder(env);
  const users = slotUsers(home, env);
  const slot = chooseSlot(
    name,
    apiBase,
    users.map((user) => user.slot),
  );
  const cipher = await sealingCipher(home, env);

  const isCopilot = slot.provider === "copilot";
  const key = await readKey(isCopilot ? `Paste ${COPILOT_TOKEN}` : `The key for ${slot.provider} at ${slot.origin}`);
  if (isCopilot && key.startsWith("ghp_")) {
    throw new OperatorError(`Nothing was stored: Copilot takes no classic token. Make ${COPILOT_TOKEN}.`);
  }
  const id = idOf(slot);
  const credential = { ...id, sealed: cipher.seal(id, key), storedAt: Date.now() };
  await withStoreAt(gatewayStore(home, env), (tx) => saveCredential(tx, credential));
  console.log(`Stored the key for ${slot.provider}. It is sent only to ${slot.origin}.`);
  for (const line of explainUse(slot, users)) console.log(line);
}

function explainUse(slot: KeySlot, users: SlotUser[]): Set<string> {
  const lines = users
    .filter((user) => user.slot.provider === slot.provider)
    .map(({ entry: { model_name: name, api_key }, slot: own }) => {
      if (api_key) return `"${name}" does not use it until you remove api_key from its entry.`;
      if (own.origin === slot.origin) return `"${name}" uses it ${SOON}. To try it: picofleet models test`;
      return `"${name}" does not use it, as it is at another address. For that: picofleet auth login ${slotArguments(own)}`;
    });
  return new Set(lines);
}

export async function logOut(name: string | undefined, options: { apiBase?: string; all?: boolean }): Promise<void> {
  const { apiBase, all = false } = options;
  if (all === (name !== undefined) || (all && apiBase)) {
    throw new OperatorError('Give either --all or a provider that "picofleet auth status" lists.');
  }
  if (name !== undefined) findProvider(name);
  const rows = await readCredentials(homeFolder(process.env), process.env);
  const stored = rows.flatMap((row) => slotOf(row) ?? []);
  const wanted = name === undefined ? undefined : chooseSlot(name, apiBase, stored);
  const chosen = rows.filter((row) => !wanted || (slotOf(row) && row.name === idOf(wanted).name));
  if (wanted && chosen.length === 0) {
    const others = stored.filter(({ provider }) => provider === wanted.provider).map(slotArguments);
    const cure = others.length > 0 ? ` There is one for: ${others.join("; ")}` : "";
    throw new OperatorError(`No key is stored for ${wanted.provider} at ${wanted.origin}.${cure}`);
  }
  if (chosen.length === 0) return console.log("No key is stored.");
  await withStore(async (tx) => {
    for (const row of chosen) await deleteCredential(tx, row);
  });
  for (const row of chosen) console.log(`Removed the key for ${row.name.replace(" ", " at ")}.`);
  console.log(`Workers notice ${SOON}. A key stays valid until you revoke it at its provider.`);
}

/** Exits with 1 if a key cannot be read. */
export async function showKeys({ json }: { json?: boolean }): Promise<void> {
  const { env } = process;
  const home = homeFolder(env);
  const master = findMasterKey(home, env);
  const users = slotUsers(home, env);
  const stored = await readCredentials(home, env);
  const isReadable = (row: Credential): boolean => master.cipher?.open(row) !== undefined;
  const logins = stored
    .filter((row) => !slotOf(row))
    .map((row) => ({ kind: row.kind, name: row.name, readable: isReadable(row) }));
  const keys = stored.flatMap((row) => {
    const slot = slotOf(row);
    if (!slot) return [];
    const stored_at = `${new Date(row.storedAt).toISOString().slice(0, 19)}Z`;
    return { ...slot, stored_at, readable: isReadable(row), used_by: namesUsing(slot, users) };
  });
  if (json) printJson({ master_key: master.cipher ? master.place : null, keys, logins });
  else if (keys.length === 0) console.log('No key is stored. "picofleet auth login PROVIDER" stores one.');
  else {
    const rows = keys.map(({ provider, origin, stored_at, readable, used_by }) => [
      ...[provider, origin, stored_at],
      readable ? "ok" : "unreadable",
      used_by.join(", ") || "-",
    ]);
    printTable([["PROVIDER", "SENT ONLY TO", "STORED", "STATE", "USED BY"], ...rows]);
    if (master.cipher) console.log(`\nThe master key is in ${master.place}.`);
  }
  for (const { kind, name, readable } of json ? [] : logins) {
    console.log(`Also stored: ${kind} ${name} (${readable ? "ok" : "unreadable"})`);
  }
  if (stored.every(isReadable)) return;
  throw new OperatorError(`A key cannot be read: ${explainLocked(master)}, or log out and in again.`);
}
