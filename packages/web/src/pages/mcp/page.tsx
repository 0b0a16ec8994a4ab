import type { OutputOf } from "@picofleet/api/calls";
import { Plug, PlugZap } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useApi } from "../../lib/api.ts";
import { roleNames } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { isAtLeast, useMe } from "../../lib/me.ts";
import { Button } from "../../ui/button.tsx";
import { Facts } from "../../ui/facts.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Badge, Empty, Loaded, Notice, Problem } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { RestartNotice } from "../settings/restart.tsx";
import { AddServer, RemoveServer } from "./changes.tsx";

type Server = OutputOf<"GET /api/mcp">["servers"][number];

const text = words({
  title: ["MCP servers", "MCP 服务器"],
  intro: [
    "More tools for the assistant, from programs in its sandbox or from servers on the web.",
    "为助手提供更多工具，可来自沙箱中的程序或网络上的服务器。",
  ],
  none: ["No server yet", "还没有服务器"],
  how: [
    "An owner adds one by pasting the JSON from the server's own instructions.",
    "所有者粘贴服务器说明中的 JSON 即可添加。",
  ],
  stdio: ["Program", "程序"],
  http: ["Host", "主机"],
  agents: ["Agents", "智能体"],
  roles: ["Roles", "角色"],
  all: ["All", "全部"],
  off: ["Switched off", "已停用"],
  test: ["Test", "测试"],
  failed: ["It gave no tools", "未能获取工具"],
  works: [
    (count: number) => `It works, and has ${count} ${count === 1 ? "tool" : "tools"}.`,
    (count) => `运行正常，共有 ${count} 个工具。`,
  ],
  tool: ["Tool", "工具"],
  about: ["About", "说明"],
});

export default function McpPage(): ReactNode {
  const listing = useApi("GET /api/mcp", {});
  const isOwner = isAtLeast(useMe(), "owner");
  return (
    <Page title={text.title} intro={text.intro} actions={isOwner && <AddServer />}>
      {isOwner && <RestartNotice />}
      <Loaded from={listing}>
        {({ servers }) =>
          servers.length === 0 ? (
            <Card>
              <Empty icon={Plug} title={text.none}>
                {text.how}
              </Empty>
            </Card>
          ) : (
            servers.map((server) => <ServerCard key={server.name} {...server} isOwner={isOwner} />)
          )
        }
      </Loaded>
    </Page>
  );
}

function ServerCard({
  name,
  transport,
  target,
  agents,
  roles,
  disabled,
  isOwner,
}: Server & { isOwner: boolean }): ReactNode {
  const test = useAction("POST /api/mcp/:name/test");
  const { tools, problem } = test.data ?? {};
  return (
    <Card
      title={name}
      actions={
        <>
          {disabled ? (
            <Badge>{text.off}</Badge>
          ) : (
            <Button icon={PlugZap} busy={test.isPending} onClick={() => test.mutate({ name })}>
              {text.test}
            </Button>
          )}
          {isOwner && <RemoveServer name={name} />}
        </>
      }
    >
      <Facts
        items={[
          [text[transport], <code key="target">{target}</code>],
          [text.agents, agents.includes("*") ? text.all : agents.join(", ")],
          [text.roles, roles.map((role) => roleNames[role]).join(", ")],
        ]}
      />
      <Problem error={test.error} />
      {problem && (
        <Notice tone="bad" title={text.failed}>
          {problem}
        </Notice>
      )}
      {tools && !problem && (
        <>
          <Notice tone="good">{text.works(tools.length)}</Notice>
          <Table
            label={name}
            rows={tools}
            keyOf={(tool) => tool.name}
            columns={[
              { heading: text.tool, cell: (tool) => <code>{tool.name}</code>, kind: "short" },
              {
                heading: text.about,
                cell: (tool) => <span className="muted">{tool.description.split(/(?<=[.。])\s/)[0]}</span>,
                kind: "prose",
              },
            ]}
          />
        </>
      )}
    </Card>
  );
}
