import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { common } from "../lib/common-words.ts";
import { Button, IconButton } from "./button.tsx";
import styles from "./dialog.module.css";
import { Problem } from "./states.tsx";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
export function Dialog({ title, wide, onClose, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={`${styles.dialog} ${wide ? styles.wide : ""}`}
      aria-labelledby={id}
      onClose={({ currentTarget }) => currentTarget.open || onClose()}
    >
      <div className="stack">
        <h2 id={id}>{title}</h2>
        {children}
      </div>
      <IconButton className={styles.close} icon={X} label={common.close} onClick={onClose} />
    </dialog>
  );
}

interface FormDialogProps extends DialogProps {
  /** The button's label, which says what will happen. */
  verb: string;
  danger?: boolean;
  /** From `useAction`. */
  action: { isPending: boolean; error: Error | null };
  /** `field` gives the value of the control with that `name`. */
  onSubmit(field: (name: string) => string): void;
}

/** A form, or with only text inside, a question. */
export function FormDialog({ verb, danger, action, onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          const data = new FormData(event.currentTarget);
          onSubmit((name) => String(data.get(name) ?? ""));
        }}
      >
        {children}
        <Problem error={action.error} />
        <div className={styles.buttons}>
          <Button onClick={dialog.onClose}>{common.cancel}</Button>
          <Button type="submit" kind={danger ? "danger" : "primary"} busy={action.isPending}>
            {verb}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
