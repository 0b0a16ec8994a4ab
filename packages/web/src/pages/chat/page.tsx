import { type ReactNode, useEffect, useState, useSyncExternalStore } from "react";
import { useLocation, useRoute } from "wouter";
import { isLoggedOut, useApi } from "../../lib/api.ts";
import { useMe } from "../../lib/me.ts";
import { Page } from "../../ui/page.tsx";
import { Loading, Problem } from "../../ui/states.tsx";
import styles from "./chat.module.css";
import { ChatStore } from "./chat-store.ts";
import { Conversation } from "./conversation.tsx";
import { followChat } from "./events.ts";
import { forgetStored } from "./stored.ts";
import { Topics } from "./topics.tsx";
import { useOutbox } from "./use-outbox.ts";
import { text } from "./words.ts";

export default function ChatPage(): ReactNode {
  const me = useMe();
  const [, navigate] = useLocation();
  const topic = useRoute("/chat/:topic")[1]?.topic;
  const [store] = useState(() => new ChatStore());
  const { view, wanted, live, error } = useSyncExternalStore(store.subscribe, store.snapshot);
  const options = useApi("GET /api/chat/options", {});
  const outbox = useOutbox(async (message, current) => {
    await store.refresh();
    if (/^\s*\/forget/i.test(message.text) && isLoggedOut(store.snapshot().error ?? null)) forgetStored(me.id);
    if (/^\s*\/topic\b/i.test(message.text)) navigate(`/chat/${current}`);
  });

  useEffect(() => store.open(topic), [store, topic]);
  useEffect(() => followChat(store.refresh, store.showPreview), [store]);
  // Each tab keeps to the topic in its address, whichever another one writes in.
  const found = wanted === topic ? view?.topic : undefined;
  useEffect(() => {
    if (found && found !== topic) navigate(`/chat/${found}`, { replace: true });
  }, [found, topic, navigate]);

  if (!view || !options.data) {
    const problem = error ?? options.error;
    if (!problem) return <Loading />;
    return (
      <Page title={text.chat}>
        <Problem error={problem} retry={() => Promise.all([store.refresh(), options.refetch()])} />
      </Page>
    );
  }
  // The first topic has no id until it is written in.
  const draftName = view.topic && view.topic !== view.topics[0]?.id ? view.topic : "first";
  return (
    <div className={styles.chat}>
      <Topics store={store} view={view} />
      <Conversation key={draftName} {...{ store, view, live, error, draftName, outbox }} options={options.data} />
    </div>
  );
}
