import { type ReactNode, useState } from "react";
import { Link, useSearchParams } from "wouter";
import { useApi } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Page } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Shares } from "../usage/charts.tsx";
import { MonthPicker, Report } from "../usage/report.tsx";

const text = words({
  title: ["Use and cost", "用量与费用"],
  intro: ["What the whole team has used, by day, person and model.", "整个团队的用量，按日、成员和模型统计。"],
  only: [(name: string) => `Only ${name}.`, (name) => `仅显示${name}。`],
  somebody: ["one person", "一位成员"],
  everybody: ["Show everybody", "显示所有人"],
  byPerson: ["By person", "按成员"],
  person: ["Person", "成员"],
});

export default function SpendingPage(): ReactNode {
  const [month, setMonth] = useState<string>();
  const person = useSearchParams()[0].get("person") ?? undefined;
  const usage = useApi("GET /api/spending", { month, person }, { keep: true });
  const name = usage.data?.people.find(({ id }) => id === person)?.name ?? text.somebody;
  const intro = person ? (
    <>
      {text.only(name)} <Link href="/admin/usage">{text.everybody}</Link>
    </>
  ) : (
    text.intro
  );
  return (
    <Page title={text.title} intro={intro} actions={<MonthPicker usage={usage.data} onChange={setMonth} />}>
      <Loaded from={usage}>
        {(loaded) => (
          <Report
            usage={loaded}
            more={(unit) =>
              !person && (
                <Shares
                  title={text.byPerson}
                  heading={text.person}
                  rows={loaded.people}
                  unit={unit}
                  nameOf={({ id, name }) => <Link href={`/admin/usage?person=${id}`}>{name}</Link>}
                />
              )
            }
          />
        )}
      </Loaded>
    </Page>
  );
}
