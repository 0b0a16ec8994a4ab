import type { SessionEntry } from "@picofleet/api";
import { useInfiniteQuery } from "@tanstack/react-query";
import { MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import { call } from "../../lib/api.ts";
import { formatDateTime } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Empty, Loaded, Notice } from "../../ui/states.tsx";
import styles from "./conversations.module.css";
import { entryNames } from "./names.ts";

/** Of what follows a match, this much is shown. */
const AFTER_MATCH = 20;

const text = words({
  earlier: ["Show earlier", "显示更早的内容"],
  latest: ["Go to the latest", "跳到最新"],
  called: [(name: string) => `Called ${name}`, (name: string) => `调用了 ${name}`],
  toolFailed: ["Tool failed", "工具出错"],
  none: ["Nothing is kept of this conversation", "这段对话没有保留内容"],
  why: ["Its messages have been deleted, or have yet to come.", "消息已被删除，或者还没有消息。"],
});

/** Defined once, so that React calls it only when an element appears. */
function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "center" });
}

export function Transcript({ id, reason }: { id: string; reason: string | undefined }): ReactNode {
  const [params] = useSearchParams();
  const match = Number(/^\d{1,12}$/.exec(params.get("at") ?? "")?.[0]);
  const start = Number.isNaN(match) ? undefined : match + AFTER_MATCH;
  const query = useInfiniteQuery({
    queryKey: ["entries", id, start, reason],
    queryFn({ pageParam: cursor }) {
      const page = { id, cursor, order: "newest", limit: 100 } as const;
      return reason
        ? call("POST /api/sessions/:id/entries", { ...page, reason })
        : call("GET /api/sessions/:id/entries", page);
    },
    initialPageParam: start?.toString(),
    getNextPageParam: ({ next }) => next,
    // Each reading of another's is audited, so none happens unasked, and none outlasts the page.
    ...(reason && { staleTime: "static" as const, gcTime: 0, retry: false }),
  });
  const entries = query.data?.pages.flatMap(({ items }) => items).reverse();
  const target = start === undefined ? entries?.at(-1)?.position : match;
  return (
    <Loaded from={{ data: entries, error: query.error, refetch: query.refetch }}>
      {(shown) => (
        <div className={styles.transcript}>
          {query.hasNextPage && (
            <Button kind="quiet" busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
              {text.earlier}
            </Button>
          )}
          {shown.map((entry) => (
            <div
              key={entry.position}
              ref={entry.position === target ? bringIntoView : undefined}
              className={entry.position === match ? styles.match : undefined}
            >
              <Entry entry={entry} isOpen={entry.position === match} />
            </div>
          ))}
          {shown.length === 0 && !query.hasNextPage && (
            <Empty icon={MessagesSquare} title={text.none}>
              {text.why}
            </Empty>
          )}
          {start !== undefined && <Link href={`/conversations/${id}`}>{text.latest}</Link>}
        </div>
      )}
    </Loaded>
  );
}

function Entry({ entry, isOpen }: { entry: SessionEntry; isOpen: boolean }): ReactNode {
  const { type, at, sender, calls = [], isError } = entry;
  const name = entryNames[type];
  if (type === "reset" || type === "stopped") return <p className={styles.divider}>{name}</p>;
  if (type === "failed")
    return (
      <Notice tone="warn" title={name}>
        {entry.text}
      </Notice>
    );
  if (type !== "user" && type !== "assistant")
    return <Folded label={isError ? text.toolFailed : name} code={entry.text} isOpen={isOpen} />;
  return (
    <>
      {(entry.text || type === "user") && (
        <div className={styles[type]}>
          <p className={styles.byline}>
            <strong>{sender || name}</strong> <time dateTime={new Date(at).toISOString()}>{formatDateTime(at)}</time>
          </p>
          {type === "user" ? <p className={styles.said}>{entry.text}</p> : <Markdown text={entry.text} />}
        </div>
      )}
      {calls.map((each, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a response's calls never change
        <Folded key={index} label={text.called(each.name)} code={each.arguments} language="json" isOpen={isOpen} />
      ))}
    </>
  );
}

interface FoldedProps {
  label: string;
  code: string;
  language?: string;
  isOpen: boolean;
}

function Folded({ label, code, language = "text", isOpen }: FoldedProps): ReactNode {
  return (
    <details className={styles.folded} open={isOpen}>
      <summary>{label}</summary>
      <CodeBlock code={code} language={language} />
    </details>
  );
}
