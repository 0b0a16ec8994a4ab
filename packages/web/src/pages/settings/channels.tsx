import { MessagesSquare, Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Card } from "../../ui/page.tsx";
import { Empty } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { ChannelForm, ChannelPicker } from "./channel-form.tsx";
import type { Settings } from "./config-change.tsx";
import { platformName } from "./platforms.ts";
import { RemoveDialog } from "./remove-dialog.tsx";
import { TestDialog } from "./test-dialog.tsx";
import { accountsIn } from "./values.ts";
import { WeChatLogin } from "./wechat-login.tsx";

type Open =
  | { to: "pick" }
  | { to: "edit"; type: string; name?: string }
  | { to: "test" | "logIn"; name: string }
  | { to: "remove"; name: string; revision: string };

const text = words({
  title: ["Chat apps", "聊天应用"],
  intro: ["Where people reach the assistant, besides this web app.", "除本网页应用外，大家还可以在这些地方找到助手。"],
  add: ["Connect a chat app", "连接聊天应用"],
  none: ["No chat app yet", "还没有聊天应用"],
  how: ["Most take two minutes to connect.", "大多数两分钟即可连接。"],
  app: ["App", "应用"],
  allowed: ["Need no approval", "无需批准的人"],
  nobody: ["Nobody", "无"],
  everybody: ["Everybody", "所有人"],
  test: ["Test", "测试"],
  logIn: ["Log in", "登录"],
});

export function Channels({ settings }: { settings: Settings }): ReactNode {
  const [open, setOpen] = useState<Open>();
  const close = (): void => setOpen(undefined);
  const add = (
    <Button icon={Plus} onClick={() => setOpen({ to: "pick" })}>
      {text.add}
    </Button>
  );
  return (
    <Card title={text.title} intro={text.intro} actions={add}>
      <Table
        label={text.title}
        rows={accountsIn(settings.values)}
        keyOf={({ name }) => name}
        empty={
          <Empty icon={MessagesSquare} title={text.none}>
            {text.how}
          </Empty>
        }
        columns={[
          { heading: common.name, cell: ({ name }) => <strong>{name}</strong> },
          { heading: text.app, cell: ({ type }) => platformName(type) },
          {
            heading: text.allowed,
            cell({ keys }) {
              const listed = [keys.allow_from ?? []].flat();
              return listed.includes("*") ? text.everybody : listed.join(", ") || text.nobody;
            },
          },
        ]}
        actions={({ name, type }) => (
          <>
            <Button kind="quiet" onClick={() => setOpen({ to: type === "wechat" ? "logIn" : "test", name })}>
              {type === "wechat" ? text.logIn : text.test}
            </Button>
            <IconButton
              icon={Pencil}
              label={`${common.edit} ${name}`}
              onClick={() => setOpen({ to: "edit", type, name })}
            />
            <IconButton
              icon={Trash2}
              label={`${common.delete} ${name}`}
              onClick={() => setOpen({ to: "remove", name, revision: settings.revision })}
            />
          </>
        )}
      />
      {open?.to === "pick" && (
        <Dialog title={text.add} onClose={close}>
          <ChannelPicker onPick={(type) => setOpen({ to: "edit", type })} />
        </Dialog>
      )}
      {open?.to === "edit" && (
        <Dialog title={open.name ?? platformName(open.type)} onClose={close}>
          <ChannelForm
            settings={settings}
            type={open.type}
            name={open.name}
            onSaved={(name) => setOpen(open.type === "wechat" && !open.name ? { to: "logIn", name } : undefined)}
          />
        </Dialog>
      )}
      {open?.to === "logIn" && (
        <Dialog title={platformName("wechat")} onClose={close}>
          <WeChatLogin account={open.name} />
        </Dialog>
      )}
      {open?.to === "test" && (
        <TestDialog
          name={open.name}
          test={() => call("POST /api/setup/test-channel", { name: open.name })}
          onClose={close}
        />
      )}
      {open?.to === "remove" && (
        <RemoveDialog {...open} changes={[{ path: ["channels", open.name], value: null }]} onClose={close} />
      )}
    </Card>
  );
}
