import { allAgents, type Config } from "@picofleet/config";
import type { Asker } from "@picofleet/jobs";
import { DEFAULT_AGENT, OperatorError, TERMINAL_ACCOUNT } from "@picofleet/protocol";
import { listPeople, type Person, type Transaction } from "@picofleet/store";
import { findChat, type JobChat } from "@picofleet/store/jobs";
import { named, splitAddress } from "../people/named.ts";

export interface Target {
  person?: string;
  group?: string;
  agent?: string;
}

export function personNamed(people: Person[], typed: string): Person {
  const [person, another] = named(people, typed.trim(), ({ senderId }) => senderId);
  if (person && !another) return person;
  throw new OperatorError(
    `${person ? "More than one person is" : "Nobody is"} known as "${typed}". Write --person ACCOUNT:ID, as "picofleet people" lists those who have written, such as --person telegram:100001.`,
  );
}

/** A job needs a chat that has been written in, since only a message tells how to speak there. */
export async function askerFor(tx: Transaction, config: Config, target: Target): Promise<Asker> {
  const people = await listPeople(tx);
  if (!target.person && !people.some(({ account }) => account === TERMINAL_ACCOUNT)) {
    throw new OperatorError(
      'Say whose job it is, such as --person telegram:100001, or write in the terminal first, such as with: picofleet agent -m "Hello".',
    );
  }
  const { personId, role, account } = personNamed(people, target.person || TERMINAL_ACCOUNT);
  const agents = target.agent ? [target.agent.toLowerCase()] : allAgents(config).map(([name]) => name);
  const chats: JobChat[] = [];
  for (const agent of agents) {
    const chat = await findChat(tx, agent, target.group ? splitAddress(target.group) : [personId], account);
    if (chat) chats.push(chat);
  }
  const chat = chats.length === 1 ? chats[0] : chats.find(({ agent }) => agent === DEFAULT_AGENT);
  if (chat) return { ...chat, config, now: Date.now(), person: { id: personId, role } };
  if (chats.length > 1) {
    throw new OperatorError(
      `That chat has several agents. Add --agent with one of: ${chats.map(({ agent }) => agent).join(", ")}.`,
    );
  }
  const where = target.group
    ? `the group "${target.group}" (written as ACCOUNT:ID, such as telegram:-100123)`
    : "that person's direct chat";
  throw new OperatorError(
    `${target.agent ? `The agent "${target.agent}"` : "The assistant"} has had no message in ${where}. Send one there first.`,
  );
}
