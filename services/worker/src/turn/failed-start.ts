// A claim that throws is rolled back with its count of crashes, so alone it would be tried for ever, in silence.
// The fault may lie in the session's log, prompt or expert, so nothing here reads them.
import { noSignals, type Signals } from "@picofleet/protocol";
import {
  addReply,
  type ClaimedSession,
  changeRecords,
  claimSession,
  handBackSession,
  readInbox,
  saveProgress,
  type Transaction,
} from "@picofleet/store";
import { reportToParent } from "../subagents/ending.ts";

/** How often a turn may crash, or fail to start. */
export const MAX_TRIES = 3;
const NOTICE = "I could not start on this because of a fault on my side. The operator can find it in the log.";
const KEPT = "I have kept your message, and will try it again with your next one.";

/** Counts as a crash. After the last try the session rests, with its log and inbox as they are. */
export async function countFailedStart(tx: Transaction, id: string, owner: string): Promise<Signals> {
  const signals = noSignals();
  const session = await claimSession(tx, id, owner);
  if (!session) return signals;
  if (session.crashes + 1 < MAX_TRIES) {
    await handBackSession(tx, session, true);
    signals.sessions.push(id);
  } else {
    await report(tx, session, signals);
    const { logLength, contextFrom } = session;
    await saveProgress(tx, id, { logLength, contextFrom, crashes: 0, previewId: null }, null);
  }
  return signals;
}

async function report(tx: Transaction, session: ClaimedSession, signals: Signals): Promise<void> {
  const { id, route, parentId, side, previewId } = session;
  const messages = (await readInbox(tx, id)).flatMap(({ item }) =>
    item.type === "reset" || (item.type === "user" && !item.event) ? item : [],
  );
  const records = messages.flatMap(({ record }) => record ?? []);
  const ending = { outcome: "failed", markdown: NOTICE, records } as const;
  let hasSpoken = false;
  if (parentId) await reportToParent(tx, session, ending, signals);
  else if (side) {
    const { reportSideStep } = await import("../jobs/ending.ts");
    hasSpoken = await reportSideStep(tx, { ...session, side }, [], ending, signals);
  } else {
    const answers = messages.flatMap(({ messageId }) => messageId ?? []);
    const reply = { route, markdown: `${NOTICE} ${KEPT}`, answers, records, previewId: previewId ?? undefined };
    signals.chats.push(await addReply(tx, { ...reply, failed: true }, id));
    hasSpoken = true;
  }
  await changeRecords(tx, records, { steps: [], outcome: "crashed", delivery: hasSpoken ? "pending" : undefined });
}
