import { type ReactNode, useState } from "react";
import { useAction } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Card } from "../../ui/page.tsx";
import { Badge } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import type { Person } from "./budget.tsx";
import { admissions, isChatAccount, nameOfIdentity, shared } from "./words.ts";

type Identity = Person["identities"][number];

const text = words({
  title: ["Accounts", "账号"],
  admission: ["Admission", "准入方式"],
  unlinking: [(name: string) => `Unlink ${name}?`, (name: string) => `解除 ${name} 的关联？`],
  effects: [
    "That account then sees nothing of this person's, and gets no more output of their jobs. The person keeps all data, and has to log in again. API tokens that were made after a /login there are revoked.",
    "该账号将无法再看到此人的任何内容，也不会再收到其定时任务的输出。此人保留全部数据，并需要重新登录。通过该账号 /login 登录后创建的 API 令牌会被撤销。",
  ],
});

export function Identities({
  person: { id, identities },
  isEditable,
}: {
  person: Person;
  isEditable: boolean;
}): ReactNode {
  const [chosen, setChosen] = useState<Identity>();
  const mayLeave = (identity: Identity): boolean =>
    isChatAccount(identity.account) &&
    identities.some((other) => other !== identity && other.admission !== "linked" && other.admission !== "none");
  return (
    <Card title={text.title}>
      <Table
        label={text.title}
        rows={identities}
        keyOf={(identity) => `${identity.account} ${identity.id}`}
        columns={[
          { heading: shared.account, cell: (identity) => nameOfIdentity(identity) },
          {
            heading: text.admission,
            cell: ({ admission }) => (
              <Badge tone={admission === "none" ? "warn" : "neutral"}>{admissions[admission]}</Badge>
            ),
          },
        ]}
        actions={(identity) =>
          isEditable && mayLeave(identity) && <Button onClick={() => setChosen(identity)}>{shared.unlink}</Button>
        }
      />
      {chosen && <Unlink id={id} identity={chosen} onClose={() => setChosen(undefined)} />}
    </Card>
  );
}

function Unlink({ id, identity, onClose }: { id: string; identity: Identity; onClose(): void }): ReactNode {
  const unlink = useAction("POST /api/people/:id/unlink", onClose);
  return (
    <FormDialog
      danger
      title={text.unlinking(nameOfIdentity(identity))}
      verb={shared.unlink}
      action={unlink}
      onClose={onClose}
      onSubmit={() => unlink.mutate({ id, account: identity.account })}
    >
      <p>{text.effects}</p>
    </FormDialog>
  );
}
