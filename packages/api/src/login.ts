import * as z from "zod";
import { endpoint, Id, Label, Nothing, RoleName, Time } from "./endpoint.ts";

const Me = z.object({ id: z.string(), name: z.string(), role: RoleName });
const MadeLink = z.object({ url: z.string(), expiresAt: Time });
const Redirect = z.object({ url: z.string() });

export const getMe = endpoint({
  route: "GET /api/me",
  summary: "Who is calling",
  access: "guest",
  input: Nothing,
  output: Me,
});

export const changeMe = endpoint({
  route: "PATCH /api/me",
  summary: "Change the caller's name or time zone. A zone of null is the deployment's",
  access: "guest",
  input: z.object({ name: Label.optional(), zone: Label.nullable().optional() }),
  output: Nothing,
});

export const getAccount = endpoint({
  route: "GET /api/me/account",
  summary: "The caller's time zone and single sign-on",
  access: "guest",
  input: Nothing,
  output: z.object({
    zone: z.string().nullable(),
    defaultZone: z.string(),
    oidc: z.object({ label: z.string(), isAttached: z.boolean() }).optional(),
  }),
});

export const getWaysIn = endpoint({
  route: "GET /api/login",
  summary: "The ways to log in",
  access: "public",
  input: Nothing,
  output: z.object({ isClaimed: z.boolean(), oidcLabel: z.string().optional() }),
});

export const previewLink = endpoint({
  route: "POST /api/login/preview",
  summary: "Say as whom a one-time link logs in, without using it up",
  access: "public",
  input: z.object({ code: Id }),
  output: z.object({ kind: z.enum(["claim", "invitation", "login"]), name: z.string(), role: RoleName }),
});

export const logIn = endpoint({
  route: "POST /api/login",
  summary: "Use up a one-time link, and set the browser's cookie. Somebody new may give their name",
  access: "public",
  input: z.object({ code: Id, name: Label.optional() }),
  output: Nothing,
});

export const logOut = endpoint({
  route: "POST /api/logout",
  summary: "End this browser's login",
  access: "guest",
  input: Nothing,
  output: Nothing,
});

export const beginOidcLogin = endpoint({
  route: "POST /api/login/oidc",
  summary: "Begin to log in with single sign-on",
  access: "public",
  input: Nothing,
  output: Redirect,
});

export const finishOidc = endpoint({
  route: "POST /api/login/oidc/finish",
  summary: "Take the query with which the provider sent the browser back",
  access: "public",
  input: z.object({ query: z.string().max(16_384) }),
  output: Nothing,
});

export const beginOidcAttachment = endpoint({
  route: "POST /api/me/oidc",
  summary: "Begin to attach single sign-on to the person who is logged in. Not with an API token",
  access: "guest",
  input: Nothing,
  output: Redirect,
});

export const detachOidc = endpoint({
  route: "DELETE /api/me/oidc",
  summary: "Detach the caller's single sign-on",
  access: "guest",
  input: Nothing,
  output: Nothing,
});

export const listOwnLogins = endpoint({
  route: "GET /api/logins",
  summary: "The caller's browsers and API tokens, the last used first",
  access: "guest",
  input: Nothing,
  output: z.object({
    items: z.array(
      z.object({
        id: z.string(),
        kind: z.enum(["browser", "token"]),
        name: z.string(),
        isCurrent: z.boolean(),
        createdAt: Time,
        usedAt: Time.nullable(),
        expiresAt: Time.nullable(),
      }),
    ),
  }),
});

export const revokeLogin = endpoint({
  route: "DELETE /api/logins/:id",
  summary: "Log one of the caller's browsers out, or revoke one of their API tokens",
  access: "guest",
  input: z.object({ id: Id }),
  output: Nothing,
});

export const makeOwnLink = endpoint({
  route: "POST /api/logins/link",
  summary: "Make a one-time link for another device of the caller's. Not with an API token",
  access: "guest",
  input: Nothing,
  output: MadeLink,
});

export const createToken = endpoint({
  route: "POST /api/tokens",
  summary: "Make an API token that acts as the caller. It is shown only this once. Not with an API token",
  access: "member",
  input: z.object({ name: Label, days: z.int().min(1).max(3650).optional() }),
  output: z.object({ id: z.string(), token: z.string() }),
});

export const invite = endpoint({
  route: "POST /api/invitations",
  summary: "Make a one-time link with which a new person joins. Not with an API token",
  access: "admin",
  input: z.object({ name: Label, role: RoleName.default("member"), days: z.int().min(1).max(30).default(7) }),
  output: MadeLink.extend({ id: z.string() }),
});

export const listOpenInvitations = endpoint({
  route: "GET /api/invitations",
  summary: "The invitations that can still be used, the newest first",
  access: "admin",
  input: Nothing,
  output: z.object({
    items: z.array(z.object({ id: z.string(), name: z.string(), role: RoleName, by: z.string(), expiresAt: Time })),
  }),
});

export const revokeInvitation = endpoint({
  route: "DELETE /api/invitations/:id",
  summary: "Withdraw an invitation",
  access: "admin",
  input: z.object({ id: Id }),
  output: Nothing,
});
