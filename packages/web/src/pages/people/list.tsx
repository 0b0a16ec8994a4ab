import type { OutputOf } from "@picofleet/api/calls";
import type { Role } from "@picofleet/protocol";
import { Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { usePages } from "../../lib/api.ts";
import { roleNames } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { ROLES, useMe } from "../../lib/me.ts";
import { Input, Select } from "../../ui/field.tsx";
import { Card } from "../../ui/page.tsx";
import { Badge, Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import styles from "./people.module.css";
import { nameOfIdentity, shared } from "./words.ts";

type Person = OutputOf<"GET /api/people">["items"][number];

const text = words({
  people: ["People", "成员"],
  search: ["Search by name, username or id", "按姓名、用户名或 ID 搜索"],
  allRoles: ["All roles", "所有角色"],
  name: ["Name", "姓名"],
  accounts: ["Accounts", "账号"],
  active: ["Last active", "最近活跃"],
  never: ["Never", "从未"],
  you: ["You", "你"],
  removed: ["Removed", "已移除"],
  lapsed: ["No access", "无访问权限"],
  budget: ["Own budget", "单独预算"],
  none: ["Nobody matches", "没有匹配的成员"],
  noneCure: [
    "People appear here once they have written to the assistant or accepted an invitation.",
    "给助手发过消息或接受了邀请的人会显示在这里。",
  ],
});

function Name({ id, name, access, hasBudget }: Person): ReactNode {
  return (
    <div className="row">
      <Link className={styles.name} href={`/admin/people/${id}`}>
        {name.trim() || id}
      </Link>
      {id === useMe().id && <Badge tone="accent">{text.you}</Badge>}
      {access !== "active" && <Badge tone={access === "removed" ? "bad" : "warn"}>{text[access]}</Badge>}
      {hasBudget && <Badge>{text.budget}</Badge>}
    </div>
  );
}

export function PeopleList(): ReactNode {
  const [search, setSearch] = useState("");
  const [role, setRole] = useState<Role | "">("");
  const people = usePages("GET /api/people", { search: search.trim() || undefined, role: role || undefined });
  return (
    <Card>
      <div className={styles.filters}>
        <Input
          bare
          type="search"
          label={text.search}
          placeholder={text.search}
          maxLength={200}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <Select bare label={shared.role} value={role} onChange={({ target }) => setRole(target.value as Role | "")}>
          <option value="">{text.allRoles}</option>
          {ROLES.map((each) => (
            <option key={each} value={each}>
              {roleNames[each]}
            </option>
          ))}
        </Select>
      </div>
      <Loaded from={people}>
        {(rows) => (
          <Table
            label={text.people}
            rows={rows}
            keyOf={({ id }) => id}
            columns={[
              { heading: text.name, cell: (person) => <Name {...person} /> },
              { heading: text.accounts, cell: ({ identities }) => identities.map(nameOfIdentity).join(" · ") },
              { heading: shared.role, kind: "short", cell: (person) => roleNames[person.role] },
              {
                heading: text.active,
                kind: "short",
                cell: ({ activeAt }) =>
                  activeAt ? <Time at={activeAt} /> : <span className="muted">{text.never}</span>,
              },
            ]}
            empty={
              <Empty icon={Users} title={text.none}>
                {text.noneCure}
              </Empty>
            }
          />
        )}
      </Loaded>
    </Card>
  );
}
