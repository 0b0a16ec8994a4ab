import { type ReactNode, useState } from "react";
import { useApi } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Page } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { MonthPicker, Report } from "./report.tsx";

const text = words({
  title: ["Usage", "用量"],
  intro: ["What your chats and jobs have used.", "你的对话和定时任务的用量。"],
});

export default function UsagePage(): ReactNode {
  const [month, setMonth] = useState<string>();
  const usage = useApi("GET /api/usage", { month }, { keep: true });
  return (
    <Page title={text.title} intro={text.intro} actions={<MonthPicker usage={usage.data} onChange={setMonth} />}>
      <Loaded from={usage}>{(loaded) => <Report usage={loaded} />}</Loaded>
    </Page>
  );
}
