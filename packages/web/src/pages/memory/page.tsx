import { Brain, Download, Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useDeferredValue, useState } from "react";
import { urlOf, useApi, usePages } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { isAtLeast, useMe } from "../../lib/me.ts";
import { useAgentPicker } from "../../ui/agent-picker.tsx";
import { Button, buttonClass, IconButton } from "../../ui/button.tsx";
import { Choice } from "../../ui/choice.tsx";
import { Input } from "../../ui/field.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Badge, Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { AddMemory, EditMemory, ForgetMemory, type Memory } from "./dialogs.tsx";

const text = words({
  title: ["Memory", "记忆"],
  whose: ["Whose memory", "记忆范围"],
  own: ["Mine", "我的"],
  team: ["The team's", "团队的"],
  export: ["Export", "导出"],
  kind: ["Kind", "类型"],
  saved: ["Saved", "保存时间"],
  forget: ["Forget", "忘记"],
  none: ["Nothing is saved yet", "还没有保存任何记忆"],
  how: ["Say “remember that…” in a chat, and it appears here.", "在对话中说“记住……”，它就会出现在这里。"],
  noMatch: ["No memory has those words", "没有包含这些词的记忆"],
  tryOther: ["Try fewer or other words.", "请减少或更换关键词。"],
});

const intros = words({
  own: [
    "What the assistant remembers about you. It is used only in your direct chats.",
    "助手记住的关于你的内容，仅用于你的私聊。",
  ],
  team: [
    "What the assistant knows in everybody's chats. Admins change it.",
    "助手在所有人的对话中都知道的内容，由管理员维护。",
  ],
});

const kinds = words({
  user: ["Profile", "简介"],
  fact: ["Fact", "事实"],
  learned: ["Learned", "自动记下"],
  note: ["Note", "笔记"],
});

export default function MemoryPage(): ReactNode {
  const [agent, picker] = useAgentPicker(useApi("GET /api/me/agents", {}).data?.agents);
  const [shelf, setShelf] = useState<"own" | "team">("own");
  const [typed, setTyped] = useState("");
  const query = useDeferredValue(typed.trim());
  const which = { shelf, agent };
  const memories = usePages("GET /api/memory", { ...which, query });
  const [dialog, setDialog] = useState<ReactNode>();
  const props = { which, onClose: () => setDialog(undefined) };
  const mayWrite = isAtLeast(useMe(), "admin") || shelf === "own";

  const actions = (memory: Memory): ReactNode => (
    <>
      <IconButton
        icon={Pencil}
        label={common.edit}
        onClick={() => setDialog(<EditMemory {...props} memory={memory} />)}
      />
      <IconButton
        icon={Trash2}
        label={text.forget}
        onClick={() => setDialog(<ForgetMemory {...props} memory={memory} />)}
      />
    </>
  );

  return (
    <Page
      title={text.title}
      intro={intros[shelf]}
      actions={
        <>
          {shelf === "own" && picker}
          <a className={buttonClass()} href={urlOf("GET /api/memory/export", which)} download>
            <Download aria-hidden />
            {text.export}
          </a>
          {mayWrite && (
            <Button kind="primary" icon={Plus} onClick={() => setDialog(<AddMemory {...props} />)}>
              {common.add}
            </Button>
          )}
        </>
      }
    >
      <Choice label={text.whose} options={{ own: text.own, team: text.team }} value={shelf} onChange={setShelf} />
      <Card>
        <Input
          bare
          type="search"
          label={common.search}
          placeholder={common.search}
          maxLength={2000}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Loaded from={memories}>
          {(rows) => (
            <Table
              label={text.title}
              rows={rows}
              keyOf={({ id }) => id}
              empty={
                <Empty icon={Brain} title={query ? text.noMatch : text.none}>
                  {query ? text.tryOther : text.how}
                </Empty>
              }
              columns={[
                { heading: text.title, cell: (memory) => <p className="lines">{memory.text}</p> },
                {
                  heading: text.kind,
                  cell: ({ kind, day }) => (
                    <Badge tone={kind === "user" ? "accent" : "neutral"}>
                      {kinds[kind]} {day}
                    </Badge>
                  ),
                  kind: "short",
                },
                { heading: text.saved, cell: ({ savedAt }) => <Time at={savedAt} />, kind: "short" },
              ]}
              actions={mayWrite ? actions : undefined}
            />
          )}
        </Loaded>
      </Card>
      {dialog}
    </Page>
  );
}
