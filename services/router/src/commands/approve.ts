import { isAtLeast } from "@picofleet/config";
import { asCodeSpan, chatKey, clip } from "@picofleet/protocol";
import {
  type Approval,
  addReply,
  closeApproval,
  findApproval,
  isButtonUnsent,
  listApprovals,
  resumeAfter,
} from "@picofleet/store";
import type { CommandContext, CommandHandler } from "./context.ts";

const MAX_REASON_LENGTH = 500;
const MAX_LISTED = 20;
/** A platform's clock is not the database's, and may count in whole seconds. */
const CLOCK_SLACK_MS = 3000;
/** The same whether a request is unknown, closed or somebody else's, so that it reveals nothing. */
const NOTHING = "No such request is waiting for your answer. It may have been answered, withdrawn, or have expired.";

export const approveCommand: CommandHandler = (context) => answer(context, "approved");
export const denyCommand: CommandHandler = (context) => answer(context, "denied");

async function answer(context: CommandContext, event: "approved" | "denied"): ReturnType<CommandHandler> {
  const { tx, envelope, person, rest, signals } = context;
  const [withCode = "", code] = /^[`#]?(\d+)[`.,:]*(?:\s+|$)/.exec(rest) ?? [];
  const reason = clip(rest.slice(withCode.length), MAX_REASON_LENGTH) || undefined;
  // "/approve but only the first file" would approve more than was meant.
  if (reason && event === "approved") {
    return "Nothing was approved. `/approve` takes only a request's code, and approves the call exactly as shown.";
  }
  const approval = code ? await byCode(context, code) : await theOnlyOne(context);
  if (typeof approval === "string") return approval;
  if (!(await closeApproval(tx, approval, { event, actorId: person.id, reason }))) return NOTHING;

  const approved = event === "approved";
  const { name } = envelope.sender;
  const text = approved
    ? `${JSON.stringify(name)} approved the call to ${approval.tool}.`
    : `${JSON.stringify(name)} denied the call to ${approval.tool}, so it was not run. Do not try it again or another way, unless you are asked to.${reason ? ` Their reason: ${JSON.stringify(reason)}` : ""}`;
  await resumeAfter(tx, approval, { text, approved }, signals);

  const outcome = `${asCodeSpan(name)} ${event} ${asCodeSpan(approval.tool)} (${approval.code})`;
  const markdown = reason ? `${outcome}: ${asCodeSpan(reason.replaceAll(/\s+/g, " "))}` : `${outcome}.`;
  const reply = { markdown, approval: { code: approval.code, decision: { by: name, isApproved: approved, reason } } };
  if (originOf(approval) !== chatKey(envelope.route.account, envelope.route.chat)) {
    signals.chats.push(await addReply(tx, { ...reply, route: approval.route, answers: [] }, approval.sessionId));
  }
  return reply;
}

function originOf({ route }: Approval): string {
  return chatKey(route.account, route.chat);
}

/** A request that went to others is answered in a direct chat or where it was made, and any other only there. */
async function byCode({ tx, envelope: { route }, person }: CommandContext, code: string): Promise<Approval | string> {
  const approval = await findApproval(tx, code);
  if (!approval || !isAtLeast(person.role, approval.approver)) return NOTHING;
  const isWhereAsked = approval.route.account === route.account && approval.route.chat.id === route.chat.id;
  return isWhereAsked || (approval.sentTo && route.chat.kind === "direct") ? approval : NOTHING;
}

async function theOnlyOne({ tx, envelope: { route, sentAt }, person }: CommandContext): Promise<Approval | string> {
  const here = chatKey(route.account, route.chat);
  const shown = (await listApprovals(tx)).filter(
    (each) => isAtLeast(person.role, each.approver) && (originOf(each) === here || each.sentTo?.includes(here)),
  );
  const [first] = shown;
  if (!first) return NOTHING;
  // If either was held up on its way, the answer was meant for some earlier request.
  const wasSeen =
    first.createdAt <= sentAt + CLOCK_SLACK_MS && !(await isButtonUnsent(tx, here, `/approve ${first.code}`));
  if (shown.length === 1 && wasSeen) return first;
  const list = shown.slice(0, MAX_LISTED).map(({ code, tool }) => `- \`${code}\`: ${asCodeSpan(tool)}`);
  return `Say which request you mean, by adding its code to the command:\n\n${list.join("\n")}`;
}
