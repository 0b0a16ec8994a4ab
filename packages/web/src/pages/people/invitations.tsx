import type { Role } from "@picofleet/protocol";
import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useApi } from "../../lib/api.ts";
import { roleNames } from "../../lib/common-words.ts";
import { formatDateTime } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { isAtLeast, ROLES, useMe } from "../../lib/me.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input, Select } from "../../ui/field.tsx";
import { Card } from "../../ui/page.tsx";
import { Loaded, Problem } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { LinkDialog } from "../login/link-dialog.tsx";

const text = words({
  title: ["Invitations", "邀请"],
  intro: [
    "A link lets one new person in. Those who use a chat app already can send /login there.",
    "每个链接可邀请一位新成员。已在聊天应用中使用的人，发送 /login 即可登录。",
  ],
  invite: ["Invite somebody", "邀请成员"],
  create: ["Make the link", "生成链接"],
  name: ["Name", "姓名"],
  role: ["Role", "角色"],
  by: ["Invited by", "邀请人"],
  expires: ["Expires", "到期时间"],
  days: [(count: number) => (count === 1 ? "In a day" : `In ${count} days`), (count: number) => `${count} 天后`],
  withdraw: ["Withdraw", "撤回"],
  made: [(name: string) => `Invitation for ${name}`, (name: string) => `给 ${name} 的邀请`],
  send: [
    (until: string) =>
      `Send it privately: whoever opens it first joins. It works until ${until}, and is not shown again.`,
    (until: string) => `请私下发送：最先打开的人即可加入。有效期至 ${until}，之后将不再显示。`,
  ],
});

export function Invitations(): ReactNode {
  const me = useMe();
  const invitations = useApi("GET /api/invitations", {});
  const withdraw = useAction("DELETE /api/invitations/:id");
  const [isInviting, setInviting] = useState(false);
  const invite = (
    <Button icon={UserPlus} onClick={() => setInviting(true)}>
      {text.invite}
    </Button>
  );
  return (
    <Card title={text.title} intro={text.intro} actions={invite}>
      <Problem error={withdraw.error} />
      <Loaded from={invitations}>
        {({ items }) => (
          <Table
            label={text.title}
            rows={items}
            keyOf={({ id }) => id}
            columns={[
              { heading: text.name, cell: ({ name }) => name },
              { heading: text.role, kind: "short", cell: ({ role }) => roleNames[role] },
              { heading: text.by, cell: ({ by }) => by },
              { heading: text.expires, kind: "short", cell: ({ expiresAt }) => <Time at={expiresAt} /> },
            ]}
            actions={({ id, role }) =>
              isAtLeast(me, role) && (
                <Button
                  busy={withdraw.isPending && withdraw.variables.id === id}
                  onClick={() => withdraw.mutate({ id })}
                >
                  {text.withdraw}
                </Button>
              )
            }
          />
        )}
      </Loaded>
      {isInviting && <Invite onClose={() => setInviting(false)} />}
    </Card>
  );
}

function Invite({ onClose }: { onClose(): void }): ReactNode {
  const me = useMe();
  const invite = useAction("POST /api/invitations");
  if (invite.isSuccess)
    return (
      <LinkDialog title={text.made(invite.variables.name)} url={invite.data.url} onClose={onClose}>
        {text.send(formatDateTime(invite.data.expiresAt))}
      </LinkDialog>
    );
  return (
    <FormDialog
      title={text.invite}
      verb={text.create}
      action={invite}
      onClose={onClose}
      onSubmit={(field) =>
        invite.mutate({ name: field("name"), role: field("role") as Role, days: Number(field("days")) })
      }
    >
      <Input label={text.name} name="name" maxLength={100} autoComplete="off" required />
      <Select label={text.role} name="role" defaultValue="member">
        {ROLES.filter((role) => isAtLeast(me, role)).map((role) => (
          <option key={role} value={role}>
            {roleNames[role]}
          </option>
        ))}
      </Select>
      <Select label={text.expires} name="days" defaultValue={7}>
        {[1, 7, 30].map((days) => (
          <option key={days} value={days}>
            {text.days(days)}
          </option>
        ))}
      </Select>
    </FormDialog>
  );
}
