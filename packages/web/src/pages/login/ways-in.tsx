import { KeyRound, type LucideIcon, Mail, MessageSquare, Smartphone, SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { useTitle } from "../../ui/page.tsx";
import { Loaded, Notice, Problem } from "../../ui/states.tsx";
import styles from "./login.module.css";
import { useProvider } from "./use-provider.ts";

const text = words({
  title: ["Log in", "登录"],
  intro: ["There are no passwords here. You log in with a link.", "这里没有密码，用一次性链接即可登录。"],
  introWithOidc: ["Use your organization's account, or a link.", "使用组织账号或一次性链接登录。"],
  withOidc: [(label: string) => `Log in with ${label}`, (label: string) => `使用 ${label} 登录`],
  unclaimed: ["This picofleet has no owner yet", "此 picofleet 还没有所有者"],
  claim: [
    "If you started it, open the link that it printed in its log.",
    "如果是你启动的，请打开它在日志中输出的链接。",
  ],
  chat: ["From your chat app", "通过聊天应用"],
  chatHow: ["In a direct chat with the assistant, send", "在与助手的私聊中发送"],
  device: ["From another device", "通过其他设备"],
  deviceHow: [
    "Where you are logged in, open Account and choose Add a device.",
    "在已登录的设备上打开“账户”，选择“添加设备”。",
  ],
  invitation: ["New here?", "初次使用？"],
  invitationHow: ["Ask an admin for an invitation.", "请向管理员索取邀请链接。"],
  server: ["On the server", "在服务器上"],
  serverHow: ["Run", "运行"],
});

/** `problem` says why the way that was tried did not work. */
export function WaysIn({ problem }: { problem?: ReactNode }): ReactNode {
  useTitle(text.title);
  const ways = useApi("GET /api/login", {});
  const provider = useProvider("POST /api/login/oidc");
  return (
    <>
      <h1>{text.title}</h1>
      <p className={styles.intro}>{ways.data?.oidcLabel ? text.introWithOidc : text.intro}</p>
      {problem}
      <Loaded from={ways}>
        {({ isClaimed, oidcLabel }) => (
          <>
            {!isClaimed && (
              <Notice tone="accent" title={text.unclaimed}>
                {text.claim}
              </Notice>
            )}
            {oidcLabel && (
              <Button
                kind="primary"
                className={styles.wide}
                icon={KeyRound}
                busy={provider.isPending}
                onClick={() => provider.mutate()}
              >
                {text.withOidc(oidcLabel)}
              </Button>
            )}
            <Problem error={provider.error} />
          </>
        )}
      </Loaded>
      <ul className={styles.ways}>
        <Way icon={MessageSquare} title={text.chat}>
          {text.chatHow} <code>/login</code>
        </Way>
        <Way icon={Smartphone} title={text.device}>
          {text.deviceHow}
        </Way>
        <Way icon={SquareTerminal} title={text.server}>
          {text.serverHow} <code>picofleet people login</code>
        </Way>
        <Way icon={Mail} title={text.invitation}>
          {text.invitationHow}
        </Way>
      </ul>
    </>
  );
}

function Way({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children: ReactNode }): ReactNode {
  return (
    <li>
      <Icon aria-hidden />
      <div>
        <h2>{title}</h2>
        <p>{children}</p>
      </div>
    </li>
  );
}
