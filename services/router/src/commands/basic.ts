import { type Config, chosenModel, entriesNamed, lineUpFor, modelNamesFor } from "@picofleet/config";
import { type Abilities, COMMAND_MENU, type Role } from "@picofleet/protocol";
import { chooseModel, findExpert, type LockedSession, listTopics, readInbox, type Transaction } from "@picofleet/store";
import { describeOtherWork, expertOf } from "./topic-status.ts";

export const help = ({
  commandSign = "/",
}: Abilities): string => `Write to me as you would to a colleague. I can search the web, and read and write files and run commands in a folder that only this chat's person or group can reach.

${COMMAND_MENU.map(({ name, description }) => `${commandSign}${name}: ${description}`).join("\n")}`;

export async function describeStatus(
  tx: Transaction,
  session: LockedSession,
  config: Config,
  role: Role,
): Promise<string> {
  const waiting = (await readInbox(tx, session.id)).filter(({ item }) => item.type === "user").length;
  const model = entriesNamed(config, await modelOf(tx, session, config, role))[0]?.model;
  const state = session.owned
    ? "working on an answer"
    : session.due
      ? "waiting for a worker"
      : session.busy
        ? "waiting for an approval or a subagent"
        : "idle";
  const lines = [
    `State: ${[state, expertOf(session)].filter(Boolean).join(", ")}`,
    `Messages waiting: ${waiting}`,
    `Model: \`${model}\``,
  ];
  return withOtherWork(tx, session, lines.join("\n"));
}

export async function withOtherWork(tx: Transaction, session: LockedSession, text: string): Promise<string> {
  return [text, ...describeOtherWork(await listTopics(tx, session.chatSessionId), session.id)].join("\n\n");
}

async function modelOf(tx: Transaction, session: LockedSession, config: Config, role: Role): Promise<string> {
  const expert = session.expert ? await findExpert(tx, session, session.expert) : undefined;
  const chosen = chosenModel(config, session.agent, session.model, expert?.model);
  return lineUpFor(config, role, chosen)[0] ?? chosen;
}

/** Without a name it lists the choices. An entry's `protocol/id` names it too, and so does the end of that, such as `gpt-5.2`. */
export async function switchModel(
  tx: Transaction,
  session: LockedSession,
  config: Config,
  asked: string,
  role: Role,
): Promise<string> {
  const own = await modelOf(tx, { ...session, model: null }, config, role);
  const names = modelNamesFor(config, role);
  const idsOf = (name: string): string[] => [...new Set(entriesNamed(config, name).map(({ model }) => model))];
  const describe = (name: string): string => `\`${name}\` (${idsOf(name).join(", ")})`;
  const isAsked = (text: string): boolean => text.toLowerCase() === asked.toLowerCase();
  const endsAsAsked = (id: string): boolean => id.toLowerCase().endsWith(`/${asked.toLowerCase()}`);
  const [ending, another] = names.filter((each) => idsOf(each).some(endsAsAsked));
  const exact = names.find(isAsked) ?? names.find((each) => idsOf(each).some(isAsked));
  const name = exact ?? (isAsked("default") ? own : !another && ending);
  if (name) {
    await chooseModel(tx, session, isAsked("default") ? null : name);
    return `This chat now uses ${describe(name)}.`;
  }
  const current = await modelOf(tx, session, config, role);
  const list = names.map((each) => `- ${describe(each)}${each === current ? ", in use" : ""}`).join("\n");
  return `${asked && `There is no model of that name${config.permissions.models[role] ? " for your role" : ""}. `}Choose one with \`/model <name>\`:\n\n${list}`;
}
