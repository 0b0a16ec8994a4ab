import { ScrollText, X } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import { useApi, usePages } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { Select } from "../../ui/field.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import styles from "../people/people.module.css";
import { Entries } from "./entries.tsx";

const text = words({
  title: ["Audit log", "审计日志"],
  intro: [
    "Who changed, read or approved what. It holds nothing from a conversation. Choose a name to see only that person.",
    "记录谁修改、查看或批准了什么，不含任何对话内容。点击姓名可只看此人的记录。",
  ],
  kind: ["Kind of entry", "记录类型"],
  only: [(name: string) => `Only ${name}`, (name: string) => `仅 ${name}`],
  everybody: ["Show everybody again", "显示所有人"],
  none: ["No such entries", "没有相关记录"],
  noneCure: [
    "Logins, approvals, readings and changes to people or settings appear here as they happen.",
    "登录、审批、查看他人内容，以及对成员或设置的修改，都会记录在这里。",
  ],
});

const kinds = words({
  "": ["Everything", "全部记录"],
  "*.read,*.export": ["Reading others' words", "查看他人内容"],
  "person.*,pairing.*,identity.*,invitation.*": ["People", "成员"],
  "approval.*": ["Approvals", "审批"],
  "login.*,token.*,oidc.*,console.*": ["Logins and tokens", "登录与令牌"],
  "config.*,gateway.*,channel.*,prompt.*,skill.*,team-memory.*": ["Settings, agents and skills", "设置、智能体与技能"],
  "reply.*": ["Dead letters", "未送达"],
});

export default function AuditPage(): ReactNode {
  const [params, setParams] = useSearchParams();
  const [person, actions] = [params.get("person") || undefined, params.get("actions") || undefined];
  const entries = usePages("GET /api/audit", { person, actions });
  const chosen = useApi("GET /api/people/:id", { id: person ?? "" }, { enabled: person !== undefined });
  const named = entries.data?.find(({ actor }) => actor?.id === person)?.actor?.name;

  function filtered(name: string, value: string): URLSearchParams {
    const next = new URLSearchParams(params);
    if (value) next.set(name, value);
    else next.delete(name);
    return next;
  }

  return (
    <Page title={text.title} intro={text.intro}>
      <Card>
        <div className="row">
          <Select
            bare
            label={text.kind}
            value={actions ?? ""}
            onChange={({ target }) => setParams(filtered("actions", target.value))}
          >
            {Object.entries(kinds).map(([patterns, name]) => (
              <option key={patterns} value={patterns}>
                {name}
              </option>
            ))}
          </Select>
          {person && (
            <Button icon={X} title={text.everybody} onClick={() => setParams(filtered("person", ""))}>
              {text.only(chosen.data?.name ?? named ?? "…")}
            </Button>
          )}
        </div>
        <Loaded from={entries}>
          {(rows) => (
            <Entries
              label={text.title}
              entries={rows}
              who={({ id, name }) => (
                <Link className={styles.name} href={`/admin/audit?${filtered("person", id)}`}>
                  {name.trim() || id}
                </Link>
              )}
              empty={
                <Empty icon={ScrollText} title={text.none}>
                  {text.noneCure}
                </Empty>
              }
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
