import type { ChatMessage } from "@picofleet/api";
import { ShieldQuestion } from "lucide-react";
import { memo, type ReactNode } from "react";
import { common } from "../../lib/common-words.ts";
import { formatDateTime } from "../../lib/format.ts";
import { Button } from "../../ui/button.tsx";
import { CopyButton } from "../../ui/copy.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Badge, Notice } from "../../ui/states.tsx";
import { Files } from "./files.tsx";
import { requestIn } from "./fold.ts";
import styles from "./message.module.css";
import { Steps } from "./steps.tsx";
import type { Outbox, Outgoing } from "./use-outbox.ts";
import { text } from "./words.ts";

const LABELS: Record<string, string> = {
  "/approve": text.approve,
  "/deny": text.deny,
  "/forget-me": text.erase,
  "/link": text.link,
};

interface MessageProps {
  message: ChatMessage;
  topic: string | undefined;
  /** For a request: whether it still waits for an answer. */
  isOpen: boolean;
  onPress(command: string): void;
}

export const Message = memo((props: MessageProps): ReactNode => {
  const { message, topic } = props;
  const Body = message.from === "person" ? Said : requestIn(message) ? Request : Reply;
  return (
    <>
      <Steps steps={message.steps} topic={topic} />
      <Body {...props} />
    </>
  );
});

function Said({
  message,
  children,
}: {
  message: Pick<ChatMessage, "text" | "files">;
  children?: ReactNode;
}): ReactNode {
  return (
    <article className={styles.said} aria-label={text.you}>
      <Files files={message.files} />
      {message.text.trim() && <p dir="auto">{message.text}</p>}
      {children}
    </article>
  );
}

export function Unsent({ item, topic, outbox }: { item: Outgoing; topic?: string; outbox: Outbox }): ReactNode {
  const actions = (
    <div className="row">
      <Button onClick={() => outbox.retry(item.id, topic)}>{common.retry}</Button>
      <Button onClick={() => outbox.discard(item.id)}>{text.discard}</Button>
      <CopyButton text={item.text} />
    </div>
  );
  return (
    <Said message={item}>
      {item.refusal === undefined ? (
        <small className={styles.sending}>{text.sending}</small>
      ) : (
        <Notice tone="bad" title={text.notSent} action={actions}>
          {item.refusal}
        </Notice>
      )}
    </Said>
  );
}

function Buttons({ message: { buttons }, onPress }: MessageProps): ReactNode {
  return (
    buttons && (
      <div className="row">
        {buttons.map(({ label, command }) => {
          const [name = ""] = command.split(" ");
          const kind = name === "/approve" ? "primary" : name === "/forget-me" ? "danger" : "plain";
          return (
            <Button key={command} kind={kind} onClick={() => onPress(command)}>
              {LABELS[name] ?? label}
            </Button>
          );
        })}
      </div>
    )
  );
}

function Reply(props: MessageProps): ReactNode {
  const { text: markdown, files, failed, at } = props.message;
  return (
    <article className={styles.reply} aria-label={text.assistant} data-failed={failed || undefined}>
      {markdown && <Markdown text={markdown} />}
      <Files files={files} />
      <Buttons {...props} />
      <div className={styles.about}>
        <time dateTime={new Date(at).toISOString()}>{formatDateTime(at)}</time>
        {markdown && <CopyButton text={markdown} />}
      </div>
    </article>
  );
}

/** Once it is closed, it folds away. */
function Request(props: MessageProps): ReactNode {
  const { message, isOpen } = props;
  return (
    <details className={styles.request} open={isOpen} data-open={isOpen || undefined}>
      <summary>
        <ShieldQuestion aria-hidden />
        <strong>{isOpen ? text.request : text.closedRequest}</strong>
        {!isOpen && <Decision approval={message.approval} />}
      </summary>
      <div>
        <Markdown text={message.text} />
        {isOpen && <Buttons {...props} />}
      </div>
    </details>
  );
}

function Decision({ approval }: Pick<ChatMessage, "approval">): ReactNode {
  if (!approval?.decision) return <Badge>{text.closed}</Badge>;
  const { by, isApproved } = approval.decision;
  return isApproved ? <Badge tone="good">{text.approvedBy(by)}</Badge> : <Badge tone="bad">{text.deniedBy(by)}</Badge>;
}
