import * as z from "zod";
import { endpoint, Id, Label, Nothing, RoleName, Time } from "./endpoint.ts";

const Me = z.object({ id: z.string(), name: z.string(), role: RoleName });

export const getMe = endpoint({
  route: "GET /api/me",
  summary: "Who is calling",
  access: "guest",
  input: Nothing,
  output: Me,
});

export const logIn = endpoint({
  route: "POST /api/login",
  summary: "Use up a one-time link, and set the browser's cookie",
  access: "public",
  input: z.object({ code: Id }),
  output: Nothing,
});

export const logOut = endpoint({
  route: "POST /api/logout",
  summary: "End this browser's login",
  access: "guest",
  input: Nothing,
  output: Nothing,
});

export const invite = endpoint({
  route: "POST /api/invitations",
  summary: "Make a one-time link with which a new person joins",
  access: "admin",
  input: z.object({ name: Label, role: RoleName.default("member") }),
  output: z.object({ url: z.string(), expiresAt: Time }),
});

export const createToken = endpoint({
  route: "POST /api/tokens",
  summary: "Make an API token that acts as the caller. It is shown only this once",
  access: "member",
  input: z.object({ name: Label }),
  output: z.object({ id: z.string(), token: z.string() }),
});
