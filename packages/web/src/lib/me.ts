import type { OutputOf } from "@picofleet/api/calls";
import type { Role } from "@picofleet/protocol";
import { createContext, use } from "react";
import { roleNames } from "./common-words.ts";

export type Me = OutputOf<"GET /api/me">;

/** From the most trusted to the least. */
export const ROLES = Object.keys(roleNames) as Role[];

export const MeContext = createContext<Me | undefined>(undefined);

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("Only pages behind the login know who is there");
  return me;
}

/** Only decides what is shown. The API decides what is allowed. */
export function isAtLeast({ role }: Me, least: Role): boolean {
  return ROLES.indexOf(role) <= ROLES.indexOf(least);
}
