import type { ReactNode } from "react";
import { useAction } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { useMe } from "../../lib/me.ts";
import { Button } from "../../ui/button.tsx";
import { Input, Select } from "../../ui/field.tsx";
import { Card } from "../../ui/page.tsx";
import { Badge, Problem } from "../../ui/states.tsx";

const text = words({
  title: ["Profile", "个人资料"],
  name: ["Your name", "你的名字"],
  zone: ["Time zone", "时区"],
  zoneHint: [
    "For reminders and the time of day. Existing jobs keep theirs.",
    "用于提醒和当前时间。已有的定时任务保持原时区。",
  ],
  usual: [(zone: string) => `Default (${zone})`, (zone: string) => `默认（${zone}）`],
  here: [(zone: string) => `This device (${zone})`, (zone: string) => `本设备（${zone}）`],
});

const HERE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export function Profile({ zone, defaultZone }: { zone: string | null; defaultZone: string }): ReactNode {
  const me = useMe();
  const change = useAction("PATCH /api/me");
  const zones = new Set([HERE, zone ?? HERE, ...Intl.supportedValuesOf("timeZone")]);
  return (
    <Card title={text.title}>
      <form
        className="stack"
        onChange={() => change.reset()}
        onSubmit={(event) => {
          event.preventDefault();
          const fields = new FormData(event.currentTarget);
          change.mutate({ name: String(fields.get("name")), zone: String(fields.get("zone")) || null });
        }}
      >
        <div className="grid">
          <Input label={text.name} name="name" defaultValue={me.name} autoComplete="name" maxLength={100} required />
          <Select label={text.zone} name="zone" defaultValue={zone ?? ""} hint={text.zoneHint}>
            <option value="">{text.usual(defaultZone)}</option>
            {[...zones].map((each) => (
              <option key={each} value={each}>
                {each === HERE ? text.here(each) : each.replaceAll("_", " ")}
              </option>
            ))}
          </Select>
        </div>
        <Problem error={change.error} />
        <div className="row">
          <Button type="submit" kind="primary" busy={change.isPending}>
            {common.save}
          </Button>
          <span role="status">{change.isSuccess && <Badge tone="good">{common.saved}</Badge>}</span>
        </div>
      </form>
    </Card>
  );
}
