import type { OutputOf } from "@picofleet/api/calls";
import cronstrue from "cronstrue";
import "cronstrue/locales/zh_CN.js";
import { CalendarClock, History, Pause, Play, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useApi } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { formatDateTime, formatDuration } from "../../lib/format.ts";
import { LANGUAGE, words } from "../../lib/language.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Badge, Empty, Loaded, Problem } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { AddJob, actions } from "./add-job.tsx";
import { Runs } from "./runs.tsx";

type Job = OutputOf<"GET /api/jobs">["jobs"][number];

const SHOWN_LENGTH = 200;

const text = words({
  title: ["Jobs", "定时任务"],
  intro: ["Your reminders, and what the assistant does for you on a schedule.", "你的提醒，以及助手按计划为你做的事。"],
  job: ["Job", "任务"],
  when: ["When", "时间"],
  next: ["Next run", "下次运行"],
  heartbeat: ["Heartbeat", "心跳任务"],
  regularly: ["Regularly", "定期"],
  every: [(span: string) => `Every ${span}`, (span) => `每 ${span}`],
  to: [
    (account: string, inGroup: boolean) => `to ${inGroup ? "a group on " : ""}${account}`,
    (account, inGroup) => `发送到 ${account}${inGroup ? " 的群组" : ""}`,
  ],
  paused: ["Paused", "已暂停"],
  done: ["Done", "已完成"],
  pause: ["Pause", "暂停"],
  resume: ["Resume", "恢复"],
  runs: ["Runs", "运行记录"],
  removal: ["Delete this job?", "要删除这个任务吗？"],
  none: ["No jobs yet", "还没有定时任务"],
  how: [
    "Say “remind me tomorrow at nine to…” in a chat, and it appears here.",
    "在对话中说“明天九点提醒我……”，它就会出现在这里。",
  ],
});

function whenOf({ schedule, zone }: Job): string {
  if (!schedule) return text.regularly;
  if (schedule.type === "once") return formatDateTime(schedule.at);
  if (schedule.type === "interval") return text.every(formatDuration(schedule.everyMs));
  try {
    return `${cronstrue.toString(schedule.expression, { locale: LANGUAGE === "zh" ? "zh_CN" : "en" })} (${zone})`;
  } catch {
    // The scheduler takes a few forms that this library cannot put in words.
    return `${schedule.expression} (${zone})`;
  }
}

function summaryOf({ action, text: said, account, inGroup }: Job): ReactNode {
  const start = said.length > SHOWN_LENGTH ? `${said.slice(0, SHOWN_LENGTH).toWellFormed()}…` : said;
  return (
    <>
      {action === "command" ? <code>{start}</code> : start}
      <p className="muted">
        {action === "heartbeat" ? text.heartbeat : actions[action]} · {text.to(account, inGroup)}
      </p>
    </>
  );
}

function nextOf({ state, nextAt, reason }: Job): ReactNode {
  if (state === "paused")
    return (
      <>
        <Badge tone="warn">{text.paused}</Badge> {reason}
      </>
    );
  return nextAt === null ? <Badge>{text.done}</Badge> : <Time at={nextAt} />;
}

export default function JobsPage(): ReactNode {
  const listing = useApi("GET /api/jobs", {}, { everyMs: 15_000 });
  const change = useAction("POST /api/jobs/:id/:change");
  const [dialog, setDialog] = useState<ReactNode>();
  const onClose = (): void => setDialog(undefined);
  const chats = listing.data?.chats ?? [];
  const add = (
    <Button kind="primary" icon={Plus} onClick={() => setDialog(<AddJob chats={chats} onClose={onClose} />)}>
      {common.add}
    </Button>
  );
  return (
    <Page title={text.title} intro={text.intro} actions={chats.length > 0 && add}>
      <Problem error={change.error} />
      <Card>
        <Loaded from={listing}>
          {({ jobs }) => (
            <Table
              label={text.title}
              rows={jobs.toSorted((a, b) => (a.nextAt ?? Number.MAX_VALUE) - (b.nextAt ?? Number.MAX_VALUE))}
              keyOf={({ id }) => id}
              empty={
                <Empty icon={CalendarClock} title={text.none}>
                  {text.how}
                </Empty>
              }
              columns={[
                { heading: text.job, cell: summaryOf },
                { heading: text.when, cell: whenOf },
                { heading: text.next, cell: nextOf },
              ]}
              actions={({ id, state, text: about }) => (
                <>
                  {state !== "done" && (
                    <IconButton
                      icon={state === "active" ? Pause : Play}
                      label={state === "active" ? text.pause : text.resume}
                      onClick={() => change.mutate({ id, change: state === "active" ? "pause" : "resume" })}
                    />
                  )}
                  <IconButton
                    icon={History}
                    label={text.runs}
                    onClick={() => setDialog(<Runs id={id} about={about} onClose={onClose} />)}
                  />
                  <IconButton
                    icon={Trash2}
                    label={common.delete}
                    onClick={() => setDialog(<RemoveJob id={id} about={about} onClose={onClose} />)}
                  />
                </>
              )}
            />
          )}
        </Loaded>
      </Card>
      {dialog}
    </Page>
  );
}

function RemoveJob({ id, about, onClose }: { id: string; about: string; onClose(): void }): ReactNode {
  const remove = useAction("POST /api/jobs/:id/:change", onClose);
  return (
    <FormDialog
      danger
      title={text.removal}
      verb={common.delete}
      action={remove}
      onClose={onClose}
      onSubmit={() => remove.mutate({ id, change: "remove" })}
    >
      <p className="lines">{about}</p>
    </FormDialog>
  );
}
