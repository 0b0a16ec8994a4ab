import type { ChatMessage, ChatView } from "@picofleet/api";
import { useMutation } from "@tanstack/react-query";
import { ArrowDown } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useMemo, useState } from "react";
import { Button, IconButton } from "../../ui/button.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Problem } from "../../ui/states.tsx";
import styles from "./chat.module.css";
import { type ChatStore, previewOf, stepsOf } from "./chat-store.ts";
import type { LivePreview } from "./events.ts";
import { fold, requestIn } from "./fold.ts";
import { Message, Unsent } from "./message.tsx";
import { Steps, Subagents } from "./steps.tsx";
import { useFollow } from "./use-follow.ts";
import type { Outbox } from "./use-outbox.ts";
import { text } from "./words.ts";

const MAX_ANNOUNCED = 500;

interface TimelineProps {
  store: ChatStore;
  view: ChatView;
  live: LivePreview | undefined;
  outbox: Outbox;
  /** Shown while there is nothing else. */
  empty: ReactNode;
}

export function Timeline({ store, view, live, outbox, empty }: TimelineProps): ReactNode {
  const { topic, activity, approvals } = view;
  const [steps, preview] = [stepsOf(view, live), previewOf(view, live)];
  const messages = useMemo(() => fold(view.messages), [view.messages]);
  const { scroller, isAtEnd, goToEnd } = useFollow(messages[0]?.id);
  const earlier = useMutation({ mutationFn: () => store.loadEarlier() });
  const { send } = outbox;
  const onPress = useCallback((text: string) => send({ topic, text, files: [], pressed: true }), [send, topic]);

  // One whose topic has gone is shown here, so that its words are not lost.
  const isElsewhere = (id: string | undefined): boolean => id !== topic && view.topics.some((each) => each.id === id);
  const unsent = outbox.items.filter(
    (item) =>
      !isElsewhere(item.topic) && (item.refusal || !(item.pressed || messages.some(({ key }) => key === item.id))),
  );
  const isAnswered = (code: string): boolean =>
    outbox.items.some(({ pressed, text }) => pressed && text.endsWith(code));
  const lastSent = outbox.items.findLast(({ pressed }) => !pressed)?.id;
  useEffect(() => void (lastSent && goToEnd()), [lastSent, goToEnd]);
  const newest = view.messages.at(-1)?.id;
  useEffect(() => void (newest && isAtEnd && store.trim()), [newest, isAtEnd, store]);

  const isBusy =
    activity === "working" && !preview && !steps.some((step) => step.type === "call" && step.state === "running");
  return (
    <div className={styles.timeline}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard */}
      <section ref={scroller} aria-label={text.conversation} tabIndex={0}>
        <div className={styles.messages}>
          {view.hasEarlier && (
            <Button kind="quiet" busy={earlier.isPending} onClick={() => earlier.mutate()}>
              {text.earlier}
            </Button>
          )}
          <Problem error={earlier.error} />
          {messages.length + unsent.length + steps.length === 0 && empty}
          {messages.map((message) => {
            const code = requestIn(message);
            const isOpen = code !== undefined && approvals.includes(code) && !isAnswered(code);
            return <Message key={message.id} {...{ message, topic, isOpen, onPress }} />;
          })}
          <Steps steps={steps} topic={topic} />
          <Subagents subagents={view.subagents} />
          {preview && (
            <article aria-label={text.assistant} aria-busy>
              <Markdown text={preview} />
            </article>
          )}
          {isBusy && <p className={styles.working}>{text.working}</p>}
          {unsent.map((item) => (
            <Unsent key={item.id} item={item} topic={topic} outbox={outbox} />
          ))}
        </div>
      </section>
      {!isAtEnd && (
        <IconButton kind="plain" className={styles.latest} icon={ArrowDown} label={text.latest} onClick={goToEnd} />
      )}
      <Announcer newest={messages.at(-1)} isWorking={activity === "working"} />
    </div>
  );
}

/** A screen reader hears a reply once it is whole, and neither its every word nor the history. */
function Announcer({ newest, isWorking }: { newest: ChatMessage | undefined; isWorking: boolean }): ReactNode {
  const [known] = useState(newest?.id);
  const isNews = newest?.from === "assistant" && newest.id !== known;
  return (
    <div className="unseen" aria-live="polite">
      {isNews ? (
        <p key={newest.id}>{`${text.assistant}: ${newest.text.slice(0, MAX_ANNOUNCED) || newest.files?.[0]?.name}`}</p>
      ) : (
        isWorking && text.working
      )}
    </div>
  );
}
