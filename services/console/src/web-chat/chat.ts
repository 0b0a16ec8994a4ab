// A person's web chat: finding it, and adding to it.
import type { ChatMessage } from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import { type Config, routedAgent } from "@picofleet/config";
import { type Role, webRoute } from "@picofleet/protocol";
import { listTopics, lockSession, lockSessionById, type Topic, type Transaction } from "@picofleet/store";
import { addWebMessage, findWebChat, newestWebMessage, type WebMessageRow } from "@picofleet/store/console/web-chat";
import { keepWebFile } from "@picofleet/store/console/web-chat-files";
import { readSteps } from "./steps.ts";

/** Starts the id of a command whose reply goes to its caller, and not into the chat. A page's ids are hex. */
export const QUIET = "quiet-";

export interface Person {
  id: string;
  name: string;
  role: Role;
}

export interface WebChat {
  scopeId: string;
  topics: Topic[];
  current: Topic;
}

export type Content = Omit<ChatMessage, "id" | "key" | "at" | "steps">;

export function agentOf(config: Config, { id, name }: Person): string {
  return routedAgent(config, { route: webRoute(id), sender: { id, name } });
}

/** Undefined until somebody has written in it. */
export async function findChat(tx: Transaction, config: Config, person: Person): Promise<WebChat | undefined> {
  const first = await findWebChat(tx, agentOf(config, person), webRoute(person.id));
  if (!first) return undefined;
  const topics = await listTopics(tx, first.id);
  const current = topics.find(({ sessionId }) => sessionId === first.currentTopic) ?? topics[0];
  return { scopeId: first.scopeId, topics, current };
}

/** Makes it if need be. Its topics then stay as they are until the commit. */
export async function lockChat(tx: Transaction, config: Config, person: Person): Promise<WebChat> {
  const { id: personId, role } = person;
  const address = { agent: agentOf(config, person), route: webRoute(personId), person: { personId, role } };
  const { id, chatSessionId, scopeId } = await lockSession(tx, address, config.executor.shards);
  const topics = await listTopics(tx, chatSessionId);
  return { scopeId, topics, current: topics.find(({ sessionId }) => sessionId === id) ?? topics[0] };
}

export function topicIn(chat: WebChat | undefined, id: string | null | undefined): Topic | undefined {
  return chat?.topics.find(({ sessionId }) => sessionId === id);
}

/** The session of the topic that a request names, or else of the current one. */
export function sessionFor(chat: WebChat | undefined, id: string | undefined): string {
  const topic = id === undefined ? chat?.current : topicIn(chat, id);
  if (!topic) throw new ApiError(404, "There is no such topic. It may have been deleted.");
  return topic.sessionId;
}

/** The message takes with it the steps that have ended since the one before. */
export async function addMessage(
  tx: Transaction,
  place: { personId: string; sessionId: string; key: string },
  { from, ...content }: Content,
): Promise<void> {
  await lockSessionById(tx, place.sessionId);
  const before = await newestWebMessage(tx, place.sessionId);
  const { ended: steps, through } = await readSteps(tx, place.sessionId, before.through);
  for (const { id } of content.files ?? []) await keepWebFile(tx, id);
  // `from` comes first, where the count of a person's messages looks for it.
  await addWebMessage(tx, { ...place, through, content: JSON.stringify({ from, ...content, steps }) });
}

export function toMessage({ id, key, createdAt, content }: WebMessageRow): ChatMessage {
  return { id, key, at: createdAt, ...JSON.parse(content) };
}
