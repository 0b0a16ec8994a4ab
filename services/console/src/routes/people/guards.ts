import { ApiError } from "@picofleet/api/calls";
import { type Config, isAtLeast } from "@picofleet/config";
import { admittedPerson } from "@picofleet/jobs";
import { noSignals, type Signals, TERMINAL_ACCOUNT } from "@picofleet/protocol";
import { listIdentities, type Transaction } from "@picofleet/store";
import { findPerson, lockOwnerIds, type PersonRow } from "@picofleet/store/console/people";
import { lockPerson } from "@picofleet/store/linking/people";
import type { Caller, Context } from "../route.ts";

export interface Change {
  tx: Transaction;
  config: Config;
  caller: Caller;
  signals: Signals;
}

/** One transaction, whose signals are published after its commit. */
export async function changing<Result>(
  { store, config, caller, publish }: Context,
  work: (change: Change) => Promise<Result>,
): Promise<Result extends object ? Result : Record<string, never>> {
  const signals = noSignals();
  const result = await store.transaction((tx) => work({ tx, config, caller, signals }));
  publish(signals);
  return (result ?? {}) as Result extends object ? Result : Record<string, never>;
}

export async function personWithId(tx: Transaction, id: string): Promise<PersonRow> {
  const person = await findPerson(tx, id);
  if (!person) throw new ApiError(404, "There is no such person. They may have been linked with another.");
  return person;
}

/** Locks them. */
export async function personToChange({ tx, caller }: Change, id: string): Promise<PersonRow> {
  await lockPerson(tx, id);
  const person = await personWithId(tx, id);
  if (!isAtLeast(caller.role, person.role)) throw new ApiError(403, "Only an owner can change an owner.");
  return person;
}

/** Before somebody loses their role or their access. */
export async function keepAnOwner({ tx, config, caller }: Change, { id, role }: PersonRow): Promise<void> {
  if (role !== "owner") return;
  if ((await listIdentities(tx, id)).some(({ account }) => account === TERMINAL_ACCOUNT)) {
    throw new ApiError(409, "The terminal is always the owner, since whoever can use it can also change roles.");
  }
  if (caller.via === "operator") return;
  for (const other of await lockOwnerIds(tx)) {
    const identities = other === id ? [] : ((await admittedPerson(tx, config, other))?.identities ?? []);
    // The terminal alone is no way back in for whoever has only the web app.
    if (identities.some(({ account }) => account !== TERMINAL_ACCOUNT)) return;
  }
  throw new ApiError(409, "That is the last owner. Make somebody else an owner first.");
}
