import type { ReactNode } from "react";
import { formatDateTime, formatRelative } from "../lib/format.ts";

export function Time({ at }: { at: number }): ReactNode {
  return (
    <time dateTime={new Date(at).toISOString()} title={formatDateTime(at)}>
      {formatRelative(at)}
    </time>
  );
}
