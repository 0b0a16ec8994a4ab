import type { OutputOf } from "@picofleet/api/calls";
import type { Role } from "@picofleet/protocol";
import type { ReactNode } from "react";
import { useApi } from "../../lib/api.ts";
import { roleNames } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { ROLES } from "../../lib/me.ts";
import { PAGES } from "../../shell/pages.ts";
import { Facts } from "../../ui/facts.tsx";
import { Card } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import styles from "./people.module.css";
import { formatLimit, LIMIT_KINDS, limitNames, shared } from "./words.ts";

type Rights = OutputOf<"GET /api/roles">["items"][number];

const text = words({
  allow: ["Tools", "可用工具"],
  ask: ["With approval", "需要批准"],
  deny: ["Never", "禁止使用"],
  models: ["Models", "模型"],
  budget: ["Budget", "预算"],
  pages: ["Pages", "页面"],
  approves: ["Approvals", "审批"],
  answers: ["Answers others' requests", "可审批他人的请求"],
  all: ["All", "全部"],
  allOthers: ["All that are not named below", "除下列之外的全部"],
  allBut: [(names: string) => `All but ${names}`, (names: string) => `除 ${names} 之外的全部`],
  none: ["None", "无"],
  comma: [", ", "、"],
  where: [
    "The config sets these: permissions.rules for tools, permissions.models for models, and budgets.roles.",
    "以上由配置决定：工具见 permissions.rules，模型见 permissions.models，预算见 budgets.roles。",
  ],
});

const summaries = words({
  owner: [
    "Runs the deployment, and can read conversations, which is audited.",
    "管理整个部署，可查看他人对话（会记入审计日志）。",
  ],
  admin: ["Manages people and sees what happens, but nobody's words.", "管理成员并查看运行情况，但看不到他人的内容。"],
  member: ["Uses the assistant, with their own memory, files and jobs.", "使用助手，拥有自己的记忆、文件和定时任务。"],
  guest: [
    "Chats, by default with the tools that stay in their own folder.",
    "可以聊天，默认只能使用限于自己文件夹的工具。",
  ],
});

function pagesOf(role: Role): string {
  const { open = [], closed = [] } = Object.groupBy(PAGES, ({ access }) =>
    ROLES.indexOf(role) <= ROLES.indexOf(access) ? "open" : "closed",
  );
  const titles = (pages: typeof PAGES): string => pages.map(({ title }) => title).join(text.comma);
  if (closed.length === 0) return text.all;
  return closed.length < 4 ? text.allBut(titles(closed)) : titles(open);
}

function RoleCard({ role, tools, models, budget, approves }: Rights): ReactNode {
  const names = (list: string[]): ReactNode => list.length > 0 && <code>{list.join(", ")}</code>;
  const others = tools.ask.length + tools.deny.length;
  const limits = LIMIT_KINDS.filter((kind) => budget[kind] !== undefined).map((kind) => (
    <div key={kind}>
      <span className="muted">{limitNames[kind]}:</span> {formatLimit(kind, budget[kind])}
    </div>
  ));
  return (
    <Card title={roleNames[role]} intro={summaries[role]}>
      <Facts
        items={[
          [
            text.allow,
            others === 0 ? text.all : tools.allow.length > others ? text.allOthers : names(tools.allow) || text.none,
          ],
          [text.ask, names(tools.ask)],
          [text.deny, names(tools.deny)],
          [text.models, models ? names(models) : text.all],
          [text.budget, limits.length > 0 ? limits : shared.unlimited],
          [text.approves, approves && text.answers],
          [text.pages, pagesOf(role)],
        ]}
      />
    </Card>
  );
}

export function Roles(): ReactNode {
  return (
    <Loaded from={useApi("GET /api/roles", {})}>
      {({ items }) => (
        <>
          <div className={styles.roles}>
            {items.map((rights) => (
              <RoleCard key={rights.role} {...rights} />
            ))}
          </div>
          <p className="muted">{text.where}</p>
        </>
      )}
    </Loaded>
  );
}
