import type { ToolOutcome } from "@picofleet/agent";
import { Refusal } from "@picofleet/protocol";
import {
  cancelSubagents,
  describeSubagents,
  findSubagent,
  lockAncestors,
  runningBelow,
  subagentsNamed,
  subagentTree,
} from "@picofleet/store";
import * as z from "zod";
import { optionalText, readArguments } from "../tools/arguments.ts";
import { readStore } from "../turn/read-store.ts";
import type { StepScope } from "../turn/step-scope.ts";

const Arguments = z.object({ cancel: optionalText });

/** A session sees only what is below itself. */
export async function manageSubagents(scope: StepScope, args: Record<string, unknown>): Promise<ToolOutcome> {
  const { session, effects } = scope;
  const { cancel } = readArguments("subagents", Arguments, args);
  const ancestors = (await readStore(scope, (tx) => findSubagent(tx, session.id)))?.ancestors ?? [];
  const rootId = ancestors.at(-1) ?? session.id;
  const running = runningBelow(await readStore(scope, (tx) => subagentTree(tx, rootId)), session.id);
  if (!cancel || running.length === 0) return { output: describeSubagents(running), isError: false };

  const chosen = subagentsNamed(running, cancel);
  if (chosen.length === 0)
    throw new Refusal(`No subagent has that id. These are running:\n${describeSubagents(running)}`);
  const ids = chosen.map(({ id }) => id);
  effects.writes.push(async (tx, signals) => {
    await lockAncestors(tx, ancestors);
    await cancelSubagents(tx, rootId, ids, signals);
  });
  return { output: `Cancelled:\n${describeSubagents(chosen)}`, isError: false };
}
