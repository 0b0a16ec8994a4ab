import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { words } from "../../lib/language.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { QrCode } from "../../ui/qr-code.tsx";
import { Loaded, Notice } from "../../ui/states.tsx";
import { Problems } from "./config-change.tsx";
import type { Tried } from "./entry-form.tsx";
import styles from "./settings.module.css";

const text = words({
  title: [(name: string) => `Test of ${name}`, (name) => `测试 ${name}`],
  works: ["It works", "运行正常"],
  fails: ["The test failed", "测试未通过"],
  code: ["QR code that opens the bot", "打开机器人的二维码"],
});

/** Tests what is saved, once for each time that it is opened. */
export function TestDialog({
  name,
  test,
  onClose,
}: {
  name: string;
  test(): Promise<Tried>;
  onClose(): void;
}): ReactNode {
  const tried = useQuery({ queryKey: ["test", name], queryFn: test, staleTime: "static", gcTime: 0, retry: false });
  return (
    <Dialog title={text.title(name)} onClose={onClose}>
      <Loaded from={tried}>
        {({ outcome, message, problems, link }) =>
          outcome === "invalid" ? (
            <Problems problems={problems} />
          ) : (
            <>
              <Notice tone={outcome === "works" ? "good" : "bad"} title={outcome === "works" ? text.works : text.fails}>
                <p className={styles.lines}>{message}</p>
              </Notice>
              {link && <BotLink link={link} />}
            </>
          )
        }
      </Loaded>
    </Dialog>
  );
}

export function BotLink({ link, children }: { link: string; children?: ReactNode }): ReactNode {
  return (
    <div className={styles.beside}>
      <QrCode text={link} label={text.code} />
      <div className="stack">
        {children}
        <a href={link} target="_blank" rel="noreferrer">
          {link.replace("https://", "")}
        </a>
      </div>
    </div>
  );
}
