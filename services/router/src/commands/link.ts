// Linking takes both sides' word, each after seeing who the other is: whoever is talked into sending a code, or into
// giving one away, is asked before anything is shared.
import type { Config } from "@picofleet/config";
import { API_ACCOUNT, type Envelope, type Signals } from "@picofleet/protocol";
import { addReply, findIdentity, listIdentities, type Transaction } from "@picofleet/store";
import {
  countGuesses,
  dropLinkRequest,
  LINK_MINUTES,
  type LinkRequest,
  linkRequestOf,
  lockLinkRequest,
  MAX_GUESSES,
  saveLinkStep,
} from "@picofleet/store/linking/requests";
import { linkObstacle, nameOfJoiner, nameOfPerson } from "../linking/obstacles.ts";
import type { CommandHandler } from "./context.ts";

type Answer = Awaited<ReturnType<CommandHandler>>;

interface Step {
  tx: Transaction;
  config: Config;
  envelope: Envelope;
  signals: Signals;
}

const SHARED = "Each will reach the other's memory, conversations, files and jobs, and can act as the other.";
const AGREED = "Both sides have agreed. I am linking them, as soon as any work under way has ended.";

export const linkCommand: CommandHandler = async (context) => {
  const { tx, envelope, person, rest } = context;
  if (!isPrivate(envelope)) {
    // Everybody here has seen it.
    const seen = rest ? await lockLinkRequest(tx, codeIn(rest)) : undefined;
    if (seen?.state === "made") await dropLinkRequest(tx, seen.personId);
    return "Linking works only in a direct chat with me. Send `/link` there for a new code.";
  }
  if (/^(no|cancel)$/i.test(rest)) {
    return (await dropLinkRequest(tx, person.id))
      ? "Cancelled. Nothing was linked."
      : "Nothing will be linked unless you confirm it.";
  }
  if (rest) return (await takeCode(context, rest)) ?? wrongCode();

  const open = await linkRequestOf(tx, person.id);
  if (open?.state === "confirmed") return askMaker(tx, open);
  if (open?.state === "agreed") return AGREED;
  const { code } = await saveLinkStep(tx, { personId: person.id, state: "made", route: envelope.route });
  return `To have one memory in this chat app and another, send me this from your other account within ${LINK_MINUTES} minutes:\n\n\`/link ${code}\`\n\nNever give it to somebody else.`;
};

/** Undefined if they are to be greeted as any stranger is. */
export async function linkStranger(step: Step, rest: string): Promise<Answer | undefined> {
  const { tx, envelope } = step;
  if (!rest || !isPrivate(envelope)) return undefined;
  const answer = await takeCode(step, rest);
  if (answer || envelope.route.abilities.discreet) return answer;
  return (await countGuesses(tx, guesser(envelope), 0)) <= MAX_GUESSES ? wrongCode() : undefined;
}

/** A token that has leaked must not turn into a chat account. */
function isPrivate({ route }: Envelope): boolean {
  return route.chat.kind === "direct" && route.account !== API_ACCOUNT;
}

function codeIn(rest: string): string {
  return rest.replace(/^yes\s+/i, "");
}

function guesser({ route, sender }: Envelope): { account: string; senderId: string } {
  return { account: route.account, senderId: sender.id };
}

function wrongCode(): string {
  return `That code is wrong, used or expired. \`/link\` from your other account, or its page in the web app, gives a new one. After ${MAX_GUESSES} wrong codes, none works for up to ${LINK_MINUTES} minutes.`;
}

/** Undefined if the code is not one that this sender may use. */
async function takeCode(step: Step, rest: string): Promise<Answer | undefined> {
  const { tx, envelope } = step;
  const mayGuess = (await countGuesses(tx, guesser(envelope), 0)) < MAX_GUESSES;
  const request = mayGuess ? await lockLinkRequest(tx, codeIn(rest)) : undefined;
  const answer = request && (await advance(step, request));
  if (!answer) await countGuesses(tx, guesser(envelope), 1);
  return answer;
}

async function advance({ tx, config, envelope, signals }: Step, request: LinkRequest): Promise<Answer | undefined> {
  const { route, sender } = envelope;
  switch (request.state) {
    case "made": {
      const joiner = { route, sender };
      const obstacle = await linkObstacle(tx, config, request.personId, joiner);
      if (obstacle) return obstacle;
      const { code } = await saveLinkStep(tx, { ...request, state: "sent", joiner });
      return question(nameOfPerson(await listIdentities(tx, request.personId)), code);
    }
    case "sent": {
      if (request.joiner?.route.account !== route.account || request.joiner.sender.id !== sender.id) return undefined;
      const confirmed = await saveLinkStep(tx, { ...request, state: "confirmed" });
      if (!request.route) return "One step is left: confirm it on the page that showed the code.";
      const asked = { ...(await askMaker(tx, confirmed)), route: request.route, answers: [] };
      signals.chats.push(await addReply(tx, asked, null));
      return "One step is left: confirm it in the chat that gave you the code.";
    }
    case "confirmed":
      if ((await findIdentity(tx, route.account, sender.id))?.personId !== request.personId) return undefined;
      await saveLinkStep(tx, { ...request, state: "agreed" });
      signals.links = true;
      return AGREED;
    case "agreed":
      return undefined;
  }
}

async function askMaker(tx: Transaction, { joiner, code }: LinkRequest): Promise<Exclude<Answer, string>> {
  return question(joiner ? await nameOfJoiner(tx, joiner) : "", code);
}

function question(other: string, code: string): Exclude<Answer, string> {
  const command = `/link yes ${code}`;
  return {
    markdown: `This makes you one person with ${other}. ${SHARED} What is merged cannot be taken apart again.\n\nGo ahead only if that account is your own, never because somebody asks you to. To do so, send \`${command}\` within ${LINK_MINUTES} minutes.`,
    buttons: [{ label: "That is me: link them", command }],
  };
}
