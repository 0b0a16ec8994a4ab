import type { ChatView } from "@picofleet/api";
import { MessagesSquare, Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Link, useLocation } from "wouter";
import { common } from "../../lib/common-words.ts";
import { IconButton, Spinner } from "../../ui/button.tsx";
import { Dialog, FormDialog } from "../../ui/dialog.tsx";
import { Input } from "../../ui/field.tsx";
import { useTitle } from "../../ui/page.tsx";
import styles from "./chat.module.css";
import type { ChatStore } from "./chat-store.ts";
import { useStored } from "./stored.ts";
import { useCommand } from "./use-command.ts";
import { text } from "./words.ts";

type Topic = ChatView["topics"][number];
type Change = "create" | "rename" | "delete";

const MAX_NAME_LENGTH = 64;
const NONE_SEEN: Record<string, number> = {};

function nameOf(topic: Topic | undefined): string {
  return !topic || topic.name === "main" ? text.firstTopic : topic.name;
}

/** The list beside the chat, and the bar above it. On a narrow screen the list is in a dialog. */
export function Topics({ store, view }: { store: ChatStore; view: ChatView }): ReactNode {
  const [dialog, setDialog] = useState<Change | "list">();
  const close = (): void => setDialog(undefined);
  const current = view.topics.find(({ id }) => id === view.topic);
  useTitle(current && view.topics.length > 1 ? nameOf(current) : text.chat);

  const { value: seen, update } = useStored("seen", NONE_SEEN);
  useEffect(() => {
    const latest = ({ id, newest }: Topic, before: number | undefined): number =>
      id === view.topic ? newest : (before ?? newest);
    update((all) => Object.fromEntries(view.topics.map((topic) => [topic.id, latest(topic, all[topic.id])])));
  }, [view.topics, view.topic, update]);

  const list = (
    <div className={styles.topics}>
      {!current && (
        <Link href="/chat" aria-current="page" onClick={close}>
          {text.firstTopic}
        </Link>
      )}
      {view.topics.map((topic) => (
        <Link key={topic.id} href={`/chat/${topic.id}`} aria-current={topic === current && "page"} onClick={close}>
          <span>{nameOf(topic)}</span>
          {topic !== current && topic.busy && <Spinner />}
          {topic !== current && topic.newest > (seen[topic.id] ?? Infinity) && (
            <i role="img" aria-label={text.unread} />
          )}
        </Link>
      ))}
    </div>
  );
  const create = <IconButton icon={Plus} label={text.newTopic} onClick={() => setDialog("create")} />;
  return (
    <>
      <nav className={styles.rail} aria-label={text.topics}>
        <div>
          <strong>{text.topics}</strong>
          {create}
        </div>
        {list}
      </nav>
      <div className={styles.bar}>
        <h1>{nameOf(current)}</h1>
        {current && <IconButton icon={Pencil} label={text.rename} onClick={() => setDialog("rename")} />}
        {current && current !== view.topics[0] && (
          <IconButton icon={Trash2} label={text.deleteTopic} onClick={() => setDialog("delete")} />
        )}
        <div className={styles.narrow}>
          <IconButton icon={MessagesSquare} label={text.topics} onClick={() => setDialog("list")} />
          {create}
        </div>
      </div>
      {dialog === "list" ? (
        <Dialog title={text.topics} onClose={close}>
          {list}
        </Dialog>
      ) : (
        dialog && <ChangeDialog change={dialog} store={store} topics={view.topics} topic={current} onClose={close} />
      )}
    </>
  );
}

interface ChangeProps {
  change: Change;
  store: ChatStore;
  topics: Topic[];
  topic: Topic | undefined;
  onClose(): void;
}

function ChangeDialog({ change, store, topics, topic, onClose }: ChangeProps): ReactNode {
  const [, navigate] = useLocation();
  const action = useCommand(store);
  const shared = { action, onClose };
  function run(words: string, hasWorked: (after: Topic[]) => boolean): void {
    action
      .mutateAsync({ command: "topic", text: words, hasWorked: (after) => hasWorked(after.topics) })
      .then((current) => {
        navigate(`/chat/${current}`);
        onClose();
      })
      // The dialog shows it.
      .catch(() => undefined);
  }
  const isUnchanged = (after: Topic[]): boolean =>
    after.some(({ id, name }) => id === topic?.id && name === topic.name);

  if (change === "delete") {
    const erase = (): void => run(`confirm ${topic?.code}`, (after) => !isUnchanged(after));
    return (
      <FormDialog {...shared} title={text.deleteTopic} verb={common.delete} danger onSubmit={erase}>
        <p>{text.deleteWarning(nameOf(topic))}</p>
      </FormDialog>
    );
  }
  const field = { name: "name", label: common.name, maxLength: MAX_NAME_LENGTH, autoComplete: "off" };
  if (change === "create") {
    const create = (name: string): void => run(`new ${name}`, (after) => after.length > Math.max(topics.length, 1));
    return (
      <FormDialog {...shared} title={text.newTopic} verb={text.create} onSubmit={(read) => create(read("name"))}>
        <Input {...field} hint={text.newTopicHint} />
      </FormDialog>
    );
  }
  const rename = (name: string): void =>
    name === topic?.name ? onClose() : run(`rename ${topic?.name} -> ${name}`, (after) => !isUnchanged(after));
  return (
    <FormDialog {...shared} title={text.rename} verb={common.save} onSubmit={(read) => rename(read("name").trim())}>
      <Input {...field} defaultValue={nameOf(topic)} required />
    </FormDialog>
  );
}
