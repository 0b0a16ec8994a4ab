// What every kind of account has, and how a platform adds its own keys.
import * as z from "zod";
import { whole } from "../amounts.ts";
import type { Secret } from "../config.ts";
import { SecretText } from "../fields.ts";

const MAX_RATE = 1_000_000;

/** Messages that an account may send. 0 lifts a limit. */
export interface Pacing {
  per_second: number;
  per_chat_per_minute: number;
  per_group_per_minute: number;
}

/** What makes the bot hear a message in a group. */
export interface GroupTriggers {
  group_triggers: ("mention" | "reply" | "always")[];
  group_prefixes: string[];
}

export interface CommonAccount extends GroupTriggers {
  /** Sender ids, lower-case `@usernames`, or `*`. */
  allow_from: string[];
  tool_progress: "off" | "names" | "details";
  pacing: Pacing;
}

export interface Platform<Own> {
  keys: { [Key in keyof Own]-?: z.ZodType<Own[Key]> };
  /** One entry of `allow_from`, brought to the form in which the channel names senders. It has to admit "*". */
  sender: z.ZodString;
  pacing: Pacing;
  /** The keys that name the bot. No two accounts of the platform may agree in all of them. */
  identity: (keyof Own & string)[];
  /** For rules that span keys. It runs only if each key is good by itself, and may not reveal a secret. */
  check?(account: Own, report: (key: keyof Own & string, problem: string) => void): void;
}

/** Read as text, and handed to services as a `Secret`. */
export function secretKey(description: string): z.ZodType<Secret> {
  return SecretText.describe(description) as unknown as z.ZodType<Secret>;
}

export function optionalSecretKey(description: string): z.ZodType<Secret | undefined> {
  return SecretText.optional().describe(description) as unknown as z.ZodType<Secret | undefined>;
}

export function commonKeys({ sender, pacing }: Pick<Platform<object>, "sender" | "pacing">): z.core.$ZodShape {
  const rate = (key: keyof Pacing, description: string): z.ZodDefault<z.ZodNumber> =>
    whole(0, MAX_RATE).default(pacing[key]).describe(`${description} 0 lifts the limit.`);
  return {
    allow_from: z
      .array(sender.meta({ takesNumbers: true }))
      .default([])
      .describe('Senders who need not pair. "*" admits everyone, and an empty list only those who have paired.'),
    group_triggers: z
      .array(z.enum(["mention", "reply", "always"]))
      .default(["mention", "reply"])
      .describe("What makes the bot hear a message in a group. Commands are always heard."),
    group_prefixes: z
      .array(z.string())
      .default([])
      .describe("A group's message that starts with one is heard too, without it."),
    tool_progress: z
      .enum(["off", "names", "details"])
      .default("off")
      .describe(
        "Shows the running tool's name, or its command or path too, until the answer replaces it. It needs a platform that streams.",
      ),
    pacing: z
      .strictObject({
        per_second: rate("per_second", "Messages sent in all."),
        per_chat_per_minute: rate("per_chat_per_minute", "Messages to one chat."),
        per_group_per_minute: rate("per_group_per_minute", "Messages to one group."),
      })
      .prefault({}),
  };
}
