import type { OutputOf } from "@picofleet/api/calls";
import type { ReactNode } from "react";
import { useApi } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { useAgentPicker } from "../../ui/agent-picker.tsx";
import { Facts } from "../../ui/facts.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Badge, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { PromptFiles } from "./prompt-files.tsx";

type Agent = OutputOf<"GET /api/agents">["agents"][number];

const text = words({
  title: ["Agents", "智能体"],
  intro: ["Who the assistant is, and what it has to work with.", "助手的身份，以及它可以使用的资源。"],
  setUp: ["Set-up", "配置"],
  where: ["An owner changes these under Settings.", "所有者可在“设置”中修改。"],
  model: ["Model", "模型"],
  fallbacks: ["Fallbacks", "备用模型"],
  tools: ["Tools", "工具"],
  skills: ["Skills", "技能"],
  answers: ["Answers", "负责的对话"],
  folder: ["Folder", "目录"],
  all: ["All", "全部"],
  none: ["None", "无"],
  theRest: ["Every chat that no rule gives to another agent", "未被规则分配给其他智能体的所有对话"],
  noChat: ["No chat. Add a rule under agents.routing.", "暂无。请在 agents.routing 中添加规则。"],
  experts: ["Experts", "专家"],
  about: ["About", "说明"],
  broken: ["Cannot load", "无法加载"],
  noExperts: [
    "None yet. Each Markdown file in this agent's experts folder is a preset that people choose with /expert.",
    "暂无。此智能体 experts 目录中的每个 Markdown 文件都是一个预设，可用 /expert 选择。",
  ],
});

export default function AgentsPage(): ReactNode {
  const agents = useApi("GET /api/agents", {});
  const [name, picker] = useAgentPicker(agents.data?.agents.map((agent) => agent.name));
  return (
    <Page title={text.title} intro={text.intro} actions={picker}>
      <PromptFiles key={name} agent={name} />
      <Loaded from={agents}>
        {(all) =>
          all.agents
            .filter((agent) => agent.name === name)
            .map((agent) => (
              <div key={name} className="grid">
                <SetUp agent={agent} />
                <Experts agent={agent} />
              </div>
            ))
        }
      </Loaded>
    </Page>
  );
}

function patterns(names: string[]): string {
  return names.includes("*") ? text.all : names.join(", ") || text.none;
}

function SetUp({ agent }: { agent: Agent }): ReactNode {
  const rules = agent.rules.map((rule) =>
    Object.entries(rule)
      .map(([key, values]) => `${key} ${values?.join(", ")}`)
      .join(" · "),
  );
  const answers = [...rules, ...(agent.name === "main" ? [text.theRest] : [])];
  return (
    <Card title={text.setUp} intro={text.where}>
      <Facts
        items={[
          [text.model, agent.model],
          [text.fallbacks, agent.fallbacks.join(", ") || text.none],
          [text.tools, patterns(agent.tools)],
          [text.skills, patterns(agent.skills)],
          [text.answers, answers.join("; ") || text.noChat],
          [text.folder, <code key="folder">{agent.workspace}</code>],
        ]}
      />
    </Card>
  );
}

function Experts({ agent }: { agent: Agent }): ReactNode {
  return (
    <Card title={text.experts}>
      <Table
        label={text.experts}
        rows={agent.experts}
        keyOf={({ file }) => file}
        empty={<p className="muted">{text.noExperts}</p>}
        columns={[
          { heading: common.name, cell: ({ name }) => <strong>{name}</strong>, kind: "short" },
          {
            heading: text.about,
            cell: ({ description, problem }) =>
              problem ? (
                <>
                  <Badge tone="bad">{text.broken}</Badge> {problem}
                </>
              ) : (
                description
              ),
          },
        ]}
      />
    </Card>
  );
}
