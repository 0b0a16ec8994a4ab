import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useApi } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { isAtLeast, useMe } from "../../lib/me.ts";
import { Button } from "../../ui/button.tsx";
import { Snippet } from "../../ui/copy.tsx";
import { Dialog, FormDialog } from "../../ui/dialog.tsx";
import { Input, Select } from "../../ui/field.tsx";
import { Card } from "../../ui/page.tsx";
import { Empty, Loaded, Notice } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";

const text = words({
  title: ["API tokens", "API 令牌"],
  intro: ["A token lets a script or another app act as you.", "令牌可让脚本或其他应用以你的身份操作。"],
  add: ["New token", "新建令牌"],
  create: ["Create", "创建"],
  purpose: ["What it is for, such as “Laptop” or “CI”.", "用途，例如“笔记本”或“CI”。"],
  none: ["No tokens", "还没有令牌"],
  noneWhy: [
    "Make one to use the assistant from any app that speaks OpenAI's API.",
    "创建令牌后，即可在任何兼容 OpenAI API 的应用中使用助手。",
  ],
  notForGuests: [
    "Guests cannot make tokens. An admin can change your role.",
    "访客不能创建令牌，可请管理员调整你的角色。",
  ],
  used: ["Last used", "最近使用"],
  unused: ["Not yet", "尚未使用"],
  expires: ["Expires", "到期时间"],
  never: ["Never", "永不过期"],
  days: [(count: number) => `In ${count} days`, (count: number) => `${count} 天后`],
  made: ["Your new token", "你的新令牌"],
  once: ["Copy it now. It is not shown again.", "请立即复制，之后将不再显示。"],
  base: [
    "In an app that speaks OpenAI's API, it is the API key, and the base URL is:",
    "在兼容 OpenAI API 的应用中，将它填为 API 密钥，并将基础 URL 设为：",
  ],
  revoke: ["Revoke", "撤销"],
  revokeWhat: [(name: string) => `Revoke “${name}”?`, (name: string) => `撤销“${name}”？`],
  revokeWhy: ["Whatever uses this token stops working at once.", "使用此令牌的程序将立即失效。"],
});

type Token = { id: string; name: string };

export function Tokens(): ReactNode {
  const mayCreate = isAtLeast(useMe(), "member");
  const logins = useApi("GET /api/logins", {});
  const [isAdding, setAdding] = useState(false);
  const [revoking, setRevoking] = useState<Token>();
  const add = mayCreate && (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      {text.add}
    </Button>
  );
  return (
    <Card title={text.title} intro={text.intro} actions={add}>
      <Loaded from={logins}>
        {({ items }) => (
          <Table
            label={text.title}
            rows={items.filter(({ kind }) => kind === "token")}
            keyOf={({ id }) => id}
            columns={[
              { heading: common.name, cell: ({ name }) => name },
              {
                heading: text.used,
                kind: "short",
                cell: ({ usedAt }) => (usedAt ? <Time at={usedAt} /> : text.unused),
              },
              {
                heading: text.expires,
                kind: "short",
                cell: ({ expiresAt }) => (expiresAt ? <Time at={expiresAt} /> : text.never),
              },
            ]}
            actions={(token) => <Button onClick={() => setRevoking(token)}>{text.revoke}</Button>}
            empty={
              <Empty icon={KeyRound} title={text.none}>
                {mayCreate ? text.noneWhy : text.notForGuests}
              </Empty>
            }
          />
        )}
      </Loaded>
      {isAdding && <NewToken onClose={() => setAdding(false)} />}
      {revoking && <Revoke token={revoking} onClose={() => setRevoking(undefined)} />}
    </Card>
  );
}

function NewToken({ onClose }: { onClose(): void }): ReactNode {
  const create = useAction("POST /api/tokens");
  if (create.data)
    return (
      <Dialog title={text.made} onClose={onClose}>
        <Notice tone="warn">{text.once}</Notice>
        <Snippet text={create.data.token} />
        <p>{text.base}</p>
        <Snippet text={`${location.origin}/v1`} />
      </Dialog>
    );
  return (
    <FormDialog
      title={text.add}
      verb={text.create}
      action={create}
      onClose={onClose}
      onSubmit={(field) => create.mutate({ name: field("name"), days: Number(field("days")) || undefined })}
    >
      <Input label={common.name} name="name" hint={text.purpose} maxLength={100} autoComplete="off" required />
      <Select label={text.expires} name="days" defaultValue={90}>
        {[7, 30, 90, 365].map((days) => (
          <option key={days} value={days}>
            {text.days(days)}
          </option>
        ))}
        <option value="">{text.never}</option>
      </Select>
    </FormDialog>
  );
}

function Revoke({ token: { id, name }, onClose }: { token: Token; onClose(): void }): ReactNode {
  const revoke = useAction("DELETE /api/logins/:id", onClose);
  return (
    <FormDialog
      title={text.revokeWhat(name)}
      verb={text.revoke}
      danger
      action={revoke}
      onSubmit={() => revoke.mutate({ id })}
      onClose={onClose}
    >
      <p>{text.revokeWhy}</p>
    </FormDialog>
  );
}
