import { agentSettings, type Config } from "@picofleet/config";
import {
  API_ACCOUNT,
  CONSOLE_ACCOUNTS,
  type Envelope,
  type Signals,
  type UserEntry,
  withoutLoginCodes,
} from "@picofleet/protocol";
import {
  addRecord,
  addReply,
  addToInbox,
  cancelApprovals,
  enterTopic,
  type Identity,
  type LockedSession,
  lockSession,
  type NewRecord,
  readInbox,
  recordSilence,
  requestPairing,
  sendToSession,
  type Transaction,
} from "@picofleet/store";
import { type Admission, admit } from "./admission.ts";
import { chooseAgent } from "./choose-agent.ts";
import { describeStatus, help, switchModel, withOtherWork } from "./commands/basic.ts";
import type { CommandHandler } from "./commands/context.ts";
import type { Asked } from "./commands/index.ts";
import { stopSubagents } from "./commands/stop-subagents.ts";
import { describeUsage } from "./commands/usage.ts";

/** A message, with all that its one transaction works with. */
export interface Routing {
  tx: Transaction;
  config: Config;
  envelope: Envelope;
  asked: Asked | undefined;
  signals: Signals;
  /** The id that its record is to have. */
  record: string;
}

/** Stores all that a new message causes. */
export async function routeMessage(routing: Routing): Promise<void> {
  const { tx, config, envelope } = routing;
  const admission = await admit(tx, envelope, config);
  if (envelope.route.account === API_ACCOUNT) return routeCompletion(routing, admission);
  if (admission.type === "stranger") return greetStranger(routing, admission.cure);

  const address = { agent: chooseAgent(config, envelope), route: envelope.route, person: admission.person };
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

function keepRecord({ tx, envelope, asked, record }: Routing, about: Omit<NewRecord, "id" | "source">): Promise<void> {
  const source = asked ? "command" : "message";
  return addRecord(tx, envelope.route, { id: record, source, name: asked?.command, ...about });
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

/** False if nothing was under way. */
async function stop({ tx, envelope, signals }: Routing, session: LockedSession, personId: string): Promise<boolean> {
  const others =
    (await stopSubagents(tx, session.id, signals)) + (await cancelApprovals(tx, session.id, signals, personId));
  if (session.busy) await sendToSession(tx, session.id, { type: "stop" }, signals);
  if (session.busy || others > 0) return true;
  // Somebody who stops their own turn does not mean a job that happens to be running too.
  const { stopSideTurns } = await import("@picofleet/store/jobs");
  return (await stopSideTurns(tx, session.scopeId, envelope.route, signals)) > 0;
}

async function skip({ tx, config, envelope }: Routing, isFirst: boolean): Promise<string | undefined> {
  await recordSilence(tx, envelope, "rate-limited");
  const limit = config.limits.messages_per_minute;
  return isFirst
    ? `That is over ${limit} messages in a minute. I am skipping this one, and any more within that minute.`
    : undefined;
}

type Answer = Awaited<ReturnType<CommandHandler>>;

/** Gives the answer, unless a turn will. */
async function take(routing: Routing, session: LockedSession, message: UserEntry): Promise<Answer | undefined> {
  const { tx, config, envelope, asked, signals } = routing;
  const { command, rest = "", handler } = asked ?? {};
  if (handler) return handler({ ...routing, person: message.person, session, rest: rest.trim() });
  switch (command) {
    case "help":
      return help(envelope.route.abilities);
    case "status":
      return describeStatus(tx, session, config, message.person.role);
    case "stop":
      return withOtherWork(tx, session, "There is nothing to stop.");
    case "model":
      return switchModel(tx, session, config, rest.trim(), message.person.role);
    case "usage":
      return describeUsage(tx, config, message.person, envelope.route);
    case "new":
      await addToInbox(tx, session, {
        type: "reset",
        messageId: rest ? undefined : message.messageId,
        record: rest ? undefined : message.record,
        trace: message.trace,
      });
      if (rest) await addToInbox(tx, session, { ...message, text: rest });
      break;
    case "compact":
    case "retry":
      if (command === "retry" && session.busy) return "I am still working. /stop ends that first.";
      await addToInbox(tx, session, { ...message, text: rest, command });
      break;
    default:
      await addMessage(routing, session, message);
  }
  if (!session.owned) signals.sessions.push(session.id);
  return undefined;
}

function entryOf(
  { envelope: { messageId, sender, sentAt, parts, quote, trace }, config: { scheduler }, record }: Routing,
  { personId, role, zone: own }: Identity,
): UserEntry {
  const text = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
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

async function addMessage({ tx, config, signals }: Routing, session: LockedSession, message: UserEntry): Promise<void> {
  const { id, due, owned, agent } = session;
  // Whatever is waiting already has either interrupted the turn, or is a command that must not be overtaken.
  const isFirst = async (): Promise<boolean> => (await readInbox(tx, id)).every(({ item }) => item.type === "note");
  if (due && agentSettings(config, agent).mid_turn === "interrupt" && (await isFirst())) {
    signals.stops.push({ session: id, item: await addToInbox(tx, session, { type: "interrupt" }) });
  }
  const item = await addToInbox(tx, session, message);
  if (owned) signals.arrivals.push({ session: id, item, person: message.person.id });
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

async function greetStranger(routing: Routing, cure: string | undefined): Promise<void> {
  const { tx, envelope, asked } = routing;
  // Nobody pairs with the console, which has checked a login that has ended since.
  if (CONSOLE_ACCOUNTS.includes(envelope.route.account)) return recordSilence(tx, envelope, "stranger");
  const linking =
    asked?.command === "link" && (await (await import("./commands/link.ts")).linkStranger(routing, asked.rest.trim()));
  const code = linking ? undefined : await requestPairing(tx, envelope.route, envelope.sender);
  const isSilent = !linking && (code === undefined || envelope.route.abilities.discreet);
  const delivery = isSilent ? undefined : "pending";
  await keepRecord(routing, { outcome: "stranger", delivery, senderId: envelope.sender.id });
  if (isSilent) return recordSilence(tx, envelope, "stranger");
  if (cure && !linking) return answer(routing, `To go on here, ${cure}. Then send your message again.`);
  const notice = `I only talk to people who have been let in. Your pairing code is ${code}. An admin can let you in on the web app's People page, or with:\n\n\`picofleet people approve ${code}\`\n\nIf you already talk to me in another app, send \`/link\` there instead.`;
  return answer(routing, linking || notice);
}

async function answer(
  { tx, envelope, signals, record }: Routing,
  reply: Answer,
  session?: LockedSession,
): Promise<void> {
  const { route, messageId, trace } = envelope;
  const content = typeof reply === "string" ? { markdown: reply } : reply;
  signals.chats.push(
    await addReply(tx, { ...content, route, answers: [messageId], records: [record], trace }, session?.id ?? null),
  );
}
