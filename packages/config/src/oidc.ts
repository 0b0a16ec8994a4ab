import * as z from "zod";
import { whole } from "./amounts.ts";
import type { Secret } from "./config.ts";
import { SecretText } from "./fields.ts";

const ISSUER = /^(https:\/\/[^\s/?#@]+|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?)(\/[^\s?#]*)?$/i;

const Email = z
  .string()
  .toLowerCase()
  .regex(/^[^\s@*]+@[^\s@*]+$/, "must be one email address. A whole domain goes in allow_domains.");

const Domain = z
  .string()
  .overwrite((text) => text.toLowerCase().replace(/^\*?@/, ""))
  .regex(/^[^\s@*/]+$/, 'must be one domain, such as "example.com".');

export const Oidc = z.strictObject({
  issuer: z
    .string()
    .overwrite((text) => text.replace(/\/\.well-known\/openid-configuration$/, ""))
    .refine((text) => ISSUER.test(text) && URL.canParse(text), {
      error: 'must be the provider\'s HTTPS address, such as "https://accounts.google.com".',
    })
    .describe("The provider's issuer URL."),
  client_id: z.string().describe("The id that the provider gave this app."),
  client_secret: SecretText.optional().describe("Its secret, unless it is a public client."),
  label: z
    .string()
    .max(40, "must have at most 40 characters.")
    .default("SSO")
    .describe("The provider's name on the login page."),
  scopes: z.array(z.string()).default(["email", "profile"]).describe("What is asked for, besides openid."),
  allow_emails: z.array(Email).default([]).describe("Verified addresses that may join."),
  allow_domains: z.array(Domain).default([]).describe("Domains whose verified addresses may join."),
  allow_groups: z.array(z.string()).default([]).describe("Groups whose members may join."),
  groups_claim: z.string().default("groups").describe("The claim that lists somebody's groups."),
  confirm_days: whole(7, 3650).default(30).describe("How long a login through the provider lets its person in."),
  role: z.enum(["member", "guest"]).default("member").describe("The role of those who join."),
});

export type OidcSettings = Omit<z.output<typeof Oidc>, "client_secret"> & { client_secret?: Secret };
