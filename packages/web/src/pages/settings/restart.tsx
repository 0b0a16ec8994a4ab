import { useMutation } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, isLoggedOut, queries, useAction, useApi } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { Button, buttonClass, Spinner } from "../../ui/button.tsx";
import { Notice, Problem } from "../../ui/states.tsx";
import styles from "./settings.module.css";

const ASK_EVERY_MS = 400;
/** A drain, a start that fails and one that works, on a slow board. */
const DEADLINE_MS = 180_000;

const text = words({
  needed: ["Saved, and not yet in effect", "已保存，尚未生效"],
  harmless: ["A restart takes seconds, and loses no message.", "重启只需几秒，不会丢失任何消息。"],
  restart: ["Restart now", "立即重启"],
  restarting: ["Restarting", "正在重启"],
  continues: ["Answers under way continue afterwards.", "进行中的回答会在重启后继续。"],
  moves: ["The web app is moving to another port.", "网页应用正在迁移到另一个端口。"],
  follow: ["Open the new address", "打开新地址"],
  done: ["Restarted. The settings are in effect.", "已重启，设置已生效。"],
  gone: [
    "picofleet has not come back at this address. Its log says why.",
    "picofleet 未在此地址恢复，原因请查看日志。",
  ],
  rolledBack: [
    "The changed config did not start, so the one before it is back",
    "修改后的配置无法启动，已恢复为之前的配置",
  ],
  kept: ["The one that failed is kept at", "无法启动的配置保存在"],
});

export interface Restart {
  begin(): void;
  isPending: boolean;
  isSuccess: boolean;
  error: Error | null;
  newAddress: string | undefined;
}

/** It is pending until a new process answers, on the new config or on the old one. */
export function useRestart(): Restart {
  const [newAddress, setNewAddress] = useState<string>();
  const { mutate, isPending, isSuccess, error } = useMutation({
    async mutationFn() {
      const { startedAt, port } = await call("POST /api/restart");
      setNewAddress(port === undefined ? undefined : Object.assign(new URL(location.href), { port }).href);
      for (const deadline = Date.now() + DEADLINE_MS; Date.now() < deadline; ) {
        await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
        const now = await call("GET /api/restart").catch((failure: Error) => {
          if (isLoggedOut(failure)) throw failure;
        });
        if (now?.phase === "running" && now.startedAt !== startedAt) return queries.invalidateQueries();
      }
      throw new Error(text.gone);
    },
  });
  return { begin: () => mutate(), isPending, isSuccess, error, newAddress };
}

/** Offers a restart when the file differs from what is running, rides through it, and says if it was rolled back. */
export function RestartNotice({ restart: given, isQuiet }: { restart?: Restart; isQuiet?: boolean }): ReactNode {
  const own = useRestart();
  const { begin, isPending, isSuccess, error, newAddress } = given ?? own;
  const { data } = useApi("GET /api/restart", {});
  const dismiss = useAction("DELETE /api/restart/rollback");
  if (isPending) {
    const follow = (
      <a className={buttonClass("primary")} href={newAddress}>
        {text.follow}
      </a>
    );
    return (
      <Notice tone="accent" title={text.restarting} action={newAddress ? follow : <Spinner />}>
        {newAddress ? text.moves : text.continues}
      </Notice>
    );
  }
  const restartButton = (
    <Button kind="primary" icon={RotateCw} onClick={begin}>
      {text.restart}
    </Button>
  );
  return (
    <>
      <Problem error={error} />
      {data?.rollback && (
        <Notice
          tone="bad"
          title={text.rolledBack}
          action={<Button onClick={() => dismiss.mutate({})}>{common.close}</Button>}
        >
          <p className={styles.lines}>{data.rollback.reason}</p>
          <p className={styles.lines}>
            {text.kept} <code>{data.rollback.keptAt}</code>
          </p>
        </Notice>
      )}
      {!isQuiet && data?.isNeeded && (
        <Notice tone="warn" title={text.needed} action={restartButton}>
          {text.harmless}
        </Notice>
      )}
      {!isQuiet && isSuccess && !data?.isNeeded && !data?.rollback && <Notice tone="good">{text.done}</Notice>}
    </>
  );
}
