// A request to the OpenAI-compatible API is a side turn of its sender's web chat, whose log begins as the messages that
// the client sent. Requests thus never meet, and what a turn sends besides its answer has a chat to go to.
import {
  type CompletionRequest,
  type CompletionResult,
  type LogEntry,
  type UserEntry,
  webRoute,
} from "@picofleet/protocol";
import {
  addNote,
  addRecord,
  appendToLog,
  deleteBlob,
  lockSession,
  saveProgress,
  sendToSession,
} from "@picofleet/store";
import { finishCompletion, takeCompletion } from "@picofleet/store/console/completions";
import { addSideSession, chatSessionKey } from "@picofleet/store/jobs";
import type { Routing } from "./routing.ts";

const SITUATION =
  "this conversation comes through the API, where the user sees only your answers, and commands such as /new do not exist. Files, messages, reminders and requests for approval go to their picofleet web chat, so say so.";

export async function startCompletion(
  { tx, config, envelope, signals, record }: Routing,
  message: UserEntry,
): Promise<void> {
  const { messageId: id, person } = message;
  const request = await takeCompletion(tx, id, person.id);
  if (!request) return;
  const { agent, instructions, text, attachments, withoutTools } = request;
  const route = webRoute(person.id);
  const address = { agent, route, person: { personId: person.id, role: person.role } };
  const { scopeId } = await lockSession(tx, address, config.executor.shards);
  await addSideSession(tx, id, {
    chat: await chatSessionKey(tx, scopeId, route),
    side: { label: "a request to the API", completion: true },
    speaker: person,
    tools: withoutTools ? [[]] : [],
  });
  const log = logOf(request, message);
  await appendToLog(tx, id, 0, log);
  await saveProgress(tx, id, { logLength: log.length, contextFrom: 0, crashes: 0, previewId: null }, null);
  // Last, where a summary of a long history leaves them whole.
  for (const each of instructions) await addNote(tx, id, `the user's app gives these instructions:\n${each}`);
  await sendToSession(tx, id, { ...message, text, ...(attachments.length > 0 && { attachments }) }, signals);
  await addRecord(tx, envelope.route, {
    id: record,
    source: "message",
    outcome: "open",
    personId: person.id,
    sessionId: id,
  });
}

export async function refuseCompletion(
  { tx, envelope: { messageId, sender } }: Routing,
  outcome: CompletionResult["outcome"],
  text: string,
): Promise<void> {
  const request = await takeCompletion(tx, messageId, sender.id);
  if (!request) return;
  // No limit counts these, so a client that keeps asking would fill the disk.
  for (const { handle } of request.attachments) await deleteBlob(tx, handle);
  await finishCompletion(tx, messageId, { outcome, text, usedTools: false });
}

function logOf({ history }: CompletionRequest, { trace, record, ...message }: UserEntry): LogEntry[] {
  return [
    { type: "note", text: SITUATION },
    ...history.map(
      ({ role, text }): LogEntry =>
        role === "user" ? { ...message, text, resent: true } : { type: "assistant", text, calls: [], model: "" },
    ),
  ];
}
