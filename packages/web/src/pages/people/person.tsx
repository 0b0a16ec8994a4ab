import type { Role } from "@picofleet/protocol";
import { ArrowLeft, ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useAction, useApi } from "../../lib/api.ts";
import { common, roleNames } from "../../lib/common-words.ts";
import { formatDateTime } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { isAtLeast, useMe } from "../../lib/me.ts";
import { Button, buttonClass } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Facts } from "../../ui/facts.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Loaded, Notice, Problem } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";
import { Budget, type Person } from "./budget.tsx";
import { Identities } from "./identities.tsx";
import { RoleSelect } from "./role-select.tsx";
import { shared } from "./words.ts";

const text = words({
  person: ["Person", "成员"],
  back: ["All people", "所有成员"],
  log: ["Audit log", "审计日志"],
  access: ["Access", "访问权限"],
  joined: ["Joined", "加入时间"],
  active: ["Last active", "最近活跃"],
  changeRole: ["Change role", "更改角色"],
  roleHint: ["It holds from their next message on.", "从对方的下一条消息起生效。"],
  remove: ["Remove access", "移除访问权限"],
  removing: [(name: string) => `Remove the access of ${name}?`, (name: string) => `移除 ${name} 的访问权限？`],
  effects: [
    "They are logged out at once, their tokens end, their turns stop and their jobs pause, even if allow_from lists them. Their memory, files and history are kept.",
    "对方会立即退出登录，令牌失效，进行中的回合停止，定时任务暂停，即使仍在 allow_from 名单中也一样。其记忆、文件和历史记录会保留。",
  ],
  removed: ["Their access has been removed. Their data is kept.", "其访问权限已被移除，数据仍然保留。"],
  restore: ["Restore", "恢复"],
  lapsed: [
    "None of their accounts is let in any more. When they write again, they get a pairing code.",
    "其所有账号都已不再准入。再次发消息时，对方会收到配对码。",
  ],
});

export function PersonPage({ id }: { id: string }): ReactNode {
  const person = useApi("GET /api/people/:id", { id });
  const links = (
    <>
      <Link className={buttonClass("quiet")} href="/admin/people">
        <ArrowLeft aria-hidden />
        {text.back}
      </Link>
      <Link className={buttonClass()} href={`/admin/audit?person=${id}`}>
        <ScrollText aria-hidden />
        {text.log}
      </Link>
    </>
  );
  return (
    <Page title={person.data?.name.trim() || text.person} actions={links}>
      <Loaded from={person}>{(data) => <Details person={data} />}</Loaded>
    </Page>
  );
}

function Details({ person }: { person: Person }): ReactNode {
  const me = useMe();
  const { id, role, access, createdAt, activeAt, identities } = person;
  const [asked, setAsked] = useState<"role" | "remove">();
  const restore = useAction("POST /api/people/:id/restore");
  const mayChange = isAtLeast(me, role);
  const actions = mayChange && !identities.some(({ admission }) => admission === "operator") && (
    <>
      <Button onClick={() => setAsked("role")}>{text.changeRole}</Button>
      {access !== "removed" && <Button onClick={() => setAsked("remove")}>{text.remove}</Button>}
    </>
  );
  const undo = mayChange && (
    <Button busy={restore.isPending} onClick={() => restore.mutate({ id })}>
      {text.restore}
    </Button>
  );
  return (
    <>
      <Problem error={restore.error} />
      {access !== "active" && (
        <Notice tone="warn" action={access === "removed" && undo}>
          {text[access]}
        </Notice>
      )}
      <Card title={text.access} actions={actions}>
        <Facts
          items={[
            [shared.role, roleNames[role]],
            [text.joined, formatDateTime(createdAt)],
            [text.active, activeAt && <Time key="at" at={activeAt} />],
          ]}
        />
      </Card>
      <Identities person={person} isEditable={mayChange} />
      <Budget person={person} isEditable={mayChange && (id !== me.id || me.role === "owner")} />
      {asked === "role" && <ChangeRole person={person} onClose={() => setAsked(undefined)} />}
      {asked === "remove" && <Remove person={person} onClose={() => setAsked(undefined)} />}
    </>
  );
}

function ChangeRole({ person: { id, role }, onClose }: { person: Person; onClose(): void }): ReactNode {
  const change = useAction("PUT /api/people/:id/role", onClose);
  return (
    <FormDialog
      title={text.changeRole}
      verb={common.save}
      action={change}
      onClose={onClose}
      onSubmit={(field) => change.mutate({ id, role: field("role") as Role })}
    >
      <RoleSelect initial={role} hint={text.roleHint} />
    </FormDialog>
  );
}

function Remove({ person: { id, name }, onClose }: { person: Person; onClose(): void }): ReactNode {
  const remove = useAction("POST /api/people/:id/remove", onClose);
  return (
    <FormDialog
      danger
      title={text.removing(name)}
      verb={text.remove}
      action={remove}
      onClose={onClose}
      onSubmit={() => remove.mutate({ id })}
    >
      <p>{text.effects}</p>
    </FormDialog>
  );
}
