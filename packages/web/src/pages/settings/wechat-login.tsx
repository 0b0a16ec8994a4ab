import { QrCode as QrIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useApi } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { Input } from "../../ui/field.tsx";
import { QrCode } from "../../ui/qr-code.tsx";
import { Loading, Notice, Problem } from "../../ui/states.tsx";
import styles from "./settings.module.css";

const text = words({
  begin: ["Show the QR code", "显示二维码"],
  code: ["QR code that logs WeChat in", "微信登录二维码"],
  scan: ["Scan this with WeChat, and confirm on the phone.", "用微信扫描二维码，并在手机上确认。"],
  number: ["The number that the phone shows", "手机上显示的数字"],
  send: ["Continue", "继续"],
  done: ["Logged in, and you are admitted", "已登录，你已获准使用"],
  write: [
    "Write to the bot that has appeared in WeChat. It answers within a minute.",
    "给微信中新出现的机器人发消息，一分钟内即可得到回复。",
  ],
});

/** `children` are shown once the login is done. */
export function WeChatLogin({ account, children }: { account: string; children?: ReactNode }): ReactNode {
  const start = useAction("POST /api/setup/qr-logins/:account");
  const { data } = useApi("GET /api/setup/qr-logins/:account", { account }, { everyMs: 1000 });
  if (data?.state === "waiting" || data?.state === "asks") {
    return (
      <div className={styles.beside}>
        {data.link ? <QrCode text={data.link} label={text.code} /> : <Loading />}
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            start.mutate({ account, number: String(new FormData(event.currentTarget).get("number")) });
          }}
        >
          <p>{text.scan}</p>
          {data.message && <p className="muted">{data.message}</p>}
          {data.state === "asks" && (
            <>
              <Input label={text.number} name="number" inputMode="numeric" autoComplete="off" required />
              <Button type="submit" kind="primary" busy={start.isPending}>
                {text.send}
              </Button>
            </>
          )}
        </form>
      </div>
    );
  }
  return (
    <>
      <Problem error={start.error} />
      {data?.state === "failed" && <Notice tone="bad">{data.message}</Notice>}
      {data?.state === "done" && (
        <Notice tone="good" title={text.done}>
          {text.write}
        </Notice>
      )}
      {data?.state === "done" && children}
      <div className="row">
        <Button
          kind={data?.state === "done" ? "plain" : "primary"}
          icon={QrIcon}
          busy={start.isPending}
          onClick={() => start.mutate({ account })}
        >
          {text.begin}
        </Button>
      </div>
    </>
  );
}
