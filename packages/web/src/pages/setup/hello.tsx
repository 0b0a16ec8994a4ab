import { MessageSquare } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { words } from "../../lib/language.ts";
import { buttonClass } from "../../ui/button.tsx";
import { Snippet } from "../../ui/copy.tsx";
import type { Settings } from "../settings/config-change.tsx";
import { WeChatLogin } from "../settings/wechat-login.tsx";
import { type Account, OwnAccount } from "./own-account.tsx";

const text = words({
  ready: ["The assistant is ready.", "助手已就绪。"],
  chat: ["Chat in the browser", "在浏览器中聊天"],
  inWorker: [
    "To log in, run this in a worker's container, and scan its code:",
    "请在 worker 容器中运行以下命令并扫码登录：",
  ],
});

export function Hello({ accounts, place }: { accounts: Account[]; place: Settings["place"] }): ReactNode {
  // Nobody writes from a camera.
  const account = accounts.find(({ type }) => type !== "maixcam");
  return (
    <>
      {account ? (
        <FirstContact account={account} isGateway={place === "here" || place === "file"} />
      ) : (
        <p>{text.ready}</p>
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

function FirstContact({ account, isGateway }: { account: Account; isGateway: boolean }): ReactNode {
  const own = <OwnAccount account={account} isGateway={isGateway} />;
  if (account.type !== "wechat") return own;
  if (isGateway) return <WeChatLogin account={account.name}>{own}</WeChatLogin>;
  return (
    <>
      <p>{text.inWorker}</p>
      <Snippet text={`picofleet channels login ${account.name}`} />
      {own}
    </>
  );
}
