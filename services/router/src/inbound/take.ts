// What an admitted message does: a command gets its answer, and anything else goes into the session's inbox.
import { agentSettings } from "@picofleet/config";
import type { UserEntry } from "@picofleet/protocol";
import { addToInbox, type LockedSession, readInbox } from "@picofleet/store";
import { describeStatus, help, switchModel, withOtherWork } from "../commands/basic.ts";
import { describeUsage } from "../commands/usage.ts";
import type { Answer, Routing } from "./routing.ts";

/** Gives the answer, unless a turn will. */
export async function take(routing: Routing, session: LockedSession, message: UserEntry): Promise<Answer | undefined> {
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
