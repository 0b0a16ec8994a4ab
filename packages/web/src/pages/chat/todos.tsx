import type { ChatView } from "@picofleet/api";
import { ChevronUp, Circle, CircleCheck, CircleDot, CircleSlash, ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./composer.module.css";
import { text, todoStates } from "./words.ts";

const ICONS = { open: Circle, doing: CircleDot, done: CircleCheck, dropped: CircleSlash };

export function Todos({ todos }: Pick<ChatView, "todos">): ReactNode {
  if (todos.length === 0) return null;
  const left = todos.filter(({ status }) => status === "open" || status === "doing");
  return (
    <details className={styles.todos}>
      <summary>
        <ListChecks aria-hidden />
        <strong>
          {text.todos} {todos.length - left.length}/{todos.length}
        </strong>
        <span>{(left.find(({ status }) => status === "doing") ?? left[0])?.text}</span>
        <ChevronUp aria-hidden />
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
      <ul tabIndex={0}>
        {[...todos.entries()].map(([place, { text, status }]) => {
          const Icon = ICONS[status];
          return (
            <li key={place} data-status={status}>
              <Icon role="img" aria-label={todoStates[status]} />
              {text}
            </li>
          );
        })}
      </ul>
    </details>
  );
}
