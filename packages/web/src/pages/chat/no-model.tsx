import type { ReactNode } from "react";
import { Link } from "wouter";
import { useApi } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { useMe } from "../../lib/me.ts";
import { buttonClass } from "../../ui/button.tsx";
import { Notice } from "../../ui/states.tsx";

const text = words({
  unfinished: ["The assistant cannot answer until the set-up is finished.", "完成设置后助手才能回答。"],
  finish: ["Finish the set-up", "继续设置"],
});

/** The way back for an owner who has left the set-up. */
export function NoModel(): ReactNode {
  const { data } = useApi("GET /api/restart", {}, { enabled: useMe().role === "owner" });
  if (data?.hasModel !== false) return null;
  const finish = (
    <Link href="/setup" className={buttonClass("primary")}>
      {text.finish}
    </Link>
  );
  return (
    <Notice tone="warn" action={finish}>
      {text.unfinished}
    </Notice>
  );
}
