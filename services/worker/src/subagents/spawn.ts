import { hash } from "node:crypto";
import type { ToolOutcome } from "@picofleet/agent";
import { chosenModel } from "@picofleet/config";
import { clip, Refusal } from "@picofleet/protocol";
import {
  createSubagent,
  findExpert,
  findSubagent,
  listExperts,
  lockAncestors,
  readSpawning,
  runningBelow,
  type Subagent,
  saveSpawnCount,
  subagentHandle,
  subagentTree,
  type Transaction,
  turnEndedSince,
} from "@picofleet/store";
import * as z from "zod";
import { optionalText, readArguments, requiredText } from "../tools/arguments.ts";
import { readStore } from "../turn/read-store.ts";
import type { StepScope } from "../turn/step-scope.ts";
import { eventKey } from "./ending.ts";

const MAX_TASK_LENGTH = 50_000;
const MAX_ANSWER_LENGTH = 8000;
const LABEL_LENGTH = 80;

const Arguments = z.object({
  task: requiredText(MAX_TASK_LENGTH),
  expert: optionalText,
  background: z.preprocess((value) => /^(true|1)$/i.test(String(value)), z.boolean()),
});

/** Where a new subagent would stand. */
interface Place {
  /** Undefined if the parent is the conversation itself. */
  parent: Subagent | undefined;
  ancestors: string[];
  rootId: string;
  request: string;
  spawned: number;
  refusal: string | undefined;
}

export async function spawn(scope: StepScope, args: Record<string, unknown>, key: string): Promise<ToolOutcome> {
  const { config, session, persona, speaker, turn, effects } = scope;
  const { task, expert: expertName, ...asked } = readArguments("spawn", Arguments, args);
  // A side turn's session ends with its answer, so nothing could take a later one.
  const background = asked.background && !session.side;
  const within = { agent: session.agent, scopeId: session.scopeId };
  const { place, expert, experts } = await readStore(scope, async (tx) => {
    const expert = expertName ? await findExpert(tx, within, expertName) : undefined;
    return {
      place: await placeOf(tx, scope),
      expert,
      experts: expertName && !expert && (await listExperts(tx, within)),
    };
  });
  if (place.refusal) throw new Refusal(`Not started: ${place.refusal}`);
  if (experts) {
    const choices = experts.map(({ name }) => name).join(", ");
    const cure = choices ? `Leave it out, or choose from: ${clip(choices, 1000)}.` : "There are none, so leave it out.";
    throw new Refusal(`Not started: there is no expert of that name. ${cure}`);
  }

  const id = hash("sha256", key).slice(0, 32);
  // At about four characters to a token, eight answers then fit the parent's window.
  const answerLength = Math.min(MAX_ANSWER_LENGTH, Math.ceil(persona.inputBudget / 3));
  effects.writes.push(async (tx, signals) => {
    // A tool's result is stored even in the commit that obeys a stop, and that stop has not seen this subagent.
    if (await turnEndedSince(tx, session.id, session.logLength)) return;
    await lockAncestors(tx, place.ancestors.slice(1));
    // Others in the tree may have taken the last place since. The model has been promised word, so it starts and fails.
    const { parent, ancestors, rootId, request, spawned, refusal } = await placeOf(tx, scope);
    await saveSpawnCount(tx, rootId, request, spawned + 1);
    const label = clip(task.replaceAll(/[\s\p{Cc}]+/gu, " "), LABEL_LENGTH);
    const { trace } = turn.latest;
    await createSubagent(
      tx,
      {
        id,
        rootId,
        parentId: session.id,
        state: parent && parent.state !== "running" ? "dropped" : "running",
        detail: { ancestors, label, speaker, awaited: !background, answerLength, refusal },
        timeoutMs: Math.ceil(Math.min(config.agents.subagents.timeout_seconds * 1000, parent?.leftMs ?? Infinity)),
        model: chosenModel(config, session.agent, expert?.model, persona.modelName),
        expert: expert?.name ?? null,
        restrictions: { tools: persona.tools, skills: persona.skills },
        task: {
          type: "user",
          messageId: id,
          sender: "your parent",
          person: speaker,
          sentAt: Date.now(),
          text: task,
          trace,
        },
      },
      signals,
    );
  });

  const started = `Started subagent ${subagentHandle(id)}.`;
  if (!background)
    return { output: `${started} Its answer follows as a message.`, isError: false, awaits: [eventKey(id)] };
  const then = session.parentId ? "If you answer first, it is cancelled." : "Do not wait or ask for it.";
  return { output: `${started} Its answer will come as a message. ${then}`, isError: false };
}

async function placeOf(tx: Transaction, { config, session, history }: StepScope): Promise<Place> {
  const { max_depth, max_running, max_per_request } = config.agents.subagents;
  const parent = session.parentId ? await findSubagent(tx, session.id) : undefined;
  const ancestors = [session.id, ...(parent?.ancestors ?? [])];
  const rootId = ancestors.at(-1) ?? session.id;
  const stored = await readSpawning(tx, rootId);
  // Only a person's message opens a new allowance. If a summary has taken the last one in, the old one goes on.
  const asked = parent ? undefined : history.findLast((entry) => entry.type === "user" && !entry.event);
  const request = asked?.type === "user" ? `${asked.messageId} ${asked.sentAt}` : stored.request;
  const spawned = request === stored.request ? stored.spawned : 0;

  let refusal: string | undefined;
  if (ancestors.length > max_depth) refusal = "a subagent at your depth cannot start others. Do the task yourself.";
  else if (spawned >= max_per_request) {
    refusal = `this request has used its ${max_per_request} subagents. Do the rest yourself, or answer with what you have.`;
  } else if (runningBelow(await subagentTree(tx, rootId), rootId).length >= max_running) {
    refusal = `${max_running} subagents are running, which is the limit. Try again when one has answered.`;
  }
  return { parent, ancestors, rootId, request, spawned, refusal };
}
