import type { Route } from "../route.ts";
import { accountRoutes } from "./account.ts";
import { limitAttempts } from "./attempts.ts";
import { invitationRoutes } from "./invitations.ts";
import { linkRoutes } from "./links.ts";
import { oidcRoutes } from "./oidc.ts";

export function loginRoutes(): Route[] {
  const attempt = limitAttempts();
  return [...linkRoutes(attempt), ...oidcRoutes(attempt), ...accountRoutes(), ...invitationRoutes()];
}
