import { API_ACCOUNT, BUILT_IN_ACCOUNTS, DEFAULT_AGENT, type Envelope } from "@picofleet/protocol";
import * as z from "zod";
import { NOT_A_NAME, TypedId } from "./accounts/typed-id.ts";
import type { Config } from "./config.ts";

export const CONDITIONS = ["channel", "account", "chat", "topic", "sender"] as const;

/** What a rule can name besides the accounts under `channels`. Each is its own platform. */
export const ROUTED_BUILT_INS = [...BUILT_IN_ACCOUNTS, API_ACCOUNT];

const name = z.string().toLowerCase();
const id = TypedId.regex(NOT_A_NAME, "must be the platform's id, not a name or an @username.");
const sender = TypedId.regex(
  /^[^\s-]\S*$/,
  "must be one person's id or one @username. A group's id goes under chat.",
).toLowerCase();

/** Each condition is one value or a list, of which one has to match. */
export const RoutingRule = z.strictObject({
  agent: name.describe('A name in agents.list, or "main".'),
  channel: z.array(name).optional().describe('Platforms, such as "telegram", "web", "api" or "terminal".'),
  account: z.array(name).optional().describe("Names under channels."),
  chat: z.array(id).optional().describe('Ids of chats, or "direct" or "group" for all of that kind.'),
  topic: z.array(id).optional().describe("Ids of the platform's threads."),
  sender: z.array(sender).optional().describe("Ids and @usernames."),
});
export type RoutingRule = z.output<typeof RoutingRule>;

export function routedAgent(
  { agents, channels }: Config,
  { route, sender }: Pick<Envelope, "route" | "sender">,
): string {
  if (agents.routing.length === 0) return DEFAULT_AGENT;
  const { account, chat } = route;
  const { username } = sender;
  const facts = {
    channel: [ROUTED_BUILT_INS.includes(account) ? account : channels[account]?.type],
    account: [account],
    // People choose their usernames, and on IRC their ids. Neither may pass for something else.
    chat: [/^(direct|group)$/i.test(chat.id) ? undefined : chat.id, chat.kind],
    topic: [chat.thread],
    sender: [sender.id, /^\d+$/.test(username ?? "") ? undefined : username, username && `@${username}`],
  };
  const matches = (rule: RoutingRule): boolean =>
    CONDITIONS.every((key) => !rule[key] || facts[key].some((fact) => fact && admits(rule[key] ?? [], fact)));
  return agents.routing.find(matches)?.agent ?? DEFAULT_AGENT;
}

export function admits(values: readonly (string | undefined)[], fact: string): boolean {
  return values.some((value) => value === "*" || value?.toLowerCase() === fact.toLowerCase());
}
