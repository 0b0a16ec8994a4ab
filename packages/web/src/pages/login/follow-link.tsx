import type { OutputOf } from "@picofleet/api/calls";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { call, isLoggedOut, useApi } from "../../lib/api.ts";
import { roleNames } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { Button, buttonClass } from "../../ui/button.tsx";
import { Input } from "../../ui/field.tsx";
import { useTitle } from "../../ui/page.tsx";
import { Loaded, Notice, Problem } from "../../ui/states.tsx";
import styles from "./login.module.css";
import { WaysIn } from "./ways-in.tsx";

type Offer = OutputOf<"POST /api/login/preview">;

const text = words({
  spent: ["This link is used or has expired", "此链接已使用或已过期"],
  another: ["Get a new one in one of these ways.", "请通过以下方式获取新链接。"],
  yourName: ["Your name", "你的名字"],
  replaces: [
    (name: string) => `This browser is logged in as ${name}. Going on ends that login.`,
    (name: string) => `此浏览器当前以 ${name} 的身份登录，继续将退出该登录。`,
  ],
  stay: [(name: string) => `Go on as ${name}`, (name: string) => `继续以 ${name} 的身份使用`],
});

function wordsFor({ kind, name, role }: Offer): Record<"title" | "intro" | "verb", string> {
  if (kind === "claim")
    return words({
      title: ["Welcome to picofleet", "欢迎使用 picofleet"],
      intro: [
        "You are the first here. As the owner, you set it up and decide who joins.",
        "你是第一位用户。作为所有者，你将完成设置，并决定谁可以加入。",
      ],
      verb: ["Become the owner", "成为所有者"],
    });
  if (kind === "invitation")
    return words({
      title: ["You are invited", "你收到了邀请"],
      intro: [
        `Join this team's assistant, with the role ${roleNames[role]}.`,
        `以${roleNames[role]}身份加入，使用团队的助手。`,
      ],
      verb: ["Join", "加入"],
    });
  return words({
    title: ["Log in", "登录"],
    intro: [
      `This link is for ${name} (${roleNames[role]}). If that is not you, close this page: they could read all that you write.`,
      `此链接属于 ${name}（${roleNames[role]}）。如果这不是你，请关闭本页，否则对方能看到你写下的所有内容。`,
    ],
    verb: [`Log in as ${name}`, `以 ${name} 的身份登录`],
  });
}

/** Opening a link changes nothing, so neither a chat app's preview nor another site can use it. */
export function FollowLink({ code }: { code: string }): ReactNode {
  const offer = useQuery({
    queryKey: ["link", code],
    queryFn: () => call("POST /api/login/preview", { code }),
    staleTime: "static",
  });
  if (!isLoggedOut(offer.error)) return <Loaded from={offer}>{(data) => <Accept code={code} offer={data} />}</Loaded>;
  const problem = (
    <>
      <Notice tone="warn" title={text.spent}>
        {text.another}
      </Notice>
      <Stay />
    </>
  );
  return <WaysIn problem={problem} />;
}

/** Where nobody has chosen a zone, a newcomer's "at nine" would be in UTC. */
async function adoptDeviceZone(): Promise<void> {
  const { zone, defaultZone } = await call("GET /api/me/account");
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zone === null && defaultZone === "UTC" && here !== "UTC") await call("PATCH /api/me", { zone: here });
}

function Accept({ code, offer }: { code: string; offer: Offer }): ReactNode {
  const { title, intro, verb } = wordsFor(offer);
  useTitle(title);
  const me = useApi("GET /api/me", {}, { enabled: false });
  const logIn = useMutation({
    async mutationFn(name: string | undefined) {
      await call("POST /api/login", { code, name });
      // The link is spent, so nothing may fail from here on.
      if (offer.kind !== "login") await adoptDeviceZone().catch(() => undefined);
    },
    // Loading the page anew leaves nothing of an earlier person in memory, and takes the link out of the history.
    onSuccess: () => location.replace(offer.kind === "claim" ? "/setup" : "/"),
  });
  return (
    <>
      <h1>{title}</h1>
      <p className={styles.intro}>{intro}</p>
      {me.isSuccess && <Notice tone="warn">{text.replaces(me.data.name)}</Notice>}
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          logIn.mutate(new FormData(event.currentTarget).get("name")?.toString());
        }}
      >
        {offer.kind !== "login" && (
          <Input
            label={text.yourName}
            name="name"
            defaultValue={offer.name}
            autoComplete="name"
            maxLength={100}
            required
            autoFocus
          />
        )}
        <Problem error={logIn.error} />
        <Button type="submit" kind="primary" className={styles.wide} busy={logIn.isPending || logIn.isSuccess}>
          {verb}
        </Button>
        <Stay />
      </form>
    </>
  );
}

/** For a browser that is logged in already. The app itself has asked who that is. */
function Stay(): ReactNode {
  const me = useApi("GET /api/me", {}, { enabled: false });
  return (
    me.isSuccess && (
      <a href="/" className={`${buttonClass()} ${styles.wide}`}>
        {text.stay(me.data.name)}
      </a>
    )
  );
}
