import type { InputOf } from "@picofleet/api/calls";
import { Activity } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useRoute, useSearchParams } from "wouter";
import { useApi, usePages } from "../../lib/api.ts";
import { formatDuration } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { Input, Select } from "../../ui/field.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Badge, Empty, Loaded } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { TurnDetailPage } from "./detail.tsx";
import { describePlace, describeSender, describeSource, type Turn, verdictOf } from "./words.ts";

type Outcome = NonNullable<InputOf<"GET /api/turns">["outcome"]>;

const text = words({
  title: ["Turns", "回合"],
  intro: [
    "What became of each recent message and job. Open one to see why it did or did not get a reply.",
    "最近每条消息和定时任务的处理结果。点开即可查看为什么有或没有回复。",
  ],
  person: ["Person", "成员"],
  search: ["Name or id", "姓名或 ID"],
  account: ["Account", "账号"],
  anyAccount: ["All accounts", "全部账号"],
  outcome: ["Outcome", "结果"],
  anyOutcome: ["All outcomes", "全部结果"],
  source: ["What", "类型"],
  place: ["Where", "位置"],
  took: ["Took", "用时"],
  when: ["When", "时间"],
  none: ["No turns yet", "还没有回合"],
  noMatch: ["No turn matches", "没有符合条件的回合"],
  missing: [
    "A message shows here as soon as it is stored. If one is missing, check its channel in the overview. In a group, the bot may have to be mentioned.",
    "消息一经保存就会显示在这里。如果找不到，请在概览中检查对应渠道；在群聊中可能需要先 @ 机器人。",
  ],
});

const outcomes: Record<Outcome, string> = words({
  answered: ["Delivered", "已送达"],
  "under-way": ["Under way", "进行中"],
  failed: ["Failed", "失败"],
  undelivered: ["Undelivered", "未送达"],
  "turned-away": ["Turned away", "被拒绝"],
  silent: ["Silent or stopped", "沉默或已停止"],
});

const COLUMNS: Column<Turn>[] = [
  { heading: text.person, cell: (turn) => <Link href={`/admin/turns/${turn.id}`}>{describeSender(turn)}</Link> },
  { heading: text.source, kind: "short", cell: describeSource },
  { heading: text.place, cell: (turn) => <span className="muted">{describePlace(turn)}</span> },
  {
    heading: text.outcome,
    kind: "short",
    cell: (turn) => <Badge tone={verdictOf(turn).tone}>{verdictOf(turn).label}</Badge>,
  },
  { heading: text.when, kind: "short", cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    heading: text.took,
    kind: "number",
    cell: ({ createdAt, endedAt = 0 }) => endedAt > createdAt && formatDuration(endedAt - createdAt),
  },
];

export default function TurnsPage(): ReactNode {
  const [, params] = useRoute("/admin/turns/:id");
  return params ? <TurnDetailPage key={params.id} id={params.id} /> : <TurnList />;
}

function TurnList(): ReactNode {
  // The filters are in the address, so that they can be linked to and are still there after going back.
  const [search, setSearch] = useSearchParams();
  const filter = (name: string): string | undefined => search.get(name)?.trim() || undefined;
  const control = (name: string) => ({
    bare: true,
    value: search.get(name) ?? "",
    onChange({ target: { value } }: { target: { value: string } }) {
      const entries = Object.entries({ ...Object.fromEntries(search), [name]: value });
      setSearch(
        entries.filter(([, each]) => each),
        { replace: true },
      );
    },
  });
  const input = { person: filter("person"), account: filter("account"), outcome: filter("outcome") as Outcome };
  const turns = usePages("GET /api/turns", input, { everyMs: 3000 });
  const accounts = useApi("GET /api/turns/accounts", {}).data?.accounts ?? [];
  return (
    <Page title={text.title} intro={text.intro}>
      <div className="row">
        <Input label={text.person} type="search" placeholder={text.search} maxLength={100} {...control("person")} />
        <Select label={text.account} {...control("account")}>
          <option value="">{text.anyAccount}</option>
          {accounts.map((account) => (
            <option key={account}>{account}</option>
          ))}
        </Select>
        <Select label={text.outcome} {...control("outcome")}>
          <option value="">{text.anyOutcome}</option>
          {Object.entries(outcomes).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
      </div>
      <Card>
        <Loaded from={turns}>
          {(rows) => (
            <Table
              label={text.title}
              rows={rows}
              keyOf={({ id }) => id}
              columns={COLUMNS}
              empty={
                <Empty icon={Activity} title={search.size > 0 ? text.noMatch : text.none}>
                  {text.missing}
                </Empty>
              }
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
