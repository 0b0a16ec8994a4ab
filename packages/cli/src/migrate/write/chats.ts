// Where an old conversation or job goes here.
import { type Chat, DEFAULT_AGENT, type Role, type Route, TERMINAL_ACCOUNT } from "@picofleet/protocol";
import {
  addPerson,
  findIdentity,
  type LockedSession,
  listPeople,
  lockSession,
  nameAndRole,
  type Person,
  type Transaction,
} from "@picofleet/store";
import { type KnownChat, knownChats } from "@picofleet/store/imports";
import type { OldAccount, OldChat, OldRule, Place } from "../plan.ts";
import { DEFAULT_ACCOUNT, senderIn } from "../read/accounts.ts";
import { abilitiesOf } from "./abilities.ts";
import { identifyChat } from "./identify-chat.ts";
import { isSameSender, type Owner, spelled } from "./owner.ts";
import type { Settled } from "./step.ts";

const WRITE_FIRST = "The source does not say enough about that chat. Once somebody has written there, run this again.";
const MIXED =
  "Several people shared it, or could have, so it is nobody's own. If all of them were you, name each with --owner.";
export const OTHERS_AGENT = "That agent was only for certain people, and none of them is the owner.";

export interface Destination {
  route: Route;
  /** Of a direct chat in a chat app. */
  senderId?: string;
  isOwners: boolean;
}

/** Text says why there is none. */
export type Located = Destination | string;

export function describeChat({ route: { account, chat } }: Destination): string {
  return `${account}:${chat.id}${chat.thread ? `/${chat.thread}` : ""}`;
}

export class Chats {
  readonly #move: Settled;
  readonly #owner: Owner;
  readonly #people: Person[];
  readonly #known: Map<string, KnownChat[]>;
  readonly #abilities: Map<string, Route["abilities"]>;
  /** True if all that was said in direct chats was the owner's. */
  readonly isOwnerAlone: boolean;

  static async of(move: Settled, owner: Owner): Promise<Chats> {
    const [known, abilities] = [new Map<string, KnownChat[]>(), new Map<string, Route["abilities"]>()];
    for (const account of [TERMINAL_ACCOUNT, ...move.accounts.values()]) {
      known.set(account, await move.store.transaction((tx) => knownChats(tx, account)));
      abilities.set(account, known.get(account)?.[0]?.route.abilities ?? (await abilitiesOf(account, move.config)));
    }
    return new Chats(move, owner, await move.store.transaction(listPeople), known, abilities);
  }

  private constructor(
    move: Settled,
    owner: Owner,
    people: Person[],
    known: Map<string, KnownChat[]>,
    abilities: Map<string, Route["abilities"]>,
  ) {
    this.#move = move;
    this.#owner = owner;
    this.#people = people;
    this.#known = known;
    this.#abilities = abilities;
    // An allowlist says who may write now, and the old conversations say who did.
    const heard = move.plan.conversations.flatMap(({ place }) =>
      place.type === "shared" ? (place.last ?? []) : place,
    );
    const isOthers = (place: Place): boolean => {
      if (place.type !== "chat") return false;
      const found = this.#chat(place);
      if (typeof found !== "string") return found.route.chat.kind === "direct" && !found.isOwners;
      return place.kind === "direct" && !this.isOwnersChat(place);
    };
    this.isOwnerAlone = owner.wasAlone && !heard.some(isOthers);
  }

  locate(place: Place): Located {
    if (place.type === "nowhere") return place.why;
    if (place.type === "chat") return this.#chat(place);
    if (place.type === "terminal") return this.terminal(place.name);
    if (!this.isOwnerAlone) return MIXED;
    const own = [...this.#move.accounts].flatMap(([{ channel, accountId }, name]) =>
      this.#owner.identities
        .filter(({ account }) => account === name)
        .map(({ senderId }): OldChat => ({ type: "chat", kind: "direct", channel, accountId, sender: senderId })),
    );
    const found = [place.last ?? [], own].flat().map((chat) => this.#chat(chat));
    return found.find((each) => typeof each !== "string") ?? found[0] ?? this.terminal("default");
  }

  terminal(name: string): Destination {
    const id = name.replaceAll(/[^\p{L}\p{N}_.-]/gu, "-").slice(0, 64);
    return { route: this.#route(TERMINAL_ACCOUNT, { kind: "direct", id }), isOwners: true };
  }

  hasSession({ route: { account, chat } }: Destination): boolean {
    return (
      this.#known.get(account)?.some(({ route }) => route.chat.id === chat.id && route.chat.thread === chat.thread) ??
      false
    );
  }

  /** Also for a chat that cannot be located. */
  isOwnersChat(place: Place): boolean {
    if (place.type === "shared") return this.isOwnerAlone;
    if (place.type !== "chat" || place.kind !== "direct" || !place.sender) return false;
    const { channel, sender } = place;
    if (this.#owner.leftBehind.some((own) => own.old.channel === channel && isSameSender(own.sender, sender)))
      return true;
    const [, account = ""] = this.#accountOf(place) ?? [];
    const settings = this.#move.config.channels[account];
    return settings !== undefined && this.#isOwner(account, spelled(settings, place.sender));
  }

  /** True if only named senders were routed to it, and the owner is none of them. */
  isOthersAgent(name: string): boolean {
    const rules = this.#move.plan.routing.filter(({ agent }) => agent === name);
    const isOthers = ({ channel = "", accountId, conditions: { sender } }: OldRule): boolean =>
      typeof sender === "string" &&
      sender !== "*" &&
      !this.isOwnersChat({ type: "chat", kind: "direct", channel, accountId, sender: senderIn(sender, [channel]) });
    return name !== DEFAULT_AGENT && rules.length > 0 && rules.every(isOthers);
  }

  /** Finds or makes the chat's session. Somebody who is new is only known by this, and not let in. */
  async open(
    tx: Transaction,
    agent: string,
    { route, senderId, isOwners }: Destination,
  ): Promise<{ session: LockedSession; person: { personId: string; role: Role } }> {
    const isOthers = senderId !== undefined && !isOwners;
    if (isOthers) await addPerson(tx, route.account, { id: senderId, name: senderId }, "member");
    const personId = (isOthers && (await findIdentity(tx, route.account, senderId))?.personId) || this.#owner.personId;
    const person = { personId, role: (await nameAndRole(tx, personId))?.role ?? "member" };
    return { session: await lockSession(tx, { agent, route, person }, this.#move.config.executor.shards), person };
  }

  #route(account: string, chat: Chat): Route {
    return { account, chat, abilities: this.#abilities.get(account) as Route["abilities"] };
  }

  #isOwner(account: string, senderId: string): boolean {
    const own = [
      ...this.#owner.identities,
      ...this.#people.filter(({ personId }) => personId === this.#owner.personId),
    ];
    return own.some((each) => each.account === account && each.senderId === senderId);
  }

  #accountOf({ channel, accountId, sender, id }: OldChat): [OldAccount, string] | undefined {
    const lists = (old: OldAccount): boolean =>
      old.senders.some((each) => each.toLowerCase() === (sender ?? id)?.toLowerCase());
    const fitting = this.#move.plan.accounts.filter(
      (old) => (channel ? old.channel === channel : lists(old)) && (accountId ?? old.accountId) === old.accountId,
    );
    const old =
      fitting.length === 1 ? fitting[0] : channel && fitting.find((each) => each.accountId === DEFAULT_ACCOUNT);
    const name = old && this.#move.accounts.get(old);
    return old && name ? [old, name] : undefined;
  }

  #chat(place: OldChat): Located {
    const [, account = ""] = this.#accountOf(place) ?? [];
    const settings = this.#move.config.channels[account];
    if (!settings)
      return `Its account${place.channel && ` (${place.channel})`} is not carried over, or cannot be told.`;
    const people = this.#people.filter((each) => each.account === account);
    const found = identifyChat(place, settings, this.#known.get(account) ?? [], people);
    if (!found) return WRITE_FIRST;
    const { chat, senderId } = found;
    return { route: this.#route(account, chat), senderId, isOwners: !!senderId && this.#isOwner(account, senderId) };
  }
}
