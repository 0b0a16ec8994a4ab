import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Link } from "wouter";
import { call } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Empty, Loaded, Notice } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";
import styles from "./conversations.module.css";
import { entryNames, titleOf } from "./names.ts";

const TYPING_MS = 200;
/** Each search indexes some more of a history that has not been searched before. */
const AGAIN_MS = 100;

const text = words({
  none: ["Nothing has those words", "没有包含这些词的内容"],
  tryOther: ["Try other words, in the language of the conversation.", "请换用其他关键词，并使用对话所用的语言。"],
  indexing: ["Still going through your history. More may appear.", "仍在检索你的历史记录，可能还有更多结果。"],
});

export function Results({ query: typed }: { query: string }): ReactNode {
  const [query, setQuery] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setQuery(typed), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const results = useQuery({
    queryKey: ["GET /api/sessions/search", query],
    queryFn: () => call("GET /api/sessions/search", { query }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.unindexed && !state.error ? AGAIN_MS : false),
  });
  return (
    <Loaded from={results}>
      {({ items, unindexed }) => (
        <>
          {unindexed > 0 && <Notice>{text.indexing}</Notice>}
          {items.length === 0 && unindexed === 0 && (
            <Empty icon={SearchX} title={text.none}>
              {text.tryOther}
            </Empty>
          )}
          {items.map(({ session, position, at, type, text: snippet }) => (
            <Link
              key={`${session.id} ${position}`}
              href={`/conversations/${session.id}?at=${position}`}
              className={styles.result}
            >
              <small>
                {titleOf(session)} · {entryNames[type]} · <Time at={at} />
              </small>
              <span>{marked(snippet, query)}</span>
            </Link>
          ))}
        </>
      )}
    </Loaded>
  );
}

function marked(snippet: string, query: string): ReactNode[] {
  const terms = query.match(/[\p{L}\p{N}]{2,}/gu);
  if (!terms) return [snippet];
  const parts = snippet.split(new RegExp(`(${terms.join("|")})`, "giu"));
  // biome-ignore lint/suspicious/noArrayIndexKey: a part has no other identity
  return parts.map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part));
}
