import { shorten } from "@picofleet/agent";
import { Refusal, type ToolResult } from "@picofleet/protocol";
import { clearTodos, readTodos, saveTodos, type Todo } from "@picofleet/store";
import { readStore } from "../turn/read-store.ts";
import type { StepScope } from "../turn/step-scope.ts";
import { givenFields } from "./given-fields.ts";
import { HOW_TO_WRITE, MARKS, readItems, withinLimit } from "./todo-items.ts";

/** Of the model's input budget. */
const SHARE = 0.3;
const LIST_KEYS = ["items", "todos", "tasks", "list", "plan", "steps"];

export async function runTodo(scope: StepScope, args: Record<string, unknown>): Promise<ToolResult> {
  const { session, effects } = scope;
  const { action = "", clear, ...fields } = givenFields(args);
  const given = LIST_KEYS.map((key) => fields[key]).find(Boolean);
  const items = given ? readItems(given) : [];
  const stored = (): Promise<Todo[]> => readStore(scope, (tx) => readTodos(tx, session.id));

  if (items.length > 0) {
    const todos = action === "add" || action === "append" ? withinLimit([...(await stored()), ...items]) : items;
    effects.writes.push((tx) => saveTodos(tx, session.id, session.logLength, todos));
    const done = todos.filter(({ status }) => status === "done").length;
    return { output: `Saved: ${done} of ${todos.length} done.`, isError: false };
  }
  if (clear === true || clear === "true" || action === "clear") {
    effects.writes.push((tx) => clearTodos(tx, session.id));
    return { output: "Cleared.", isError: false };
  }
  // A call such as { action: "done", id: 2 } must not seem to have worked.
  if (
    Object.keys(fields).some((key) => !LIST_KEYS.includes(key)) ||
    !/^(?:|read|list|get|show)$/.test(String(action))
  ) {
    throw new Refusal(`Nothing was changed. ${HOW_TO_WRITE}`);
  }
  return { output: (await currentList(scope)) || "The list is empty.", isError: false };
}

/** For after a summary, which has taken the calls that wrote the list out of view. */
export async function todoReminder(scope: StepScope): Promise<string | undefined> {
  const list = await currentList(scope);
  return list.includes(MARKS.open) || list.includes(MARKS.doing) ? `your todo list is:\n${list}` : undefined;
}

async function currentList(scope: StepScope): Promise<string> {
  const todos = await readStore(scope, (tx) => readTodos(tx, scope.session.id));
  return shorten(
    todos.map(({ text, status }) => `${MARKS[status]} ${text}`).join("\n"),
    scope.persona.inputBudget * SHARE,
  );
}
