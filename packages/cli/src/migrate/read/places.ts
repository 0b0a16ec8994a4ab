import type { OldChat, Place } from "../plan.ts";
import { senderIn } from "./accounts.ts";

/** The operator's own ways in, which take the gateway's token or its machine. */
const TERMINALS = ["cli", "webchat", "tui", "pico"];
const INTERNAL = /^(cron|heartbeat|hook|subagent|system|dream|acp|node)\b/;
const KINDS = new Map<string, OldChat["kind"]>([
  ["direct", "direct"],
  ["dm", "direct"],
  ["group", "group"],
  ["channel", "group"],
]);

export function kindNamed(word: string | undefined): OldChat["kind"] {
  return KINDS.get(word?.toLowerCase() ?? "");
}

/** A channel with an address as the old gateway would send to it. */
export function placeAt(channel: string, to: string | undefined, known: Partial<OldChat> = {}): Place {
  const name = channel.toLowerCase();
  if (TERMINALS.includes(name)) return { type: "terminal", name: !to || to === "direct" ? "default" : to };
  const bare = to?.replace(new RegExp(`^(${name.replaceAll(/\W/g, ".")}|tg):`, "i"), "");
  const [, prefix, rest] = /^(?:(user|private|group|channel|chat|room):)?(.*)$/is.exec(bare ?? "") ?? [];
  // Only some platforms' ids cannot themselves hold what sets off a thread.
  const threadMark = /^(telegram|slack)/.test(name) ? /:topic:|:thread:|[/:]/ : /:topic:|:thread:/;
  const [id, thread] = rest ? rest.split(threadMark) : [];
  const chat: OldChat = { type: "chat", channel: name, ...known, thread: thread ?? known.thread };
  if (prefix === "user" || prefix === "private") return { ...chat, kind: "direct", sender: id };
  // A `channel:` can also be a direct one.
  return { ...chat, id, kind: known.kind ?? (prefix === "group" ? "group" : undefined) };
}

/** `channel:chat`, or `agent:<id>:` and then `main` or `[channel:[account:]]kind:peer`. */
export function readSessionKey(key: string, mainKey = "main"): { agentId?: string; place: Place } {
  const [, agentId, rest = key] = /^agent:([^:]+):(.+)$/s.exec(key) ?? [];
  if (INTERNAL.test(rest) || key.startsWith("agent:cron-")) {
    return { agentId, place: { type: "nowhere", why: "A run of a job, a heartbeat or a subagent." } };
  }
  if (rest === mainKey || rest === "unified:default") return { agentId, place: { type: "shared" } };
  const parts = rest.split(":");
  const at = agentId ? parts.slice(0, 3).findIndex(kindNamed) : -1;
  const [channel = ""] = parts;
  if (at < 0 || TERMINALS.includes(channel)) {
    const nowhere = { type: "nowhere", why: "Nothing says which chat that was." } as const;
    return { agentId, place: parts.length > 1 ? placeAt(channel, parts.slice(1).join(":")) : nowhere };
  }
  const [kind, peer] = [kindNamed(parts[at]), parts.slice(at + 1).join(":")];
  const known = { kind, accountId: at === 2 ? parts[1] : undefined };
  if (kind === "group") return { agentId, place: placeAt(channel, peer, known) };
  // With no channel in the key, it is whichever admits that sender.
  const [sender = "", thread] = peer.split(/:topic:|:thread:/);
  const chat = { channel: at === 0 ? "" : channel, sender: senderIn(sender, [channel]), thread };
  return { agentId, place: { type: "chat", ...known, ...chat } };
}
