// Which chat an old address is, and whose. Where the source does not say, only a chat that has been written in does.
import type { Account, AccountType } from "@picofleet/config";
import { Chat } from "@picofleet/protocol";
import type { Person } from "@picofleet/store";
import type { KnownChat } from "@picofleet/store/imports";
import type { OldChat } from "../plan.ts";
import { spelled } from "./owner.ts";

/** Where a direct chat has the id of its sender. */
const NAMED_FOR_SENDER: AccountType[] = [
  "telegram",
  "line",
  "qq",
  "onebot",
  "wecom",
  "wechat",
  "dingtalk",
  "maixcam",
  "email",
  "whatsapp",
];
/** Where an id shows that it is a group's. Any other is then a direct chat's. */
const GROUP_IDS: Partial<Record<AccountType, RegExp>> = {
  telegram: /^-/,
  slack: /^[CG]/i,
  line: /^[CR]/i,
  whatsapp: /@g\.us$/,
  wechat: /@chatroom$/,
  irc: /^[#&]/,
};
/** Where a message can be addressed to a person, in place of their chat. */
const USER_IDS: Partial<Record<AccountType, RegExp>> = { feishu: /^ou_/i, slack: /^[UW]/i };

/** `known` and `people` are the account's. Undefined unless the chat is certain, and so is a direct chat's sender. */
export function identifyChat(
  old: OldChat,
  account: Account,
  known: KnownChat[],
  people: Person[],
): { chat: Chat; senderId?: string } | undefined {
  const { type } = account;
  const place = USER_IDS[type]?.test(old.id ?? "")
    ? { ...old, kind: "direct" as const, id: undefined, sender: old.id }
    : old;
  const same = known.find(({ route }) => route.chat.id.toLowerCase() === place.id?.toLowerCase());
  const written = same?.route.chat.id ?? idOf(place, account);
  const kind = same?.route.chat.kind ?? kindOf(place, account);
  let [id, senderId]: (string | undefined)[] = [written];
  if (kind === "direct" && NAMED_FOR_SENDER.includes(type)) {
    const sender = written ?? place.sender;
    senderId = sender && spelled(account, sender);
    id ??= senderId && (type === "whatsapp" ? `${senderId}@s.whatsapp.net` : senderId);
  } else if (kind === "direct") {
    senderId = people.find(({ personId }) => personId === same?.personId)?.senderId;
    senderId ??= place.sender && spelled(account, place.sender);
    const person = people.find((each) => each.senderId === senderId);
    id ??= person && known.find(({ personId }) => personId === person.personId)?.route.chat.id;
  }
  // Telegram gives a forum's first topic no thread.
  const thread = type === "telegram" && place.thread === "1" ? undefined : place.thread || undefined;
  const chat = Chat.safeParse({ kind, id, thread }).data;
  const isNoId = type === "telegram" && !/^-?\d+$/.test(id ?? "");
  return !chat || isNoId || (kind === "direct" && !senderId) ? undefined : { chat, senderId };
}

function idOf({ id }: OldChat, account: Account): string | undefined {
  // A Matrix room's id has letter case, which the keys have lost.
  if (!id || account.type === "matrix") return undefined;
  return account.type === "whatsapp" && id.includes("@") ? id : spelled(account, id);
}

function kindOf({ id, kind }: OldChat, account: Account): Chat["kind"] | undefined {
  const isGroup = id === undefined ? undefined : GROUP_IDS[account.type]?.test(id);
  if (isGroup) return "group";
  const isPerson = account.type === "email" || (id !== undefined && account.allow_from.includes(spelled(account, id)));
  return kind ?? (isGroup === false || isPerson ? "direct" : undefined);
}
