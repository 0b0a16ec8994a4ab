import type { OutputOf } from "@picofleet/api/calls";
import { Link2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { queries, useAction, useApi } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { formatRelative } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { Snippet } from "../../ui/copy.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Card } from "../../ui/page.tsx";
import { Badge, Loaded, Notice, Problem } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { admissions, nameOfIdentity, shared } from "../people/words.ts";

type Links = OutputOf<"GET /api/me/links">;
type Identity = Links["items"][number];

const REFRESH_MS = 1000;

const text = words({
  title: ["Chat accounts", "聊天账号"],
  intro: [
    "Link your chat apps, and the assistant has one memory of you, with the same files and jobs, in all of them.",
    "关联你的聊天应用后，无论在哪里对话，助手都使用同一份记忆、文件和定时任务。",
  ],
  link: ["Link an account", "关联账号"],
  send: [
    (when: string) =>
      `Send this to the assistant in a direct chat, from the account that you want to link. It expires ${when}. Never give it to somebody else.`,
    (when: string) => `请用要关联的账号，在私聊中把下面的内容发给助手（${when}过期）。切勿告诉他人。`,
  ],
  otherSign: ["On Slack and IRC, write ! in place of the slash.", "在 Slack 和 IRC 中，请用 ! 代替斜杠。"],
  sent: [
    (who: string) => `${who} has sent the code. Confirm it in that chat.`,
    (who: string) => `${who} 已发送关联码，请在该聊天中确认。`,
  ],
  isYou: [(who: string) => `Is ${who} you?`, (who: string) => `${who} 是你本人吗？`],
  effects: [
    "That account will reach your memory, conversations, files and jobs, and can log in as you. What is merged cannot be taken apart again.",
    "该账号将能访问你的记忆、对话、文件和定时任务，并能以你的身份登录。合并后的内容无法再拆分。",
  ],
  confirm: ["That is me: link it", "是我本人，确认关联"],
  agreed: ["Linking, as soon as any work under way there has ended.", "正在关联，将在该账号进行中的工作结束后完成。"],
  state: ["State", "状态"],
  unlinking: [(name: string) => `Unlink ${name}?`, (name: string) => `解除 ${name} 的关联？`],
  unlinked: [
    "That account then sees nothing of yours, and its jobs move to another of your chats. You keep all data. Your other browsers are logged out, and API tokens that were made after a /login there are revoked.",
    "该账号将无法再看到你的任何内容，其定时任务会转到你的其他聊天。你保留全部数据，其他浏览器会退出登录，通过该账号 /login 登录后创建的 API 令牌也会被撤销。",
  ],
});

export function LinkedAccounts(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const links = useApi("GET /api/me/links", {}, { everyMs: isOpen ? REFRESH_MS : undefined });
  const begin = useAction("POST /api/me/link-request");
  const [chosen, setChosen] = useState<Identity>();
  const hasRequest = Boolean(links.data?.request);
  useEffect(() => {
    // Linking can change the role, and with it the pages.
    if (isOpen && !hasRequest) void queries.invalidateQueries();
    setOpen(hasRequest);
  }, [isOpen, hasRequest]);
  const link = !hasRequest && (
    <Button icon={Link2} busy={begin.isPending} onClick={() => begin.mutate({})}>
      {text.link}
    </Button>
  );
  return (
    <Card title={text.title} intro={text.intro} actions={link}>
      <Problem error={begin.error} />
      <Loaded from={links}>
        {({ items, request }) => (
          <>
            {request && <LinkProgress {...request} />}
            <Table
              label={text.title}
              rows={items}
              keyOf={({ account }) => account}
              columns={[
                { heading: shared.account, cell: (identity) => nameOfIdentity(identity) },
                {
                  heading: text.state,
                  cell: ({ admission }) =>
                    admission === "none" ? (
                      <Badge tone="warn">{admissions.none}</Badge>
                    ) : (
                      <Badge tone="good">{admissions.linked}</Badge>
                    ),
                },
              ]}
              actions={(identity) => <Button onClick={() => setChosen(identity)}>{shared.unlink}</Button>}
            />
          </>
        )}
      </Loaded>
      {chosen && <Unlink identity={chosen} onClose={() => setChosen(undefined)} />}
    </Card>
  );
}

/** `sign` is what a command starts with in the chat app, if that is known. */
export function LinkProgress({
  state,
  code = "",
  other,
  expiresAt,
  sign,
}: NonNullable<Links["request"]> & { sign?: string }): ReactNode {
  const confirm = useAction("POST /api/me/link-request/confirm");
  const cancel = useAction("DELETE /api/me/link-request");
  const who = other ? `${other.name} (${nameOfIdentity(other)})` : "";
  return (
    <>
      {state === "made" && (
        <>
          <Notice tone="accent">{text.send(formatRelative(expiresAt))}</Notice>
          <Snippet text={`${sign ?? "/"}link ${code}`} />
          {!sign && <p className="muted">{text.otherSign}</p>}
        </>
      )}
      {state === "sent" && <Notice tone="accent">{text.sent(who)}</Notice>}
      {state === "confirmed" && (
        <Notice tone="warn" title={text.isYou(who)}>
          {text.effects}
        </Notice>
      )}
      {state === "agreed" && <Notice tone="accent">{text.agreed}</Notice>}
      <Problem error={confirm.error ?? cancel.error} />
      <div className="row">
        {state === "confirmed" && (
          <Button kind="primary" busy={confirm.isPending} onClick={() => confirm.mutate({ code })}>
            {text.confirm}
          </Button>
        )}
        <Button busy={cancel.isPending} onClick={() => cancel.mutate({})}>
          {common.cancel}
        </Button>
      </div>
    </>
  );
}

function Unlink({ identity, onClose }: { identity: Identity; onClose(): void }): ReactNode {
  const unlink = useAction("DELETE /api/me/links/:account", onClose);
  return (
    <FormDialog
      danger
      title={text.unlinking(nameOfIdentity(identity))}
      verb={shared.unlink}
      action={unlink}
      onClose={onClose}
      onSubmit={() => unlink.mutate({ account: identity.account })}
    >
      <p>{text.unlinked}</p>
    </FormDialog>
  );
}
