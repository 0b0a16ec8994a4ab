import { type ComponentProps, type ReactNode, useId } from "react";
import styles from "./field.module.css";

interface Labelled {
  label: string;
  hint?: ReactNode;
  /** What is wrong with the value. */
  error?: string;
  /** Leaves the label to screen readers, as in a toolbar or a table. */
  bare?: boolean;
}

type Wiring = {
  id: string;
  className: string | undefined;
  "aria-describedby": string | undefined;
  "aria-invalid"?: boolean;
};

function Field({ label, hint, error, bare, children }: Labelled & { children(wiring: Wiring): ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id} className={bare ? "unseen" : undefined}>
        {label}
      </label>
      {children({
        id,
        className: styles.control,
        "aria-describedby": error ? `${id}-error` : hint ? `${id}-hint` : undefined,
        "aria-invalid": error ? true : undefined,
      })}
      {error && (
        <small id={`${id}-error`} className={styles.error} role="alert">
          {error}
        </small>
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Input({ label, hint, error, bare, ...rest }: Labelled & ComponentProps<"input">): ReactNode {
  return <Field {...{ label, hint, error, bare }}>{(wiring) => <input {...wiring} {...rest} />}</Field>;
}

export function Select({ label, hint, error, bare, ...rest }: Labelled & ComponentProps<"select">): ReactNode {
  return <Field {...{ label, hint, error, bare }}>{(wiring) => <select {...wiring} {...rest} />}</Field>;
}

export function TextArea({
  label,
  hint,
  error,
  bare,
  code,
  ...rest
}: Labelled & ComponentProps<"textarea"> & { code?: boolean }): ReactNode {
  const asCode = code && { className: `${styles.control} ${styles.code}`, spellCheck: false };
  return (
    <Field {...{ label, hint, error, bare }}>
      {(wiring) => <textarea rows={4} {...wiring} {...asCode} {...rest} />}
    </Field>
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
