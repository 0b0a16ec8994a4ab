import type { OutputOf } from "@picofleet/api/calls";
import { Eye, Plus, Puzzle, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useApi } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { useAgentPicker } from "../../ui/agent-picker.tsx";
import { Button, IconButton } from "../../ui/button.tsx";
import { Dialog, FormDialog } from "../../ui/dialog.tsx";
import { Facts } from "../../ui/facts.tsx";
import { Input } from "../../ui/field.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Badge, Empty, Loaded, type Tone } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Contents } from "./contents.tsx";
import { InstallSkill } from "./install.tsx";

type Skill = OutputOf<"GET /api/agents/:agent/skills">["skills"][number];

const text = words({
  title: ["Skills", "技能"],
  intro: ["Instructions that the assistant loads when a task calls for them.", "助手在任务需要时才加载的指令。"],
  install: ["Install a skill", "安装技能"],
  skill: ["Skill", "技能"],
  from: ["From", "来源"],
  state: ["State", "状态"],
  about: ["About", "说明"],
  noMatch: ["No skill matches", "没有匹配的技能"],
  tryOther: ["Try other words, or install one.", "请换个关键词，或安装新技能。"],
  view: [(name: string) => `View ${name}`, (name) => `查看 ${name}`],
  remove: [(name: string) => `Remove ${name}`, (name) => `移除 ${name}`],
  removeVerb: ["Remove", "移除"],
  removal: [
    "No chat can load it afterwards. You can install it again.",
    "移除后所有对话都无法再加载它。你可以重新安装。",
  ],
});

const tiers = words({
  workspace: ["Workspace", "工作区"],
  home: ["Home folder", "主目录"],
  installed: ["Installed", "已安装"],
  "built-in": ["Built in", "内置"],
});

const states = words({
  ready: ["Ready", "可用"],
  needs: ["Has needs", "有依赖"],
  filtered: ["Left out", "未启用"],
  hidden: ["Replaced", "已被替代"],
  broken: ["Cannot load", "无法加载"],
});

const TONES: Record<Skill["state"], Tone> = {
  ready: "good",
  needs: "warn",
  filtered: "neutral",
  hidden: "neutral",
  broken: "bad",
};

export default function SkillsPage(): ReactNode {
  const [agent, picker] = useAgentPicker(useApi("GET /api/agents", {}).data?.agents.map(({ name }) => name));
  const listing = useApi("GET /api/agents/:agent/skills", { agent });
  const [filter, setFilter] = useState("");
  const [dialog, setDialog] = useState<ReactNode>();
  const onClose = (): void => setDialog(undefined);
  const matches = ({ name, description }: Skill): boolean =>
    `${name} ${description}`.toLowerCase().includes(filter.trim().toLowerCase());
  return (
    <Page
      title={text.title}
      intro={text.intro}
      actions={
        <>
          {picker}
          <Button kind="primary" icon={Plus} onClick={() => setDialog(<InstallSkill onClose={onClose} />)}>
            {text.install}
          </Button>
        </>
      }
    >
      <Card>
        <Input
          bare
          type="search"
          label={common.search}
          placeholder={common.search}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        <Loaded from={listing}>
          {({ skills }) => (
            <Table
              label={text.title}
              rows={skills.filter(matches)}
              keyOf={({ tier, folder }) => `${tier}/${folder}`}
              empty={
                <Empty icon={Puzzle} title={text.noMatch}>
                  {text.tryOther}
                </Empty>
              }
              columns={[
                {
                  heading: text.skill,
                  cell: ({ name, description, reason }) => (
                    <>
                      <strong>{name}</strong>
                      <p className="muted">{[description, reason].filter(Boolean).join(" ")}</p>
                    </>
                  ),
                },
                { heading: text.from, cell: ({ tier }) => tiers[tier], kind: "short" },
                {
                  heading: text.state,
                  cell: ({ state }) => <Badge tone={TONES[state]}>{states[state]}</Badge>,
                  kind: "short",
                },
              ]}
              actions={(skill) => (
                <>
                  {skill.tier === "installed" && (
                    <IconButton
                      icon={Trash2}
                      label={text.remove(skill.name)}
                      onClick={() => setDialog(<RemoveSkill name={skill.name} onClose={onClose} />)}
                    />
                  )}
                  <IconButton
                    icon={Eye}
                    label={text.view(skill.name)}
                    onClick={() => setDialog(<ViewSkill agent={agent} skill={skill} onClose={onClose} />)}
                  />
                </>
              )}
            />
          )}
        </Loaded>
      </Card>
      {dialog}
    </Page>
  );
}

function ViewSkill({ agent, skill, onClose }: { agent: string; skill: Skill; onClose(): void }): ReactNode {
  const contents = useApi("GET /api/agents/:agent/skills/:tier/:folder", {
    agent,
    tier: skill.tier,
    folder: skill.folder,
  });
  return (
    <Dialog wide title={skill.name} onClose={onClose}>
      <Facts
        items={[
          [text.about, skill.description],
          [text.from, skill.source ?? tiers[skill.tier]],
          [text.state, skill.reason ?? states[skill.state]],
        ]}
      />
      <Loaded from={contents}>{(loaded) => <Contents {...loaded} />}</Loaded>
    </Dialog>
  );
}

function RemoveSkill({ name, onClose }: { name: string; onClose(): void }): ReactNode {
  const remove = useAction("DELETE /api/skills/:name", onClose);
  return (
    <FormDialog
      danger
      title={text.remove(name)}
      verb={text.removeVerb}
      action={remove}
      onClose={onClose}
      onSubmit={() => remove.mutate({ name })}
    >
      <p>{text.removal}</p>
    </FormDialog>
  );
}
