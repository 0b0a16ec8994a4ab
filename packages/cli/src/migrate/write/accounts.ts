import type { Account, Secret } from "@picofleet/config";
import { OperatorError } from "@picofleet/protocol";
import type { OldAccount, Values } from "../plan.ts";
import { labelOf } from "../read/accounts.ts";
import type { ConfigDraft, Edit } from "./config-draft.ts";
import type { Offer } from "./settings.ts";
import { keyOf, type Move } from "./step.ts";

/** The first of these that an account has tells its bot from others. */
const IDENTITIES = [
  "app_id",
  "client_id",
  "bot_id",
  "corp_id",
  "address",
  "nick",
  "ws_url",
  "bridge_url",
  "bot_token",
  "token",
  "channel_secret",
  "access_token",
];

/** `accounts` has all that are in the config afterwards, and `fresh` those that this run puts there. */
export function addAccounts(
  { plan, source, ledger }: Move,
  draft: ConfigDraft,
  offer: Offer,
): Record<"accounts" | "fresh", Map<OldAccount, string>> {
  const [accounts, fresh] = [new Map<OldAccount, string>(), new Map<OldAccount, string>()];
  const own = draft.load().channels;
  for (const old of plan.accounts) {
    const { type } = old;
    if (!type) continue;
    const usual = labelOf(old).replaceAll(/[^\w-]/g, "-");
    const other = `${usual}-${source.gateway}`;
    const identity = labelOf(old);
    const bot = botOf(old.values);
    // Where a secret is out of this command's reach, or was changed after an import, the name has to do.
    const isEarlier = ledger.has(keyOf("setting", "channel", identity));
    const isSameName = (name: string): boolean => own[name]?.type === type && (isEarlier || !bot || !botOf(own[name]));
    const same =
      Object.keys(own).find((name) => own[name]?.type === type && bot && botOf(own[name]) === bot) ??
      [other, usual].find(isSameName);
    const name = same ?? (Object.hasOwn(own, usual) ? other : usual);
    const listing = (allow_from: string[]): Edit[] => [
      [["channels", name], { type: name === type ? undefined : type, ...old.values, allow_from }],
    ];
    const senders = same ? old.senders : validSenders(old, (list) => typeof draft.attempt(listing(list)) !== "string");
    for (const sender of old.senders.filter((each) => !senders.includes(each))) {
      source.leave(
        "channel",
        `${sender} in the allowlist of ${name}`,
        "That is not a sender's id here. They can pair.",
      );
    }
    const notes = [
      old.isOpen && "It had no allowlist, or admitted everybody. Here strangers get a pairing code.",
      senders.length > 0 ? `It admits ${senders.join(", ")}.` : !old.isOpen && "People get in by pairing.",
      type === "wechat" && `Log in again with "picofleet channels login ${name}".`,
      (type === "line" || old.values.mode) && "Its webhook has a new address: see channels.md.",
    ];
    const status = offer({
      area: "channel",
      what: name,
      identity,
      kept: (same !== undefined || Object.hasOwn(own, name)) && "Your config has that account, with its own allowlist.",
      edits: listing(senders),
      note: notes.filter(Boolean).join(" "),
    });
    if (status === "new") fresh.set(old, name);
    if (status === "new" || same) accounts.set(old, name);
  }
  return { accounts, fresh };
}

/** All of them if the trouble is not with any one. */
function validSenders({ senders }: OldAccount, loads: (list: string[]) => boolean): string[] {
  if (loads(senders)) return senders;
  const valid = senders.filter((sender) => loads([sender]));
  return valid.length > 0 || loads([]) ? valid : senders;
}

function botOf(account: Account | Values | undefined): string | undefined {
  const values: Values = { ...account };
  const value = values[IDENTITIES.find((key) => values[key] !== undefined) ?? ""] as Secret | string | undefined;
  if (typeof value === "string") return value.includes("${") ? undefined : value;
  try {
    return value?.reveal();
  } catch (error) {
    if (error instanceof OperatorError) return undefined;
    throw error;
  }
}
