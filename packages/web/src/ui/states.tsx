import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { common } from "../lib/common-words.ts";
import { Button, Spinner } from "./button.tsx";
import styles from "./states.module.css";

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`${styles.badge} ${styles[tone]}`}>{children}</span>;
}

interface NoticeProps {
  tone?: Tone;
  title?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone = "neutral", title, action, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`${styles.notice} ${styles[tone]}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon aria-hidden />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
      {action}
    </div>
  );
}

/** Nothing, without an error. */
export function Problem({ error, retry }: { error: Error | null | undefined; retry?: () => unknown }): ReactNode {
  const action = retry && <Button onClick={() => retry()}>{common.retry}</Button>;
  return (
    error && (
      <Notice tone="bad" title={common.failed} action={action}>
        {error.message}
      </Notice>
    )
  );
}

/** Says what would be here, and how to make it so. */
export function Empty({
  icon: Icon,
  title,
  action,
  children,
}: Omit<NoticeProps, "tone"> & { icon: LucideIcon }): ReactNode {
  return (
    <div className={styles.empty}>
      <span>
        <Icon aria-hidden />
      </span>
      <strong>{title}</strong>
      <p>{children}</p>
      {action}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className={styles.loading} role="status" aria-label={common.loading} data-loading>
      <Spinner />
    </div>
  );
}

interface Source<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch(): unknown;
  more?: () => unknown;
  isFetchingMore?: boolean;
}

/** Shows what `useApi` or `usePages` has read. What was there stays while a later reading fails. */
export function Loaded<Data>({ from, children }: { from: Source<Data>; children(data: Data): ReactNode }): ReactNode {
  const { data, error, refetch, more, isFetchingMore } = from;
  return (
    <>
      <Problem error={error} retry={refetch} />
      {data === undefined ? !error && <Loading /> : children(data)}
      {more && (
        <Button kind="quiet" busy={isFetchingMore} onClick={more}>
          {common.more}
        </Button>
      )}
    </>
  );
}
