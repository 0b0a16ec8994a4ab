import { routedAgent } from "@picofleet/config";
import { API_ACCOUNT, textOfParts, type UserEntry, withoutLoginCodes } from "@picofleet/protocol";
import { enterTopic, type Identity, type LockedSession, lockSession, recordSilence } from "@picofleet/store";
import { stop } from "../commands/stop.ts";
import { type Admission, admit } from "./admission.ts";
import { answer, keepRecord, type Routing } from "./routing.ts";
import { greetStranger } from "./strangers.ts";
import { take } from "./take.ts";

/** Stores all that a new message causes. */
export async function routeMessage(routing: Routing): Promise<void> {
  const { tx, config, envelope } = routing;
  const admission = await admit(tx, envelope, config);
  if (envelope.route.account === API_ACCOUNT) return routeCompletion(routing, admission);
  if (admission.type === "stranger") return greetStranger(routing, admission.cure);

  const address = { agent: routedAgent(config, envelope), route: envelope.route, person: admission.person };
  const lock = (): Promise<LockedSession> => lockSession(tx, address, config.executor.shards);
  let session = await lock();
  if (envelope.topic && (await enterTopic(tx, session, envelope.topic))) session = await lock();
  // The rate limit never stands between somebody and stopping a turn.
  const stopped = routing.asked?.command === "stop" && (await stop(routing, session, admission.person.personId));
  const reply = stopped
    ? "Stopped."
    : admission.type === "flooding"
      ? await skip(routing, admission.first)
      : await take(routing, session, entryOf(routing, admission.person));
  if (reply) await answer(routing, reply, session);
  // That would be a new trace of somebody who has just been forgotten.
  if (routing.asked?.command === "forget-me") return;
  await keepRecord(routing, {
    outcome: admission.type === "flooding" && !stopped ? "rate-limited" : reply ? "answered" : "open",
    delivery: reply ? "pending" : undefined,
    personId: admission.person.personId,
    sessionId: session.id,
  });
}

async function routeCompletion(routing: Routing, admission: Admission): Promise<void> {
  const { tx, config, envelope } = routing;
  const { startCompletion, refuseCompletion } = await import("./completion.ts");
  if (admission.type === "admitted") return startCompletion(routing, entryOf(routing, admission.person));
  if (admission.type === "stranger") return recordSilence(tx, envelope, "stranger");
  await recordSilence(tx, envelope, "rate-limited");
  await keepRecord(routing, { outcome: "rate-limited", delivery: "sent", personId: admission.person.personId });
  const notice = `That is over ${config.limits.messages_per_minute} requests in a minute. Wait, and send it again.`;
  return refuseCompletion(routing, "rate-limited", notice);
}

async function skip({ tx, config, envelope }: Routing, isFirst: boolean): Promise<string | undefined> {
  await recordSilence(tx, envelope, "rate-limited");
  const limit = config.limits.messages_per_minute;
  return isFirst
    ? `That is over ${limit} messages in a minute. I am skipping this one, and any more within that minute.`
    : undefined;
}

function entryOf(
  { envelope: { messageId, sender, sentAt, parts, quote, trace }, config: { scheduler }, record }: Routing,
  { personId, role, zone: own }: Identity,
): UserEntry {
  const text = textOfParts(parts);
  const attachments = parts.filter((part) => part.type === "media").map(({ type, ...attachment }) => attachment);
  const person = { id: personId, role };
  const attached = attachments.length > 0 && { attachments };
  const zone = own ?? scheduler.time_zone;
  return {
    type: "user",
    messageId,
    sender: sender.name,
    person,
    sentAt,
    ...(zone !== "UTC" && { zone }),
    text: withoutLoginCodes(text),
    ...attached,
    quote: quote && { ...quote, text: withoutLoginCodes(quote.text) },
    record,
    trace,
  };
}

/** For a message on which routing fails every time. Left unconfirmed, it would block its whole account. */
export async function apologize(routing: Routing): Promise<void> {
  const { tx, config, envelope } = routing;
  const notice = "I could not take that message. The operator's log says why.";
  if (envelope.route.account === API_ACCOUNT)
    return (await import("./completion.ts")).refuseCompletion(routing, "failed", notice);
  const admission = await admit(tx, envelope, config);
  if (admission.type === "stranger") return greetStranger(routing, admission.cure);
  await answer(routing, notice);
  await keepRecord(routing, { outcome: "unroutable", delivery: "pending", personId: admission.person.personId });
}
