import { publishSignals } from "@picofleet/bus";
import { noSignals, stops } from "@picofleet/protocol";
import { ERASED, PERSON } from "@picofleet/protocol/erasure";
import { claimFolderMove, finishFolderMove, renewFolderMove } from "@picofleet/store/linking/folders";
import { agreedLinkCodes } from "@picofleet/store/linking/requests";
import type { RouterOptions } from "../index.ts";
import { joinPeople } from "./join.ts";
import { moveFolder } from "./move-folder.ts";

const RENEW_MS = 5000;

/** Joins all who can be joined now, and then merges one folder. */
export async function workOnLinks({ bus, store, config }: RouterOptions): Promise<void> {
  for (const code of await store.transaction(agreedLinkCodes)) {
    const signals = noSignals();
    await store.transaction((tx) => joinPeople(tx, config, code, signals));
    publishSignals(bus, signals);
  }

  const move = await store.transaction(claimFolderMove);
  if (!move) return;
  let renewedAt = performance.now();
  const renew = async (): Promise<void> => {
    if (performance.now() - renewedAt < RENEW_MS) return;
    renewedAt = performance.now();
    await store.transaction((tx) => renewFolderMove(tx, move));
  };
  if (move.from && move.into) await moveFolder(bus, move.from, move.into, renew);
  await store.transaction((tx) => finishFolderMove(tx, move));
  // It wakes the routers for the erasure that is left.
  bus.publish(stops, { session: PERSON, item: ERASED });
}
