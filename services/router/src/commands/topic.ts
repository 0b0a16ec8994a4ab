import { asCodeSpan, nameKey, Refusal } from "@picofleet/protocol";
import {
  addTopic,
  cancelApprovals,
  eraseSession,
  listTopics,
  lockSessionById,
  renameTopic,
  switchTopic,
  type Topic,
  topicCode,
} from "@picofleet/store";
import type { CommandContext, CommandHandler } from "./context.ts";
import { stopSubagents } from "./stop.ts";
import { describeOtherWork, expertOf } from "./topic-status.ts";
import { answerOrRefusal, splitAction, unquoted } from "./topic-words.ts";

const MAX_TOPICS = 50;
const MAX_NAME_LENGTH = 64;
const ARROW = /->|→/;
const USAGE =
  "`/topic new <name>`, `/topic switch <name or number>`, `/topic rename <new name>`, `/topic rename <name> -> <new name>`, `/topic delete <name>`";

interface Asking extends CommandContext {
  topics: [Topic, ...Topic[]];
  current: Topic;
}

const ACTIONS = new Map<string, (asking: Asking, argument: string) => Promise<string> | string>([
  ["", list],
  ["list", list],
  ["help", list],
  ["new", create],
  ["create", create],
  ["switch", switchTo],
  ["use", switchTo],
  ["rename", rename],
  ["delete", askToDelete],
  ["remove", askToDelete],
  ["confirm", erase],
]);

export const topicCommand: CommandHandler = async (context) => {
  const topics = await listTopics(context.tx, context.session.chatSessionId);
  const current = topics.find(({ sessionId }) => sessionId === context.session.id) ?? topics[0];
  const asking = { ...context, topics, current };
  const [word, argument] = splitAction(context.rest);
  const action = ACTIONS.get(word);
  return answerOrRefusal(() => (action ? action(asking, argument) : switchTo(asking, context.rest)));
};

function list({ topics, current }: Asking): string {
  const lines = topics.map((topic, index) => {
    const facts = [topic === current && "**current**", topic.busy && "working", expertOf(topic)].filter(Boolean);
    return `${index + 1}. ${[asCodeSpan(topic.name), ...facts].join(", ")}`;
  });
  return `Topics in this chat:\n\n${lines.join("\n")}\n\n${USAGE}`;
}

async function create({ tx, session, person, topics, current }: Asking, typed: string): Promise<string> {
  if (topics.length >= MAX_TOPICS) throw new Refusal(`A chat can have ${MAX_TOPICS} topics. Delete one first.`);
  let number = topics.length + 1;
  while (named(topics, `Topic ${number}`)) number++;
  const name = newName(topics, typed || `Topic ${number}`);
  const id = await addTopic(tx, session.chatSessionId, name, person.id);
  await switchTopic(tx, session.chatSessionId, id);
  const afresh = session.expert || session.model ? " It has the usual assistant, model and tools." : "";
  const back = `${asCodeSpan(`/topic switch ${current.name}`)} goes back.`;
  return [`Started the topic ${asCodeSpan(name)}.${afresh} ${back}`, ...describeOtherWork(topics, id)].join("\n\n");
}

async function switchTo({ tx, session, topics, current }: Asking, typed: string): Promise<string> {
  const topic = find(topics, typed);
  if (topic === current) return `This is ${asCodeSpan(topic.name)} already.`;
  await switchTopic(tx, session.chatSessionId, topic.sessionId);
  const switched = [`Switched to ${asCodeSpan(topic.name)}`, expertOf(topic), topic.busy && "where I am still working"];
  return [`${switched.filter(Boolean).join(", ")}.`, ...describeOtherWork(topics, topic.sessionId)].join("\n\n");
}

async function rename(asking: Asking, typed: string): Promise<string> {
  const { tx, session, topics, current } = asking;
  const [first = "", ...after] = typed.split(ARROW);
  const topic = after.length > 0 ? find(topics, first) : current;
  checkEntitled(asking, topic, "rename");
  const others = topics.filter((other) => other !== topic);
  const name = newName(others, after.length > 0 ? after.join("->") : first);
  await renameTopic(tx, session.chatSessionId, topic, name);
  return `Renamed ${asCodeSpan(topic.name)} to ${asCodeSpan(name)}.`;
}

function askToDelete(asking: Asking, typed: string): string {
  const topic = typed ? find(asking.topics, typed) : asking.current;
  checkDeletable(asking, topic, topic.busy);
  const kept = "Files and saved memories stay.";
  return `That erases ${asCodeSpan(topic.name)} and all its history for good. ${kept} To go ahead, send \`/topic confirm ${topicCode(topic)}\`.`;
}

async function erase(asking: Asking, typed: string): Promise<string> {
  const { tx, session, person, signals, topics, current } = asking;
  const topic = topics.find((each) => topicCode(each) === unquoted(typed).toLowerCase());
  if (!topic) throw new Refusal("No topic has that code, so nothing was deleted. `/topic delete <name>` gives one.");
  // An event may have started a turn there since the topics were listed.
  checkDeletable(asking, topic, (await lockSessionById(tx, topic.sessionId))?.busy ?? false);
  if (topic === current) await switchTopic(tx, session.chatSessionId, session.chatSessionId);
  // Erasing alone would leave its open requests without an outcome in the audit log.
  await stopSubagents(tx, topic.sessionId, signals);
  await cancelApprovals(tx, topic.sessionId, person.id);
  await eraseSession(tx, topic.sessionId, signals);
  const now = [`This is ${asCodeSpan(topics[0].name)} again`, expertOf(topics[0])].filter(Boolean).join(", ");
  return `Deleted ${asCodeSpan(topic.name)}.${topic === current ? ` ${now}.` : ""}`;
}

function checkDeletable(asking: Asking, topic: Topic, isBusy: boolean): void {
  const name = asCodeSpan(topic.name);
  if (topic === asking.topics[0]) {
    throw new Refusal(`${name} is this chat's first conversation, which cannot be deleted. /new starts it afresh.`);
  }
  checkEntitled(asking, topic, "delete");
  if (isBusy) throw new Refusal(`I am still working in ${name}. Wait for the answer, or send /stop there first.`);
}

function checkEntitled({ envelope, person }: Asking, { maker }: Topic, verb: string): void {
  const isAdmin = person.role === "owner" || person.role === "admin";
  if (envelope.route.chat.kind === "direct" || isAdmin || maker === person.id) return;
  throw new Refusal(`In a group, only the person who started a topic, or an admin, can ${verb} it.`);
}

/** A backtick is shown as an apostrophe, so either is taken for the other. */
function named(topics: Topic[], typed: string): Topic | undefined {
  const keyOf = (name: string): string => nameKey(name.replace(/[`’]/g, "'"));
  return topics.find(({ name }) => keyOf(name) === keyOf(typed));
}

/** By its name, or else by its number in the list. */
function find(topics: Topic[], typed: string): Topic {
  const name = unquoted(typed);
  const topic = named(topics, name) ?? (/^\d+$/.test(nameKey(name)) ? topics[Number(nameKey(name)) - 1] : undefined);
  if (topic) return topic;
  throw new Refusal(`${name ? "There is no topic of that name." : "Which topic?"} /topic lists them.\n\n${USAGE}`);
}

function newName(others: Topic[], typed: string): string {
  const name = unquoted(typed.replace(/[\s\p{Cc}]+/gu, " ").replace(/[\p{Bidi_Control}\u200B\u2060]/gu, ""));
  if (!/[\p{L}\p{N}\p{So}]/u.test(name) || [...name].length > MAX_NAME_LENGTH) {
    throw new Refusal(
      `A topic's name has 1 to ${MAX_NAME_LENGTH} characters, with a letter, digit or emoji among them.`,
    );
  }
  const twin = named(others, name);
  if (twin)
    throw new Refusal(`There is a topic ${asCodeSpan(twin.name)} already. Switch to it, or choose another name.`);
  return name;
}
