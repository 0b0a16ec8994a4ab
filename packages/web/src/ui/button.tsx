import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import styles from "./button.module.css";

type Kind = "plain" | "primary" | "danger" | "quiet";

interface ButtonProps extends ComponentProps<"button"> {
  kind?: Kind;
  icon?: LucideIcon;
  busy?: boolean;
}

/** For a link that should look like a button. */
export function buttonClass(kind: Kind = "plain"): string {
  return `${styles.button} ${styles[kind]}`;
}

export function Spinner(): ReactNode {
  return <LoaderCircle className={styles.spinner} aria-hidden />;
}

/** A busy one ignores presses but keeps the focus, which a disabled one would lose. */
export function Button({ kind, icon: Icon, busy, children, className = "", onClick, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`${buttonClass(kind)} ${className}`}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className = "",
  ...rest
}: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  return <Button kind="quiet" className={`${styles.square} ${className}`} aria-label={label} title={label} {...rest} />;
}
