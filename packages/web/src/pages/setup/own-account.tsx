// The owner's chat account is linked to their login, where a pairing would make a second person with a second memory.
import { useQuery } from "@tanstack/react-query";
import { Link2 } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { call, useAction, useApi } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { Loaded, Notice, Problem } from "../../ui/states.tsx";
import { LinkProgress } from "../account/linked-accounts.tsx";
import { PLATFORMS, platformName } from "../settings/platforms.ts";
import { BotLink } from "../settings/test-dialog.tsx";

const ASK_EVERY_MS = 1000;

export interface Account {
  name: string;
  type: string;
}

const text = words({
  why: [
    (app: string) => `Tell the bot in ${app} who you are. You are then the owner there too, with one memory.`,
    (app) => `在 ${app} 中告诉机器人你是谁。之后你在那里也是所有者，并共用同一份记忆。`,
  ],
  scan: ["Scan the code with your phone, or follow the link.", "用手机扫描二维码，或打开链接。"],
  start: ["Then press Start, which sends the line below.", "然后点击 Start，即可发送下方的内容。"],
  begin: ["Link my account", "关联我的账号"],
  linked: [(app: string) => `The assistant knows you in ${app}`, (app) => `助手已能在 ${app} 中认出你`],
  next: [
    "Write to it there or here. You let others in under People.",
    "在那里或这里都可以对话。其他人可在“成员”页面批准。",
  ],
});

export function OwnAccount({
  account: { name, type },
  isGateway,
}: {
  account: Account;
  isGateway: boolean;
}): ReactNode {
  // A console that runs by itself has no channel's secrets, and so cannot ask for the bot's name.
  const { data: bot } = useQuery({
    queryKey: ["bot", name],
    queryFn: () => call("POST /api/setup/test-channel", { name }),
    enabled: isGateway,
    staleTime: "static",
    gcTime: 0,
  });
  const links = useApi("GET /api/me/links", {}, { everyMs: ASK_EVERY_MS });
  const { mutate: begin, isPending, error } = useAction("POST /api/me/link-request");
  const isLinked = links.data?.items.some(({ account }) => account === name);
  const request = links.data?.request;
  // Only the first code comes unasked, so that one which is cancelled stays so.
  const isOffered = useRef(false);
  useEffect(() => {
    if (isLinked !== false || isOffered.current) return;
    isOffered.current = true;
    if (!request) begin({});
  }, [isLinked, request, begin]);

  if (!links.data) return <Loaded from={links}>{() => null}</Loaded>;
  const app = platformName(type);
  if (isLinked) {
    return (
      <Notice tone="good" title={text.linked(app)}>
        {text.next}
      </Notice>
    );
  }
  const carriesCode = type === "telegram";
  return (
    <>
      {bot?.outcome === "fails" && <Notice tone="bad">{bot.message}</Notice>}
      <p>{text.why(app)}</p>
      {bot?.link && request?.state === "made" && (
        <BotLink link={carriesCode ? `${bot.link}?start=link_${request.code}` : bot.link}>
          <p>
            {text.scan} {carriesCode && text.start}
          </p>
        </BotLink>
      )}
      <Problem error={error} />
      {request ? (
        <LinkProgress {...request} sign={PLATFORMS[type]?.commandSign ?? "/"} />
      ) : (
        <div className="row">
          <Button kind="primary" icon={Link2} busy={isPending} onClick={() => begin({})}>
            {text.begin}
          </Button>
        </div>
      )}
    </>
  );
}
