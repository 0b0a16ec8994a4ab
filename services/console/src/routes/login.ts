import { accountRoutes } from "./login/account.ts";
import { limitAttempts } from "./login/attempts.ts";
import { invitationRoutes } from "./login/invitations.ts";
import { linkRoutes } from "./login/links.ts";
import { oidcRoutes } from "./login/oidc.ts";
import type { Route } from "./route.ts";

export function loginRoutes(): Route[] {
  const attempt = limitAttempts();
  return [...linkRoutes(attempt), ...oidcRoutes(attempt), ...accountRoutes(), ...invitationRoutes()];
}
