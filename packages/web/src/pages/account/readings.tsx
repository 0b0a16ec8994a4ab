import type { ReactNode } from "react";
import { usePages } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Card } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Entries } from "../audit/entries.tsx";

const text = words({
  title: ["Who has read your words", "谁查看过你的内容"],
  intro: ["Only an owner can, and each time is listed here.", "只有所有者可以查看，且每一次都会列在这里。"],
  nobody: ["Nobody has.", "目前没有人查看过。"],
});

export function Readings(): ReactNode {
  return (
    <Card title={text.title} intro={text.intro}>
      <Loaded from={usePages("GET /api/me/readings", { limit: 10 })}>
        {(entries) => <Entries label={text.title} entries={entries} empty={<p>{text.nobody}</p>} />}
      </Loaded>
    </Card>
  );
}
