import { BUILT_IN_ACCOUNTS } from "@picofleet/protocol";
import * as z from "zod";
import { platformOf } from "./accounts/index.ts";
import type { Config } from "./config.ts";
import type { Path, Problems } from "./problems.ts";
import type { Draft } from "./read.ts";
import type { ConfigFile } from "./schema.ts";
import { suggest } from "./spelling.ts";

export const PlatformId = z
  .string()
  .max(256, "must have at most 256 characters.")
  .regex(/^(?!@\w+$)/, "must be the platform's id, not an @username.")
  .meta({ takesNumbers: true });

/** A chat that the operator has chosen for what nobody in it asked for. */
export const Destination = z.strictObject({
  account: z.string().toLowerCase().describe('A name under channels, "web" or "terminal".'),
  chat: PlatformId.describe("A person's or a group's id, or the name of a terminal's session."),
  thread: PlatformId.optional().describe("A thread of that chat."),
});
export type Destination = z.output<typeof Destination>;

export function checkDestination(
  { channels }: Draft<ConfigFile>,
  { account }: Draft<Destination>,
  path: Path,
  problems: Problems,
): void {
  const accounts = [...Object.keys(channels ?? {}), ...BUILT_IN_ACCOUNTS];
  if (!channels || !account || accounts.includes(account)) return;
  problems.add([...path, "account"], `is not an account under channels. ${suggest(account, accounts)}`);
}

/** Reads a person's id as `allow_from` does, so "Ann@Example.org" and "+49 170 …" name them here too. */
export function asSenderId({ channels }: Config, account: string, written: string): string {
  const type = channels[account]?.type;
  return (type && platformOf(type).sender.safeParse(written).data) ?? written;
}
