import * as z from "zod";
import { endpoint, Id, Nothing, Time } from "./endpoint.ts";
import { Identity } from "./people.ts";

export const getLinks = endpoint({
  route: "GET /api/me/links",
  summary: "The caller's chat accounts, and the link that they have begun",
  access: "guest",
  input: Nothing,
  output: z.object({
    items: z.array(Identity),
    request: z
      .object({
        /** `sent`: the other side has yet to confirm. `confirmed`: the caller has. `agreed`: it is being carried out. */
        state: z.enum(["made", "sent", "confirmed", "agreed"]),
        /** To be sent from the other side while it is `made`, and to confirm with once it is `confirmed`. */
        code: z.string().optional(),
        other: z.object({ name: z.string(), account: z.string(), id: z.string() }).optional(),
        expiresAt: Time,
      })
      .nullable(),
  }),
});

export const beginLink = endpoint({
  route: "POST /api/me/link-request",
  summary: "Make a code to send as `/link CODE` from a chat account",
  access: "guest",
  input: Nothing,
  output: z.object({ code: z.string(), expiresAt: Time }),
});

export const confirmLink = endpoint({
  route: "POST /api/me/link-request/confirm",
  summary: "Agree to be one person with the account that has sent the code",
  access: "guest",
  input: z.object({ code: Id }),
  output: Nothing,
});

export const cancelLink = endpoint({
  route: "DELETE /api/me/link-request",
  summary: "Give up the link that the caller has begun",
  access: "guest",
  input: Nothing,
  output: Nothing,
});

export const unlinkOwnIdentity = endpoint({
  route: "DELETE /api/me/links/:account",
  summary: "Unlink one of the caller's chat accounts, which ends their other browsers and the tokens made through it",
  access: "guest",
  input: z.object({ account: Id }),
  output: Nothing,
});
