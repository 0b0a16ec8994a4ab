import { ArrowUp, Paperclip, Square, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import { formatCount } from "../../lib/format.ts";
import { IconButton, Spinner } from "../../ui/button.tsx";
import { Notice } from "../../ui/states.tsx";
import { useCommandMenu } from "./command-menu.tsx";
import styles from "./composer.module.css";
import { FileIcon } from "./files.tsx";
import type { ChatOptions, Draft } from "./use-draft.ts";
import { useDrop } from "./use-drop.ts";
import { text } from "./words.ts";

/** Safari ends a composition before the Enter that confirms it, and marks that key only with this. */
const IME_KEY_CODE = 229;
/** A phone's Enter makes a new line, and its keyboard should not open unasked. */
const IS_TOUCH = matchMedia("(pointer: coarse)").matches;

interface ComposerProps {
  draft: Draft;
  options: ChatOptions;
  onSend(): void;
  /** Present while there is something to stop. */
  onStop: (() => void) | undefined;
  /** Beside the button for files. */
  children: ReactNode;
}

export function Composer({ draft, options, onSend, onStop, children }: ComposerProps): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const { menu, wiring, handleKey } = useCommandMenu(options.commands, draft.text, draft.write);
  const isDropping = useDrop(draft.attach);
  const isTooLong = draft.text.length > options.maxLength;
  const problem = isTooLong ? text.tooLong(formatCount(options.maxLength)) : draft.problem;
  const hasContent = draft.text.trim() !== "" || draft.files.length > 0;
  const canSend = hasContent && !isTooLong && draft.uploading.length === 0;

  useEffect(() => void (IS_TOUCH || box.current?.focus()), []);
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "";
    if (draft.text) box.current.style.height = `${box.current.scrollHeight}px`;
  }, [draft.text]);

  function send(): void {
    if (canSend) onSend();
    box.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE) return;
    if (!handleKey(event)) {
      if (event.key !== "Enter" || event.shiftKey || IS_TOUCH) return;
      send();
    }
    event.preventDefault();
  }

  return (
    <>
      {problem && <Notice tone="bad">{problem}</Notice>}
      {isDropping && <div className={styles.drop}>{text.drop}</div>}
      <div className={styles.composer}>
        {menu}
        <Attachments draft={draft} />
        <textarea
          ref={box}
          rows={1}
          dir="auto"
          aria-label={text.message}
          placeholder={text.placeholder}
          value={draft.text}
          onChange={({ target }) => draft.write(target.value)}
          onKeyDown={onKeyDown}
          onPaste={(event) => {
            const { files, types } = event.clipboardData;
            // Office programs add a picture of the text that was copied.
            if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
            event.preventDefault();
            draft.attach([...files]);
          }}
          {...wiring}
        />
        <div className={styles.tools}>
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              draft.attach([...(target.files ?? [])]);
              target.value = "";
            }}
          />
          <IconButton icon={Paperclip} label={text.attach} onClick={() => picker.current?.click()} />
          {children}
          <span />
          {onStop && (
            <IconButton kind="plain" className={styles.stop} icon={Square} label={text.stop} onClick={onStop} />
          )}
          {(hasContent || !onStop) && (
            <IconButton kind="primary" icon={ArrowUp} label={text.send} disabled={!canSend} onClick={send} />
          )}
        </div>
      </div>
    </>
  );
}

function Attachments({ draft: { files, uploading, remove } }: { draft: Draft }): ReactNode {
  if (files.length + uploading.length === 0) return null;
  return (
    <ul className={styles.attachments}>
      {files.map((file) => (
        <li key={file.id}>
          <FileIcon file={file} />
          <span>{file.name}</span>
          <IconButton icon={X} label={text.remove(file.name)} onClick={() => remove(file)} />
        </li>
      ))}
      {uploading.map(({ name, lastModified }) => (
        <li key={`${name} ${lastModified}`} aria-busy>
          <Spinner />
          <span>{name}</span>
        </li>
      ))}
    </ul>
  );
}
