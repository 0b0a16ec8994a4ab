import { useQuery } from "@tanstack/react-query";
import { MessageSquare } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { call, useAction, useApi } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Button, buttonClass, Spinner } from "../../ui/button.tsx";
import { Snippet } from "../../ui/copy.tsx";
import { Notice, Problem } from "../../ui/states.tsx";
import type { Settings } from "../settings/config-change.tsx";
import { platformName } from "../settings/platforms.ts";
import { BotLink } from "../settings/test-dialog.tsx";
import type { Values } from "../settings/values.ts";
import { WeChatLogin } from "../settings/wechat-login.tsx";

const ASK_EVERY_MS = 1500;

interface Account {
  name: string;
  type: string;
  keys: Values;
}

const text = words({
  ready: ["The assistant is ready.", "助手已就绪。"],
  chat: ["Chat in the browser", "在浏览器中聊天"],
  write: [(app: string) => `Write anything to the bot in ${app}.`, (app) => `在 ${app} 中给机器人发任意消息。`],
  scan: ["Scan the code with your phone, or follow the link.", "用手机扫描二维码，或打开链接。"],
  waiting: [
    "It answers a stranger with a code, which then appears here.",
    "它会回复陌生人一个配对码，随后显示在这里。",
  ],
  listed: ["Those whom you listed get an answer at once.", "已列出的人会直接得到回复。"],
  asks: [(name: string) => `${name} has written`, (name) => `${name} 发来了消息`],
  compare: [
    (code: string) => `If the bot gave you the code ${code}, this is you.`,
    (code) => `如果机器人给你的配对码是 ${code}，这就是你。`,
  ],
  admit: ["Admit", "批准"],
  admitted: [(name: string) => `${name} is admitted`, (name) => `已批准 ${name}`],
  again: [
    "Write again, and the assistant answers. To be the owner there too, with one memory, link that account to this one.",
    "再发一条消息，助手就会回答。如需在那里也拥有所有者身份并共用记忆，请关联该账号。",
  ],
  link: ["Link it", "去关联"],
  inWorker: [
    "To log in, run this in a worker's container, and scan its code:",
    "请在 worker 容器中运行以下命令并扫码登录：",
  ],
});

export function Hello({ account, place }: { account: Account | undefined; place: Settings["place"] }): ReactNode {
  const isGateway = place === "here" || place === "file";
  return (
    <>
      {!account && <p>{text.ready}</p>}
      {account && account.type !== "wechat" && <Admission account={account} isGateway={isGateway} />}
      {account?.type === "wechat" && isGateway && <WeChatLogin account={account.name} />}
      {account?.type === "wechat" && !isGateway && (
        <>
          <p>{text.inWorker}</p>
          <Snippet text={`picofleet channels login ${account.name}`} />
        </>
      )}
      <div className="row">
        <Link href="/chat" className={buttonClass(account ? "plain" : "primary")}>
          <MessageSquare aria-hidden />
          {text.chat}
        </Link>
      </div>
    </>
  );
}

function Admission({ account: { name, type, keys }, isGateway }: { account: Account; isGateway: boolean }): ReactNode {
  // A console that runs by itself has no channel's secrets, and so cannot ask for the bot's name.
  const { data: bot } = useQuery({
    queryKey: ["bot", name],
    queryFn: () => call("POST /api/setup/test-channel", { name }),
    enabled: isGateway,
    staleTime: "static",
    gcTime: 0,
  });
  const requests = useApi("GET /api/pairings", {}, { everyMs: ASK_EVERY_MS }).data?.items.filter(
    (each) => each.account === name,
  );
  const approve = useAction("POST /api/pairings/:code/approve");
  const invitation = <p>{text.write(platformName(type))}</p>;
  const hasListed = [keys.allow_from ?? []].flat().length > 0;
  return (
    <>
      {bot?.outcome === "fails" && <Notice tone="bad">{bot.message}</Notice>}
      {bot?.link ? (
        <BotLink link={bot.link}>
          {invitation}
          <p className="muted">{text.scan}</p>
        </BotLink>
      ) : (
        invitation
      )}
      {requests?.map(({ code, name: sender, username }) => (
        <Notice
          key={code}
          tone="accent"
          title={text.asks(username ? `${sender} (@${username})` : sender)}
          action={
            <Button kind="primary" busy={approve.isPending} onClick={() => approve.mutate({ code })}>
              {text.admit}
            </Button>
          }
        >
          {text.compare(code)}
        </Notice>
      ))}
      <Problem error={approve.error} />
      {approve.data && (
        <Notice
          tone="good"
          title={text.admitted(approve.data.name)}
          action={
            <Link href="/account" className={buttonClass()}>
              {text.link}
            </Link>
          }
        >
          {text.again}
        </Notice>
      )}
      {!approve.data && !requests?.length && (
        <p className="row muted">
          {!hasListed && <Spinner />}
          {hasListed ? text.listed : text.waiting}
        </p>
      )}
    </>
  );
}
