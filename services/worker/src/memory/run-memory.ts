import { Refusal, type ToolResult } from "@picofleet/protocol";
import {
  type Change,
  checkMayWrite,
  findMemory,
  planDelete,
  planEdit,
  planSave,
  USER_FILE,
} from "@picofleet/store/memory";
import { calendarOf, dateOf } from "@picofleet/usage";
import type { StepScope } from "../turn/step-scope.ts";
import { shelvesOf } from "./search.ts";

const KINDS = { save: "fact", note: "note", profile: "user" } as const;

export async function runMemory(scope: StepScope, args: Record<string, unknown>): Promise<ToolResult> {
  const change = await plan(scope, args);
  scope.effects.writes.push(change.write);
  return { output: change.outcome, isError: false };
}

async function plan(scope: StepScope, args: Record<string, unknown>): Promise<Change> {
  const { speaker, config } = scope;
  const action = String(args.action).trim().toLowerCase();
  const [text, id] = [textIn(args, "text"), textIn(args, "id")];
  const shelves = await shelvesOf(scope);
  if (action === "update" || action === "forget") {
    if (!id) throw new Refusal(`Give the id of the memory to ${action}, which recall shows, or "${USER_FILE}".`);
    const { shelf, memory } = findMemory(shelves, id);
    checkMayWrite(shelf, speaker.role);
    return action === "update" ? planEdit(shelf, memory, text, speaker.id) : planDelete(shelf, memory);
  }
  if (action !== "save" && action !== "note" && action !== "profile") {
    throw new Refusal("The action is one of save, note, update, forget and profile. To search, use recall.");
  }
  const shelf = shelves[args.team === true || args.team === "true" ? 1 : 0];
  checkMayWrite(shelf, speaker.role);
  const day = action === "note" ? dateOf(calendarOf(config.budgets.time_zone)(Date.now())) : null;
  return planSave(shelf, { kind: KINDS[action], day, text }, speaker.id);
}

/** Models fill the fields that they do not use with null, 0, "" or []. */
function textIn(args: Record<string, unknown>, field: string): string {
  const parts = [args[field] || []].flat();
  if (parts.some((part) => typeof part === "object")) throw new Refusal(`${field} has to be a string.`);
  return parts.join("\n");
}
