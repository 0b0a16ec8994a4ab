import type { ChatStep, ChatView } from "@picofleet/api";
import { Bot, Check, ChevronRight, CircleDashed, CircleSlash, CircleX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi } from "../../lib/api.ts";
import { Spinner } from "../../ui/button.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Loaded } from "../../ui/states.tsx";
import styles from "./steps.module.css";
import { callStates, text } from "./words.ts";

type Call = Extract<ChatStep, { type: "call" }>;

const CALLS_SHOWN = 5;
const ICONS = { waiting: CircleDashed, running: Spinner, done: Check, failed: CircleX, stopped: CircleSlash };

export function Steps({ steps, topic }: { steps: ChatStep[]; topic: string | undefined }): ReactNode {
  const groups: (Call[] | Exclude<ChatStep, Call>)[] = [];
  for (const step of steps) {
    const last = groups.at(-1);
    if (step.type === "call" && Array.isArray(last)) last.push(step);
    else groups.push(step.type === "call" ? [step] : step);
  }
  return [...groups.entries()].map(([place, group]) => {
    if (Array.isArray(group)) return <Calls key={place} calls={group} topic={topic} />;
    if (group.type === "text") return <Markdown key={place} text={group.text} />;
    return (
      <p key={place} className={styles.stopped}>
        <CircleSlash aria-hidden /> {text.stopped}
      </p>
    );
  });
}

function Calls({ calls, topic }: { calls: Call[]; topic: string | undefined }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const ended = calls.filter(({ state }) => state !== "waiting").length;
  const hidden = showsAll || ended <= CALLS_SHOWN + 1 ? 0 : ended - CALLS_SHOWN;
  return (
    <div className={styles.calls}>
      {hidden > 0 && (
        <button type="button" onClick={() => setShowsAll(true)}>
          {text.moreCalls(hidden)}
        </button>
      )}
      {calls.slice(hidden).map((call) => (
        <CallRow key={`${call.position} ${call.index}`} call={call} topic={topic} />
      ))}
    </div>
  );
}

function CallRow({ call, topic }: { call: Call; topic: string | undefined }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const Icon = ICONS[call.state];
  return (
    <details data-state={call.state} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <Icon aria-hidden />
        <span className="unseen">{callStates[call.state]}: </span>
        <strong>{call.name}</strong> <code>{call.summary}</code>
        <ChevronRight aria-hidden />
      </summary>
      {/* A new state reads it again. */}
      {isOpen && <CallDetail key={call.state} call={call} topic={topic} />}
    </details>
  );
}

function indented(json: string): string {
  try {
    return JSON.stringify(JSON.parse(json), null, 2);
  } catch {
    return json;
  }
}

function CallDetail({ call: { position, index }, topic }: { call: Call; topic: string | undefined }): ReactNode {
  return (
    <Loaded from={useApi("GET /api/chat/calls", { topic, position, index })}>
      {(detail) => (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
        <div className={styles.detail} tabIndex={0}>
          <small>{text.arguments}</small>
          <pre>{indented(detail.arguments)}</pre>
          {detail.output && <small>{text.result}</small>}
          {detail.output && <pre>{detail.output}</pre>}
        </div>
      )}
    </Loaded>
  );
}

export function Subagents({ subagents }: Pick<ChatView, "subagents">): ReactNode {
  if (subagents.length === 0) return null;
  return (
    <ul className={`${styles.calls} ${styles.subagents}`} aria-label={text.subagents}>
      {subagents.map(({ id, task, depth, call }) => (
        <li key={id} data-nested={depth > 1 || undefined}>
          <Bot aria-hidden />
          <span>{task}</span>
          <code>{call && `${call.name} ${call.summary}`}</code>
          <Spinner />
        </li>
      ))}
    </ul>
  );
}
