// The old gateways had one memory for everybody. Here it becomes one person's, so who that is must never be a guess.

import { type Account, whatsAppId } from "@picofleet/config";
import { CONSOLE_ACCOUNTS, isListed, OPERATOR, TERMINAL_ACCOUNT } from "@picofleet/protocol";
import { formerIds, listPeople, type Person } from "@picofleet/store";
import { makeOwner, newId } from "@picofleet/store/imports";
import { splitAddress } from "../../people/named.ts";
import { UsageError } from "../../usage-error.ts";
import type { OldAccount } from "../plan.ts";
import { labelOf, senderIn } from "../read/accounts.ts";
import { keyOf, type Settled, type Step } from "./step.ts";

export interface Identity {
  account: string;
  senderId: string;
}

interface OldSender {
  old: OldAccount;
  sender: string;
}

export interface Owner {
  personId: string;
  /** Its own, and those that it had before being linked. The ledger may know it by any. */
  allIds: string[];
  /** In chat apps. */
  identities: Identity[];
  /** On accounts that are not carried over. They get no rights, and only say whose a conversation was. */
  leftBehind: OldSender[];
  /** True if nobody else could write to the old gateway directly. */
  wasAlone: boolean;
}

/** Picks one of `ACCOUNT:ID`, or "terminal". */
export type ChooseOwner = (candidates: string[]) => Promise<string>;

const nameOf = ({ account, senderId }: Identity): string => `${account}:${senderId}`;

/** Telephone numbers are written with and without their signs. */
export function isSameSender(a: string, b: string): boolean {
  const plain = (id: string): string => (/^\+?[\d ()-]+$/.test(id) ? id.replaceAll(/\D/g, "") : id.toLowerCase());
  return plain(a) === plain(b);
}

/** As the platform spells it. Session keys are in lower case, and allowlists are as people typed them. */
export function spelled({ type, allow_from }: Account, id: string): string {
  if (type === "whatsapp") return whatsAppId(id);
  if (type === "slack" || type === "qq") return id.toUpperCase();
  if (type === "line") return id.toLowerCase().replace(/^./, (letter) => letter.toUpperCase());
  return allow_from.find((entry) => entry.toLowerCase() === id.toLowerCase()) ?? id;
}

export async function planOwner(
  move: Settled,
  typed: string[] | undefined,
  choose?: ChooseOwner,
): Promise<[Owner, Step[]]> {
  const { plan, config, ledger } = move;
  const people = await move.store.transaction(listPeople);
  const personOf = (identity: Identity): Person | undefined => people.find((each) => nameOf(each) === nameOf(identity));
  const terminal = { account: TERMINAL_ACCOUNT, senderId: OPERATOR.id };
  const operator = personOf(terminal);
  const admitted = plan.accounts.flatMap((old) => old.senders.map((sender) => identityOn(move, old, sender)));
  const candidates = admitted.flatMap((identity) => identity ?? []).filter((each) => isId(move, each));
  const owners = candidates.filter((each) => personOf(each)?.role === "owner");
  const own = new Set(owners.map((each) => personOf(each)?.personId)).size === 1 ? owners : [];

  const strays = plan.accounts.flatMap((old) =>
    move.accounts.has(old) ? [] : old.senders.map((sender) => ({ old, sender })),
  );
  const straysNamed = (text: string): OldSender[] => {
    const [word, id] = splitAddress(text);
    return strays.filter(({ old, sender }) => labelOf(old) === word && isSameSender(sender, id));
  };

  let named = typed?.flatMap((each) => (straysNamed(each).length > 0 ? [] : parseOwner(move, each))) ?? own;
  // Where others use picofleet already, the bot that moves in may be a colleague's.
  const isInUse = people.some(
    (each) => !CONSOLE_ACCOUNTS.includes(each.account) && !candidates.map(nameOf).includes(nameOf(each)),
  );
  if (!typed && named.length === 0) {
    const isDecided = ledger.has(keyOf("owner"));
    named = isInUse || isDecided ? [] : infer(move, admitted, candidates);
    const asks = named.length === 0 && candidates.length > 0 && !isDecided && choose;
    if (asks) named = parseOwner(move, await asks(candidates.map(nameOf)));
  }
  const isOpen = plan.accounts.some((old) => old.isOpen);
  const leftBehind = typed?.flatMap(straysNamed) ?? (admitted.length === 1 && !isOpen && !isInUse ? strays : []);
  const person = named.map(personOf).find(Boolean) ?? operator;
  const personId = person?.personId ?? newId();
  const apart = named.filter((each) => (personOf(each)?.personId ?? personId) !== personId);
  const identities = named.filter((each) => !apart.includes(each));
  const isOwners = (identity?: Identity): boolean => !!identity && identities.map(nameOf).includes(nameOf(identity));
  const owner = {
    personId,
    allIds: [personId, ...(await move.store.transaction((tx) => formerIds(tx, personId)))],
    identities,
    leftBehind,
    wasAlone: !isOpen && admitted.filter(Boolean).every(isOwners) && strays.every((each) => leftBehind.includes(each)),
  };

  const missing = [terminal, ...identities].filter((each) => !personOf(each));
  const isPromoted = identities.length > 0 && person?.role !== "owner";
  const what = identities.map(nameOf).join(", ") || "the terminal";
  const notes =
    identities.length > 0
      ? [
          "Gets the old memory, and every right.",
          operator && operator.personId !== personId && "The terminal stays another owner. /link joins the two.",
        ]
      : [
          "Gets the old memory.",
          plan.accounts.length > 0 &&
            `To have it in a chat app too, say who you are, as in --owner ${candidates[0] ? nameOf(candidates[0]) : "ACCOUNT:ID"}.`,
        ];
  const step: Step = {
    area: "owner",
    what,
    status: "new",
    note: notes.filter(Boolean).join(" "),
    write: (store) =>
      store.transaction(async (tx) => {
        const joining = missing.map((each) => {
          const listed = config.channels[each.account]?.allow_from;
          return { ...each, isPaired: listed !== undefined && !isListed(listed, { id: each.senderId }) };
        });
        await makeOwner(tx, { id: personId, name: OPERATOR.name }, joining);
        if (identities.length > 0) await ledger.mark(tx, keyOf("owner"));
      }),
  };
  const note = "They are another person here already. /link joins the two.";
  return [
    owner,
    [
      missing.length > 0 || isPromoted ? step : { area: "owner", what, status: "kept", note: step.note },
      ...apart.map((each): Step => ({ area: "owner", what: nameOf(each), status: "left", note })),
    ],
  ];
}

function identityOn({ accounts, config }: Settled, old: OldAccount, sender: string): Identity | undefined {
  const account = accounts.get(old) ?? "";
  const settings = config.channels[account];
  return settings && { account, senderId: spelled(settings, sender) };
}

/** A username can change hands, and messages are filed under the id. */
function isId({ config }: Settled, { account, senderId }: Identity): boolean {
  const type = config.channels[account]?.type;
  if (type === "telegram" || type === "discord") return /^\d+$/.test(senderId);
  return type !== "maixcam" && senderId !== "*";
}

/** Whom the config declares, or else the one person whom it admits. */
function infer(move: Settled, admitted: (Identity | undefined)[], candidates: Identity[]): Identity[] {
  const { plan } = move;
  const among = (entries: string[]): Identity[] =>
    plan.accounts.flatMap((old) => {
      const ids = entries.map((entry) => senderIn(entry, [old.channel]).toLowerCase());
      const listed = old.senders.filter((sender) => ids.includes(sender.toLowerCase()));
      return listed.flatMap((sender) => identityOn(move, old, sender) ?? []).filter((each) => isId(move, each));
    });
  const declared = plan.declaredOwner.length === 1 ? among(plan.declaredOwner) : [];
  const linked = plan.samePerson.map(among);
  const [first] = declared;
  if (first) return linked.find((group) => group.map(nameOf).includes(nameOf(first))) ?? declared;
  if (plan.accounts.some(({ isOpen }) => isOpen) || candidates.length < admitted.length) return [];
  const ids = new Set(candidates.map(({ account, senderId }) => `${move.config.channels[account]?.type}:${senderId}`));
  return ids.size === 1 || linked.some((group) => group.length === candidates.length) ? candidates : [];
}

function parseOwner(move: Settled, typed: string): Identity[] {
  if (typed.trim().toLowerCase() === TERMINAL_ACCOUNT) return [];
  const [word, id] = splitAddress(typed);
  // The old gateway's name for the account comes first, since ours for it may differ.
  const account = [...move.accounts].find(([old]) => labelOf(old) === word)?.[1] ?? word;
  const { channels } = move.config;
  const settings = Object.hasOwn(channels, account) ? channels[account] : undefined;
  if (!settings) {
    const names = [...Object.keys(channels).map((name) => `${name}:ID`), TERMINAL_ACCOUNT];
    throw new UsageError(`--owner names no account. Write one of: ${names.join(", ")}.`);
  }
  const identity = { account, senderId: spelled(settings, id) };
  if (isId(move, identity)) return [identity];
  throw new UsageError(`--owner needs the id that ${settings.type} has for you. A username can change hands.`);
}
