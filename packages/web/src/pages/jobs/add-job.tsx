import type { InputOf, OutputOf } from "@picofleet/api/calls";
import { type ReactNode, useState } from "react";
import { useAction } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { Choice } from "../../ui/choice.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input, Select, TextArea } from "../../ui/field.tsx";

type Request = InputOf<"POST /api/jobs">;

const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

const text = words({
  title: ["Add a job", "添加定时任务"],
  what: ["What it does", "任务类型"],
  when: ["When", "何时"],
  time: ["Time", "时间"],
  expression: ["Cron expression", "Cron 表达式"],
  zone: [`In ${ZONE}.`, `时区为 ${ZONE}。`],
  to: ["Send it to", "发送到"],
});

export const actions = words({
  message: ["Reminder", "提醒"],
  prompt: ["Request", "请求"],
  command: ["Command", "命令"],
});

const labels = words({
  message: ["What to say", "提醒内容"],
  prompt: ["What to ask the assistant", "要让助手做什么"],
  command: ["What to run in your folder", "要在你的目录中运行的命令"],
});

const repeats = words({
  once: ["Once", "一次"],
  daily: ["Every day", "每天"],
  weekdays: ["Monday to Friday", "周一至周五"],
  cron: ["As a cron expression says", "按 Cron 表达式"],
});

type Repeat = keyof typeof repeats;

function scheduleOf(repeat: Repeat, typed: string): Pick<Request, "at" | "cron"> {
  if (repeat === "once") return { at: typed };
  const [hour, minute] = typed.split(":").map(Number);
  return { cron: repeat === "cron" ? typed : `${minute} ${hour} * * ${repeat === "daily" ? "*" : "1-5"}` };
}

export function AddJob({ chats, onClose }: Pick<OutputOf<"GET /api/jobs">, "chats"> & { onClose(): void }): ReactNode {
  const add = useAction("POST /api/jobs", onClose);
  const [action, setAction] = useState<Request["action"]>("message");
  const [repeat, setRepeat] = useState<Repeat>("once");
  const hasAgents = new Set(chats.map(({ agent }) => agent)).size > 1;
  return (
    <FormDialog
      title={text.title}
      verb={common.add}
      action={add}
      onClose={onClose}
      onSubmit={(field) =>
        add.mutate({
          chat: field("chat"),
          action,
          text: field("text"),
          zone: ZONE,
          ...scheduleOf(repeat, field("time")),
        })
      }
    >
      <Choice label={text.what} options={actions} value={action} onChange={setAction} />
      <TextArea name="text" label={labels[action]} code={action === "command"} rows={3} required />
      <Select label={text.when} value={repeat} onChange={({ target }) => setRepeat(target.value as Repeat)}>
        {Object.entries(repeats).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </Select>
      {repeat === "cron" ? (
        <Input key="cron" name="time" label={text.expression} hint={text.zone} placeholder="0 9 * * 1" required />
      ) : (
        <Input
          key="time"
          name="time"
          label={text.time}
          hint={text.zone}
          type={repeat === "once" ? "datetime-local" : "time"}
          required
        />
      )}
      <Select name="chat" label={text.to}>
        {chats.map(({ id, account, agent }) => (
          <option key={id} value={id}>
            {hasAgents ? `${account} · ${agent}` : account}
          </option>
        ))}
      </Select>
    </FormDialog>
  );
}
