import { ArrowLeft, MessagesSquare } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useApi } from "../../lib/api.ts";
import { formatDateTime } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { isAtLeast, useMe } from "../../lib/me.ts";
import { buttonClass } from "../../ui/button.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Explanation } from "./explanation.tsx";
import { Timeline } from "./timeline.tsx";
import { describePlace, describeSender, describeSource } from "./words.ts";

const text = words({
  turn: ["Turn", "回合"],
  all: ["All turns", "全部回合"],
  conversation: ["Conversation", "查看对话"],
  timeline: ["Timeline", "时间线"],
  open: ["A step appears here once it has ended.", "每一步结束后才会显示在这里。"],
  cut: ["It took too many steps to keep them all. These are the first.", "步骤太多，只保留了前面的部分。"],
});

export function TurnDetailPage({ id }: { id: string }): ReactNode {
  const me = useMe();
  const [hasEnded, setEnded] = useState(false);
  const source = useApi("GET /api/turns/:id", { id }, { everyMs: hasEnded ? undefined : 1000 });
  const turn = source.data;
  const isOver = turn ? turn.endedAt !== undefined : source.error !== null;
  if (isOver !== hasEnded) setEnded(isOver);
  return (
    <Page
      title={turn ? `${describeSender(turn)} · ${describeSource(turn)}` : text.turn}
      intro={turn && `${describePlace(turn)} · ${formatDateTime(turn.createdAt)}`}
      actions={
        <>
          <Link className={buttonClass("quiet")} href="/admin/turns">
            <ArrowLeft aria-hidden />
            {text.all}
          </Link>
          {turn?.sessionId &&
            (isAtLeast(me, "owner") || (turn.person?.id === me.id && turn.chat.kind === "direct")) && (
              <Link className={buttonClass()} href={`/conversations/${turn.sessionId}`}>
                <MessagesSquare aria-hidden />
                {text.conversation}
              </Link>
            )}
        </>
      }
    >
      <Loaded from={source}>
        {(turn) => (
          <>
            <Explanation turn={turn} />
            {turn.steps.length > 0 && (
              <Card title={text.timeline} intro={turn.isCut ? text.cut : !hasEnded && text.open}>
                <Timeline turn={turn} />
              </Card>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
