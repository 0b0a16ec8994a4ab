import type { OutputOf } from "@picofleet/api/calls";
import type { Role } from "@picofleet/protocol";
import { type ReactNode, useState } from "react";
import { useAction, usePages } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Card } from "../../ui/page.tsx";
import { Badge, Loaded, Problem } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { RoleSelect } from "./role-select.tsx";
import { nameOfIdentity, shared } from "./words.ts";

type Pairing = OutputOf<"GET /api/pairings">["items"][number];

const REFRESH_MS = 5000;

const text = words({
  title: ["Waiting to be let in", "等待准入"],
  intro: [
    "These strangers have written to the assistant. Anybody can take any name, so ask them for their code.",
    "这些陌生人给助手发过消息。名字可以随意起，请向本人核对配对码。",
  ],
  name: ["Name", "姓名"],
  code: ["Code", "配对码"],
  asked: ["Asked", "申请时间"],
  known: ["Had access before", "曾有访问权限"],
  approve: ["Let in", "准入"],
  decline: ["Decline", "拒绝"],
  approving: [(name: string) => `Let ${name} in`, (name: string) => `准入 ${name}`],
  told: ["They are told at once, in their chat.", "对方会立即在聊天中收到通知。"],
});

function accountOf({ account, senderId, username }: Pairing): string {
  return nameOfIdentity({ account, id: senderId, username });
}

/** Nothing, while nobody waits. */
export function Pairings(): ReactNode {
  const pairings = usePages("GET /api/pairings", { limit: 10 }, { everyMs: REFRESH_MS });
  const decline = useAction("POST /api/pairings/:code/decline");
  const [chosen, setChosen] = useState<Pairing>();
  if (!pairings.data?.length && !pairings.error) return null;
  return (
    <Card title={text.title} intro={text.intro}>
      <Problem error={decline.error} />
      <Loaded from={pairings}>
        {(rows) => (
          <Table
            label={text.title}
            rows={rows}
            keyOf={({ code }) => code}
            columns={[
              {
                heading: text.name,
                cell: ({ name, personId }) => (
                  <div className="row">
                    {name}
                    {personId && <Badge tone="warn">{text.known}</Badge>}
                  </div>
                ),
              },
              { heading: shared.account, cell: accountOf },
              { heading: text.code, kind: "short", cell: ({ code }) => <code>{code}</code> },
              { heading: text.asked, kind: "short", cell: ({ askedAt }) => <Time at={askedAt} /> },
            ]}
            actions={(pairing) => (
              <>
                <Button
                  kind="quiet"
                  busy={decline.isPending && decline.variables.code === pairing.code}
                  onClick={() => decline.mutate({ code: pairing.code })}
                >
                  {text.decline}
                </Button>
                <Button onClick={() => setChosen(pairing)}>{text.approve}</Button>
              </>
            )}
          />
        )}
      </Loaded>
      {chosen && <Approve pairing={chosen} onClose={() => setChosen(undefined)} />}
    </Card>
  );
}

function Approve({ pairing, onClose }: { pairing: Pairing; onClose(): void }): ReactNode {
  const approve = useAction("POST /api/pairings/:code/approve", onClose);
  return (
    <FormDialog
      title={text.approving(pairing.name)}
      verb={text.approve}
      action={approve}
      onClose={onClose}
      onSubmit={(field) => approve.mutate({ code: pairing.code, role: field("role") as Role })}
    >
      <p>
        {accountOf(pairing)} · <code>{pairing.code}</code>
      </p>
      <RoleSelect initial="member" hint={text.told} />
    </FormDialog>
  );
}
