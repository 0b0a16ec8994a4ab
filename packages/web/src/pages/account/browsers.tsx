import { QrCode } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useApi } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/page.tsx";
import { Badge, Loaded, Problem } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { LinkDialog } from "../login/link-dialog.tsx";

const text = words({
  title: ["Browsers", "浏览器"],
  intro: [
    "Where you are logged in. Log out any that you do not recognize.",
    "你已登录的浏览器。如有不认识的，请将其退出。",
  ],
  add: ["Add a device", "添加设备"],
  scan: [
    "Scan this or open the link on your other device. It logs in as you, once, within 10 minutes.",
    "请在另一台设备上扫码或打开链接。它将以你的身份登录，10 分钟内有效，仅可使用一次。",
  ],
  browser: ["Browser", "浏览器"],
  unknown: ["Unknown browser", "未知浏览器"],
  current: ["This one", "当前"],
  since: ["Logged in", "登录时间"],
  used: ["Last used", "最近使用"],
  end: ["Log out", "退出登录"],
});

export function Browsers(): ReactNode {
  const logins = useApi("GET /api/logins", {});
  const link = useAction("POST /api/logins/link");
  const end = useAction("DELETE /api/logins/:id");
  const add = (
    <Button icon={QrCode} busy={link.isPending} onClick={() => link.mutate({})}>
      {text.add}
    </Button>
  );
  function closeLink(): void {
    link.reset();
    void logins.refetch();
  }
  return (
    <Card title={text.title} intro={text.intro} actions={add}>
      <Problem error={link.error ?? end.error} />
      <Loaded from={logins}>
        {({ items }) => (
          <Table
            label={text.title}
            rows={items.filter(({ kind }) => kind === "browser")}
            keyOf={({ id }) => id}
            columns={[
              {
                heading: text.browser,
                cell: ({ name, isCurrent }) => (
                  <span className="row">
                    {name || text.unknown}
                    {isCurrent && <Badge tone="accent">{text.current}</Badge>}
                  </span>
                ),
              },
              { heading: text.since, kind: "short", cell: ({ createdAt }) => <Time at={createdAt} /> },
              { heading: text.used, kind: "short", cell: (login) => <Time at={login.usedAt ?? login.createdAt} /> },
            ]}
            actions={({ id, isCurrent }) =>
              !isCurrent && (
                <Button busy={end.isPending && end.variables.id === id} onClick={() => end.mutate({ id })}>
                  {text.end}
                </Button>
              )
            }
          />
        )}
      </Loaded>
      {link.data && (
        <LinkDialog title={text.add} url={link.data.url} onClose={closeLink}>
          {text.scan}
        </LinkDialog>
      )}
    </Card>
  );
}
