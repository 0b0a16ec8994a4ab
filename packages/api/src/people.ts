import * as z from "zod";
import { endpoint, Id, Nothing, pageOf, paging, RoleName, Time } from "./endpoint.ts";

export const Identity = z.object({
  account: z.string(),
  id: z.string(),
  username: z.string().nullable(),
  /** What lets it in. `linked` lasts while its person has access, and `none` has left `allow_from` or the like. */
  admission: z.enum(["operator", "paired", "listed", "linked", "none"]),
});

const Person = z.object({
  id: z.string(),
  name: z.string(),
  role: RoleName,
  /** `lapsed` means that none of their identities is let in any more. */
  access: z.enum(["active", "lapsed", "removed"]),
  createdAt: Time,
  activeAt: Time.nullable(),
  hasBudget: z.boolean(),
  identities: z.array(Identity),
});

function limitsOf<Dollars extends z.ZodType, Tokens extends z.ZodType>(dollars: Dollars, tokens: Tokens) {
  const [usd, count] = [dollars.optional(), tokens.optional()];
  return z.strictObject({ daily_usd: usd, monthly_usd: usd, daily_tokens: count, monthly_tokens: count });
}

function orUnlimited(number: z.ZodNumber, what: string) {
  return z.union([number, z.literal("unlimited")], { error: `must be ${what}, or "unlimited"` });
}

const Amounts = limitsOf(z.number(), z.number());
const Budget = limitsOf(
  orUnlimited(z.number().min(0).max(1e9), "a number of dollars up to a billion, such as 2.50"),
  orUnlimited(z.int().min(0).max(1e15), "a whole number of up to 15 digits, such as 500000"),
);

const OnePerson = z.object({ id: Id });
const OneAccount = OnePerson.extend({ account: Id });

export const listPeople = endpoint({
  route: "GET /api/people",
  summary: "List people by name. `search` looks in names, usernames and ACCOUNT:ID",
  access: "admin",
  input: z.object({ search: Id.optional(), role: RoleName.optional(), ...paging }),
  output: pageOf(Person),
});

export const getPerson = endpoint({
  route: "GET /api/people/:id",
  summary: "One person, with their own budget, the config's limits for them, and what they have used",
  access: "admin",
  input: OnePerson,
  output: Person.extend({ budget: Budget, configured: Amounts, used: Amounts }),
});

export const setPersonRole = endpoint({
  route: "PUT /api/people/:id/role",
  summary: "Change somebody's role",
  access: "admin",
  input: OnePerson.extend({ role: RoleName }),
  output: Nothing,
});

export const setPersonBudget = endpoint({
  route: "PUT /api/people/:id/budget",
  summary: "Replace somebody's own budget. For a limit that it leaves out, the config decides",
  access: "admin",
  input: OnePerson.extend({ budget: Budget }),
  output: Nothing,
});

export const removePerson = endpoint({
  route: "POST /api/people/:id/remove",
  summary: "End somebody's access at once, whatever lets them in. Their data is kept",
  access: "admin",
  input: OnePerson,
  output: Nothing,
});

export const restorePerson = endpoint({
  route: "POST /api/people/:id/restore",
  summary: "Undo a removal",
  access: "admin",
  input: OnePerson,
  output: Nothing,
});

export const unpairIdentity = endpoint({
  route: "POST /api/people/:id/unpair",
  summary: "Undo the pairing of somebody's identity on one account, unlinking it if they have another",
  access: "admin",
  input: OneAccount,
  output: Nothing,
});

export const unlinkPersonIdentity = endpoint({
  route: "POST /api/people/:id/unlink",
  summary: "Take somebody's identity on one account away from them. They keep all their data",
  access: "admin",
  input: OneAccount,
  output: Nothing,
});

const Pairing = z.object({
  code: z.string(),
  account: z.string(),
  senderId: z.string(),
  name: z.string(),
  username: z.string().nullable(),
  askedAt: Time,
  /** Set if they are somebody who has, or once had, access. */
  personId: z.string().nullable(),
});

export const listPairingRequests = endpoint({
  route: "GET /api/pairings",
  summary: "List the strangers who wait to be let in, the oldest first",
  access: "admin",
  input: z.object(paging),
  output: pageOf(Pairing),
});

export const approvePairing = endpoint({
  route: "POST /api/pairings/:code/approve",
  summary: "Let a stranger in. Somebody who has access through another identity keeps their role",
  access: "admin",
  input: z.object({ code: Id, role: RoleName.default("member") }),
  output: Pairing.extend({ role: RoleName }),
});

export const declinePairingRequest = endpoint({
  route: "POST /api/pairings/:code/decline",
  summary: "Turn a stranger down. They are not told, and get no new code until this one expires",
  access: "admin",
  input: z.object({ code: Id }),
  output: Nothing,
});

const Names = z.array(z.string());

export const listRoles = endpoint({
  route: "GET /api/roles",
  summary: "What the config lets each role use",
  access: "admin",
  input: Nothing,
  output: z.object({
    items: z.array(
      z.object({
        role: RoleName,
        tools: z.object({ allow: Names, ask: Names, deny: Names }),
        /** Null if it may use all. */
        models: Names.nullable(),
        budget: Amounts,
        approves: z.boolean(),
      }),
    ),
  }),
});
