import type { ChatView } from "@picofleet/api";
import type { Config } from "@picofleet/config";
import { chatKey, clip, webRoute } from "@picofleet/protocol";
import {
  listApprovals,
  listExperts,
  readExpertChoice,
  readTodos,
  runningBelow,
  subagentHandle,
  subagentTree,
  type Transaction,
  topicCode,
} from "@picofleet/store";
import { newestWebMessage, progressOf, readWebMessages } from "@picofleet/store/console/web-chat";
import { agentOf, findChat, type Person, toMessage, topicIn } from "./chat.ts";
import { type CallStep, readSteps } from "./steps.ts";

const PAGE = 30;
const MAX_DESCRIPTION_LENGTH = 200;

/** A chat that nobody has written in has no session, and reads as an empty one. */
export async function viewOf(
  tx: Transaction,
  config: Config,
  person: Person,
  wanted: { topic?: string; after?: number },
): Promise<ChatView> {
  const chat = await findChat(tx, config, person);
  const topic = topicIn(chat, wanted.topic) ?? chat?.current;
  const sessionId = topic?.sessionId ?? "";
  const after = sessionId === wanted.topic ? wanted.after : undefined;
  // With the message `after` itself, so that one reading gives both the news and the position that they reach.
  const rows = await readWebMessages(tx, sessionId, { from: after, limit: PAGE + 1 });
  const follows = after !== undefined && rows.at(-1)?.id === after;
  if (after !== undefined && !follows) return viewOf(tx, config, person, { topic: sessionId });
  const { ended, open, preview, previewsFrom } = await readSteps(tx, sessionId, rows[0]?.through ?? 0);
  const { isDue } = await progressOf(tx, sessionId);
  const experts = await listExperts(tx, { agent: agentOf(config, person), scopeId: chat?.scopeId ?? "" });
  const topics: ChatView["topics"] = [];
  for (const each of chat?.topics ?? []) {
    const { id: newest } = await newestWebMessage(tx, each.sessionId);
    topics.push({ id: each.sessionId, name: each.name, code: topicCode(each), busy: each.busy, newest });
  }
  return {
    topic: topic?.sessionId,
    topics,
    messages: rows
      .slice(0, follows ? -1 : PAGE)
      .reverse()
      .map(toMessage),
    follows,
    hasEarlier: follows || rows.length > PAGE,
    activity: isDue ? "working" : topic?.busy ? "waiting" : "idle",
    steps: [...ended, ...open],
    preview,
    previewsFrom,
    subagents: await subagentsOf(tx, sessionId),
    todos: await readTodos(tx, sessionId),
    approvals: await openApprovals(tx, person.id),
    expert: topic?.expert ? readExpertChoice(topic.expert).name : undefined,
    experts: experts.map(({ name, description }) => ({ name, description: clip(description, MAX_DESCRIPTION_LENGTH) })),
  };
}

async function subagentsOf(tx: Transaction, sessionId: string): Promise<ChatView["subagents"]> {
  const subagents: ChatView["subagents"] = [];
  for (const { id, label, ancestors } of runningBelow(await subagentTree(tx, sessionId), sessionId)) {
    const { open } = await readSteps(tx, id, (await progressOf(tx, id)).logLength - 16);
    const call = open.find((step): step is CallStep => step.type === "call" && step.state === "running");
    subagents.push({ id: subagentHandle(id), task: label, depth: ancestors.length, call });
  }
  return subagents;
}

async function openApprovals(tx: Transaction, personId: string): Promise<string[]> {
  const { account, chat } = webRoute(personId);
  const here = chatKey(account, chat);
  return (await listApprovals(tx))
    .filter(({ route, sentTo }) => chatKey(route.account, route.chat) === here || sentTo?.includes(here))
    .map(({ code }) => code);
}
