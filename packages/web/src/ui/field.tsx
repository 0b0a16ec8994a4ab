import { type ComponentProps, type ReactNode, useId } from "react";
import styles from "./field.module.css";

interface Labelled {
  label: string;
  hint?: ReactNode;
  /** Leaves the label to screen readers, as in a toolbar or a table. */
  bare?: boolean;
}

type Wiring = { id: string; className: string | undefined; "aria-describedby": string | undefined };

function Field({ label, hint, bare, children }: Labelled & { children(wiring: Wiring): ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id} className={bare ? "unseen" : undefined}>
        {label}
      </label>
      {children({ id, className: styles.control, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Input({ label, hint, bare, ...rest }: Labelled & ComponentProps<"input">): ReactNode {
  return <Field {...{ label, hint, bare }}>{(wiring) => <input {...wiring} {...rest} />}</Field>;
}

export function Select({ label, hint, bare, ...rest }: Labelled & ComponentProps<"select">): ReactNode {
  return <Field {...{ label, hint, bare }}>{(wiring) => <select {...wiring} {...rest} />}</Field>;
}

export function TextArea({
  label,
  hint,
  bare,
  code,
  ...rest
}: Labelled & ComponentProps<"textarea"> & { code?: boolean }): ReactNode {
  const asCode = code && { className: `${styles.control} ${styles.code}`, spellCheck: false };
  return (
    <Field {...{ label, hint, bare }}>{(wiring) => <textarea rows={4} {...wiring} {...asCode} {...rest} />}</Field>
  );
}

export function Checkbox({ label, ...rest }: { label: string } & ComponentProps<"input">): ReactNode {
  return (
    <label className={styles.check}>
      <input type="checkbox" {...rest} />
      {label}
    </label>
  );
}
