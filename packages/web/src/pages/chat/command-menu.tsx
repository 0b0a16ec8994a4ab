import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { LANGUAGE } from "../../lib/language.ts";
import styles from "./composer.module.css";
import type { ChatOptions } from "./use-draft.ts";
import { COMMANDS_IN_CHINESE, text } from "./words.ts";

interface CommandMenu {
  menu: ReactNode;
  /** For the text box, which keeps the focus. */
  wiring: { "aria-controls"?: string; "aria-activedescendant"?: string };
  /** False for a key that is not the menu's. */
  handleKey(event: KeyboardEvent): boolean;
}

/** Open while only the start of a command has been typed. */
export function useCommandMenu(
  commands: ChatOptions["commands"],
  typed: string,
  write: (text: string) => void,
): CommandMenu {
  const id = useId();
  const [choice, setChoice] = useState({ typed, index: 0, isDismissed: false });
  if (choice.typed !== typed) setChoice({ typed, index: 0, isDismissed: false });
  const start = /^\/([a-z-]*)$/i.exec(typed)?.[1]?.toLowerCase();
  const matches =
    start === undefined || choice.isDismissed ? [] : commands.filter(({ name }) => name.startsWith(start));
  const active = matches[choice.index];
  if (!active) return { menu: null, wiring: {}, handleKey: () => false };

  function handleKey({ key, shiftKey }: KeyboardEvent): boolean {
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[key];
    const completes = !shiftKey && (key === "Tab" || (key === "Enter" && active?.name !== start));
    if (step !== undefined) setChoice({ ...choice, index: (choice.index + step) % matches.length });
    else if (key === "Escape") setChoice({ ...choice, isDismissed: true });
    else if (completes) write(`/${active?.name} `);
    else return false;
    return true;
  }

  const menu = (
    <div id={id} role="listbox" aria-label={text.commands} className={styles.menu} tabIndex={0}>
      {matches.map((command) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the text box has the keys
        <div
          key={command.name}
          id={`${id}-${command.name}`}
          role="option"
          tabIndex={-1}
          aria-selected={command === active}
          ref={(element) => void (command === active && element?.scrollIntoView({ block: "nearest" }))}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => write(`/${command.name} `)}
        >
          <strong>/{command.name}</strong>
          <span>{(LANGUAGE === "zh" && COMMANDS_IN_CHINESE[command.name]) || command.description}</span>
        </div>
      ))}
    </div>
  );
  return { menu, wiring: { "aria-controls": id, "aria-activedescendant": `${id}-${active.name}` }, handleKey };
}
