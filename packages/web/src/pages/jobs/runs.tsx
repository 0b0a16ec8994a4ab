import type { OutputOf } from "@picofleet/api/calls";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useApi } from "../../lib/api.ts";
import { formatDateTime } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Badge, Loaded, Problem, type Tone } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";

type Outcome = OutputOf<"GET /api/jobs/:id/runs">["runs"][number]["outcome"];

const text = words({
  title: ["Runs", "运行记录"],
  when: ["When", "时间"],
  outcome: ["Outcome", "结果"],
  none: ["It has not run yet.", "尚未运行过。"],
  runNow: ["Run it now", "立即运行"],
});

const outcomes = words({
  running: ["Running", "运行中"],
  sent: ["Sent", "已发送"],
  quiet: ["Nothing to say", "无需通知"],
  failed: ["Failed", "失败"],
  stopped: ["Stopped", "已停止"],
  skipped: ["Skipped", "已跳过"],
  undelivered: ["Not delivered", "未送达"],
});

const TONES: Partial<Record<Outcome, Tone>> = { running: "accent", sent: "good", failed: "bad", undelivered: "bad" };

export function Runs({ id, about, onClose }: { id: string; about: string; onClose(): void }): ReactNode {
  const listing = useApi("GET /api/jobs/:id/runs", { id }, { everyMs: 2000 });
  const run = useAction("POST /api/jobs/:id/:change");
  return (
    <Dialog title={text.title} onClose={onClose}>
      <p className="lines">{about}</p>
      <div className="row">
        <Button icon={Play} busy={run.isPending} onClick={() => run.mutate({ id, change: "run" })}>
          {text.runNow}
        </Button>
      </div>
      <Problem error={run.error} />
      <Loaded from={listing}>
        {({ runs }) => (
          <Table
            label={text.title}
            rows={runs}
            keyOf={({ scheduledAt }) => scheduledAt}
            empty={<p className="muted">{text.none}</p>}
            columns={[
              { heading: text.when, cell: ({ scheduledAt }) => formatDateTime(scheduledAt), kind: "short" },
              {
                heading: text.outcome,
                cell: ({ outcome, detail }) => (
                  <>
                    <Badge tone={TONES[outcome]}>{outcomes[outcome]}</Badge> {detail}
                  </>
                ),
                kind: "prose",
              },
            ]}
          />
        )}
      </Loaded>
    </Dialog>
  );
}
