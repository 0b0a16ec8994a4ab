import { randomInt } from "node:crypto";
import type { ToolOutcome } from "@picofleet/agent";
import { isAtLeast, permissionFor } from "@picofleet/config";
import { asCodeSpan, chatKey, type Reply, type Role, type Route, WEB_ACCOUNT } from "@picofleet/protocol";
import {
  addReply,
  approvalKey,
  countApprovals,
  findApproval,
  findSubagent,
  type NewApproval,
  nameAndRole,
  openApproval,
  type Transaction,
  turnEndedSince,
} from "@picofleet/store";
import { readStore } from "../turn/read-store.ts";
import type { StepScope } from "../turn/step-scope.ts";
import { approversChats } from "./approvers.ts";
import { MAX_SHOWN, showCall } from "./show-call.ts";

const WHO: Record<Role, string> = {
  owner: "an owner",
  admin: "an admin or owner",
  member: "a member, admin or owner",
  guest: "anybody",
};

interface Plan {
  code: string;
  askerName: string;
  expireMs: number;
  /** Absent if the asker can answer. */
  others?: Route[];
}

/** Asks, through the step's effects, and has the turn wait for the answer. */
export async function askForApproval(
  scope: StepScope,
  { name, args }: { name: string; args: Record<string, unknown> },
): Promise<ToolOutcome> {
  const { config, session, speaker, effects } = scope;
  const { approver } = permissionFor(config.permissions, speaker.role, name);
  const call = showCall(name, args);
  if (!call) return refuse(`the call is too long to show in full. Keep it under ${MAX_SHOWN} characters.`);
  const plan = await readStore(scope, (tx) => planRequest(tx, scope, approver));
  if (typeof plan === "string") return refuse(plan);

  const { code, askerName, expireMs, others } = plan;
  const { route } = session;
  const approval: NewApproval = {
    code,
    sessionId: session.id,
    personId: speaker.id,
    approver,
    role: speaker.role,
    tool: name,
    arguments: args,
    route,
    sentTo: others?.map(({ account, chat }) => chatKey(account, chat)),
  };
  const expiry = `It expires in ${describeSeconds(expireMs / 1000)}.`;
  const howToAnswer = `Answer \`/approve ${code}\`, or \`/deny ${code}\` with a reason if you like. `;
  // The code comes last, so whoever has it has been sent the whole call. Only the web chat is sure to show buttons.
  const question = (lead: string, route: Route): Pick<Reply, "route" | "markdown" | "buttons" | "approval"> => ({
    route,
    markdown: `${lead}\n\n${call}\n\n${route.account === WEB_ACCOUNT ? "" : howToAnswer}${expiry}`,
    approval: { code },
    buttons: [
      { label: "Approve", command: `/approve ${code}` },
      { label: "Deny", command: `/deny ${code}` },
    ],
  });
  // Nobody in the chat has asked for what a job or a trigger does.
  const origin = session.side ? `, made by ${session.side.label},` : "";
  const subject = session.parentId ? "A subagent's call" : `This call${origin}`;
  const needs = `${subject} needs the approval of ${WHO[approver]}`;
  const isGroup = route.chat.kind === "group";
  const here =
    others && !isGroup
      ? { route, markdown: `${needs}, and I have asked for it:\n\n${call}\n\n${expiry} /stop withdraws it.` }
      : question(isGroup ? `${needs}:` : `${subject} needs your approval:`, route);
  const place = `${isGroup ? "a group" : "a direct chat"} on ${asCodeSpan(route.account)}`;
  const elsewhere = `A call for ${asCodeSpan(askerName)} (${speaker.role}), in ${place}${origin || ","} needs approval:`;

  effects.writes.push(async (tx, signals) => {
    // A /stop that came during this step found nothing to cancel yet.
    if (await turnEndedSince(tx, session.id, session.logLength)) return;
    await openApproval(tx, approval, expireMs);
    for (const reply of [here, ...(others ?? []).map((each) => question(elsewhere, each))]) {
      signals.chats.push(await addReply(tx, { ...reply, answers: [], trace: scope.turn.latest.trace }, session.id));
    }
  });
  const output = `Not run yet: it waits for the approval of ${WHO[approver]}, who has been shown the call. If they approve, it runs by itself. Do not make it again.`;
  return { output, isError: false, awaits: [approvalKey(code)], blocks: true };
}

/** Or why there can be no request. */
async function planRequest(tx: Transaction, scope: StepScope, approver: Role): Promise<Plan | string> {
  const { config, speaker, session } = scope;
  const { max_open: max, expire_seconds } = config.permissions;
  if ((await countApprovals(tx, speaker.id)) >= max) {
    return `this person has ${max} waiting already, which is the most. Those have to be answered first.`;
  }
  let code = newCode();
  while (await findApproval(tx, code)) code = newCode();
  const asker = await nameAndRole(tx, speaker.id);
  const askerName = asker?.name ?? "";
  // Only the request's end wakes a subagent that waits for it, and past its deadline no call of its would run.
  const subagent = session.parentId ? await findSubagent(tx, session.id) : undefined;
  const expireMs = Math.ceil(Math.min(expire_seconds * 1000, subagent?.leftMs ?? Infinity));
  if (asker && isAtLeast(asker.role, approver)) return { code, askerName, expireMs };
  const others = await approversChats(tx, config, approver, session.route);
  if (others) return { code, askerName, expireMs, others };
  return `only ${WHO[approver]} can give it, and none can be reached. Tell the user that the operator can appoint one with "picofleet people role".`;
}

/** Digits, so that the first word of a reason is never taken for a code. */
function newCode(): string {
  return String(randomInt(100_000, 1_000_000));
}

function describeSeconds(seconds: number): string {
  const [unit, size] = seconds >= 7200 ? ["hour", 3600] : seconds >= 120 ? ["minute", 60] : ["second", 1];
  const count = Math.max(1, Math.floor(seconds / size));
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}

function refuse(why: string): ToolOutcome {
  return { output: `Not run: it needs approval, but ${why}`, isError: true };
}
