// What the tool and the commands have to agree on.
import { Refusal, type Role } from "@picofleet/protocol";
import { TEAM } from "./rows.ts";
import type { Shelf, ShelvedMemory } from "./shelf.ts";

export function checkMayWrite(shelf: Shelf, role: Role): void {
  if (shelf.name === TEAM && role !== "owner" && role !== "admin") {
    throw new Refusal("Only an admin or an owner can change team memory.");
  }
}

/** Such as "team fact" or "note of 2026-01-31". */
export function describeMemory({ kind, day, isTeam }: ShelvedMemory): string {
  const what = { user: "profile", fact: "saved fact", learned: "learned fact", note: `note of ${day}` }[kind];
  return isTeam ? `team ${what.replace("saved ", "")}` : what;
}
