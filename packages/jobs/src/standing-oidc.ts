// An OIDC identity's username is what the provider last vouched for: a verified address, or else an allowed group.
// It is held against the config at each use, so taking an entry out ends access as it does in `allow_from`.
import type { OidcSettings } from "@picofleet/config";
import type { KnownIdentity } from "@picofleet/store/jobs";

const GROUP = "group:";
const DAY_MS = 86_400_000;

type Vouched = Pick<KnownIdentity, "senderId" | "username">;

function senderIdOf({ issuer }: OidcSettings, subject: string): string {
  return `${issuer.replace(/\/$/, "")} ${subject}`;
}

function isAllowedEmail(email: string, { allow_emails, allow_domains }: OidcSettings): boolean {
  return allow_emails.includes(email) || allow_domains.some((domain) => email.endsWith(`@${domain}`));
}

export function oidcIdentity(oidc: OidcSettings, claims: { sub: string } & Record<string, unknown>): Vouched {
  const { sub, email, email_verified: verified } = claims;
  // Some providers give the flag as text. Outside ASCII, lower-casing could turn one address into another.
  const isVerified = String(verified) === "true" && typeof email === "string" && /^[!-9;-~]{3,254}$/.test(email);
  const address = isVerified ? email.toLowerCase() : null;
  const groups = [claims[oidc.groups_claim]].flat();
  const group = oidc.allow_groups.find((name) => groups.includes(name));
  const isByGroup = group !== undefined && !(address && isAllowedEmail(address, oidc));
  return { senderId: senderIdOf(oidc, sub), username: isByGroup ? GROUP + group : address };
}

/** A provider does not say when somebody leaves, so its word lasts only so long. */
export function isConfirmed(loggedInAt: number, { confirm_days }: OidcSettings): boolean {
  return Date.now() - loggedInAt < confirm_days * DAY_MS;
}

export function isAllowedByOidc({ senderId, username }: Vouched, oidc: OidcSettings): boolean {
  if (username === null || !senderId.startsWith(senderIdOf(oidc, ""))) return false;
  return username.startsWith(GROUP)
    ? oidc.allow_groups.includes(username.slice(GROUP.length))
    : isAllowedEmail(username, oidc);
}
