import type { Session } from "@picofleet/api";
import { MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import { usePages } from "../../lib/api.ts";
import { formatCount } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { isAtLeast, useMe } from "../../lib/me.ts";
import { buttonClass } from "../../ui/button.tsx";
import { Choice } from "../../ui/choice.tsx";
import { Input } from "../../ui/field.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Badge, Empty, Loaded } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import styles from "./conversations.module.css";
import { channelOf, facts, titleOf } from "./names.ts";
import { Results } from "./results.tsx";

const text = words({
  ownIntro: ["Your direct chats with the assistant, on every channel.", "你在各个渠道与助手的私聊。"],
  allIntro: [
    "Who talks to the assistant, and where. Only an owner can read what others say, and that is audited.",
    "谁在哪里与助手对话。只有所有者能查看他人的对话内容，且会记入审计日志。",
  ],
  whose: ["Whose conversations", "对话范围"],
  me: ["Mine", "我的"],
  everybody: ["Everybody's", "所有人的"],
  search: ["Search your conversations", "搜索你的对话"],
  conversation: ["Conversation", "对话"],
  none: ["No conversations yet", "还没有对话"],
  how: [
    "Write to the assistant here or in a chat app, and it appears.",
    "在这里或聊天应用中给助手发消息后，对话就会出现。",
  ],
  start: ["Start a chat", "开始聊天"],
});

export function ConversationList(): ReactNode {
  const isAdmin = isAtLeast(useMe(), "admin");
  // In the address, so that going back from a conversation finds the list as it was.
  const [params, setParams] = useSearchParams();
  const of = isAdmin && params.get("of") === "everybody" ? "everybody" : "me";
  const query = params.get("query") ?? "";
  return (
    <Page
      title={facts.title}
      intro={of === "me" ? text.ownIntro : text.allIntro}
      actions={
        isAdmin && (
          <Choice
            label={text.whose}
            options={{ me: text.me, everybody: text.everybody }}
            value={of}
            onChange={(chosen) => setParams({ of: chosen }, { replace: true })}
          />
        )
      }
    >
      <Card>
        {of === "me" && (
          <Input
            bare
            type="search"
            label={text.search}
            placeholder={text.search}
            maxLength={500}
            defaultValue={query}
            onChange={({ target }) => setParams({ query: target.value }, { replace: true })}
          />
        )}
        {of === "me" && query.trim() ? <Results query={query.trim()} /> : <Sessions key={of} of={of} />}
      </Card>
    </Page>
  );
}

function Sessions({ of }: { of: "me" | "everybody" }): ReactNode {
  const sessions = usePages("GET /api/sessions", { of });
  const channel: Column<Session> = { heading: facts.channel, kind: "short", cell: channelOf };
  const columns: Column<Session>[] = [
    {
      heading: text.conversation,
      kind: "prose",
      cell: (session) => (
        <>
          <Link href={`/conversations/${session.id}`} className={styles.title}>
            {titleOf(session)}
          </Link>{" "}
          {session.busy && <Badge tone="accent">{facts.busy}</Badge>}
          {of === "me" && <p className={styles.lastSaid}>{session.lastSaid}</p>}
        </>
      ),
    },
    ...(of === "me" ? [] : [channel]),
    { heading: facts.agent, kind: "short", cell: ({ agent }) => agent },
    { heading: facts.entries, kind: "number", cell: ({ entries }) => formatCount(entries) },
    { heading: facts.active, kind: "short", cell: ({ activeAt }) => activeAt && <Time at={activeAt} /> },
  ];
  const start = (
    <Link href="/chat" className={buttonClass("primary")}>
      {text.start}
    </Link>
  );
  const empty = (
    <Empty icon={MessagesSquare} title={text.none} action={start}>
      {text.how}
    </Empty>
  );
  return (
    <Loaded from={sessions}>
      {(rows) => <Table label={facts.title} rows={rows} keyOf={({ id }) => id} columns={columns} empty={empty} />}
    </Loaded>
  );
}
