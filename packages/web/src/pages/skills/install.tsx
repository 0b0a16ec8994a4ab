import type { OutputOf } from "@picofleet/api/calls";
import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useApi } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog, FormDialog } from "../../ui/dialog.tsx";
import { Facts } from "../../ui/facts.tsx";
import { Input } from "../../ui/field.tsx";
import { Loaded, Notice, Problem } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Contents } from "./contents.tsx";

const text = words({
  title: ["Install a skill", "安装技能"],
  wanted: ["What it should do, or where it is", "技能的用途或地址"],
  hint: [
    "Words search the registries. A GitHub address or owner/repo goes straight to it.",
    "输入关键词搜索技能库；输入 GitHub 地址或 owner/repo 可直接查看。",
  ],
  results: ["Results", "结果"],
  source: ["Source", "来源"],
  about: ["About", "说明"],
  nothing: ["Nothing was found. Try other words.", "没有找到，请换个关键词。"],
  review: ["Review", "查看"],
  install: ["Install for everybody", "为所有人安装"],
  trust: [
    "Its text reaches everybody's chats. Install only what you have read and trust.",
    "其内容会进入所有人的对话。请只安装你读过并信任的技能。",
  ],
  warnings: ["Read this one with care", "请仔细阅读"],
  replaces: [(what: string) => `It replaces ${what}.`, (what) => `它将替换 ${what}。`],
});

export function InstallSkill({ onClose }: { onClose(): void }): ReactNode {
  const [query, setQuery] = useState("");
  const results = useApi("GET /api/skill-registries", { query }, { enabled: query !== "" });
  const review = useAction("POST /api/skill-reviews");
  if (review.data && review.variables)
    return <Review {...review.data} source={review.variables.source} onClose={review.reset} onDone={onClose} />;

  function find(form: FormData): void {
    const wanted = String(form.get("wanted")).trim();
    const isSource = /^\S+[/:]\S+$/.test(wanted);
    setQuery(isSource ? "" : wanted);
    if (isSource) review.mutate({ source: wanted });
  }

  return (
    <Dialog wide title={text.title} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          find(new FormData(event.currentTarget));
        }}
      >
        <Input name="wanted" label={text.wanted} hint={text.hint} defaultValue={query} required />
        <div className="row">
          <Button type="submit" kind="primary" icon={Search} busy={review.isPending && !query}>
            {common.search}
          </Button>
        </div>
      </form>
      <Problem error={review.error} />
      {query && (
        <Loaded from={results}>
          {({ found, problems }) => (
            <>
              {problems.length > 0 && <Notice tone="warn">{problems.join("\n")}</Notice>}
              <Table
                label={text.results}
                rows={found}
                keyOf={({ source }) => source}
                empty={<p className="muted">{text.nothing}</p>}
                columns={[
                  { heading: text.source, cell: ({ source }) => <code>{source}</code> },
                  { heading: text.about, cell: ({ summary }) => summary },
                ]}
                actions={({ source }) => (
                  <Button
                    busy={review.isPending && review.variables.source === source}
                    onClick={() => review.mutate({ source })}
                  >
                    {text.review}
                  </Button>
                )}
              />
            </>
          )}
        </Loaded>
      )}
    </Dialog>
  );
}

type ReviewProps = OutputOf<"POST /api/skill-reviews"> & { source: string; onClose(): void; onDone(): void };

function Review({
  name,
  description,
  source,
  sha256,
  warnings,
  replaces,
  body,
  files,
  onClose,
  onDone,
}: ReviewProps): ReactNode {
  const install = useAction("POST /api/skills", onDone);
  const cautions = [...warnings, ...(replaces ? [text.replaces(replaces)] : [])];
  return (
    <FormDialog
      wide
      title={name}
      verb={text.install}
      danger={cautions.length > 0}
      action={install}
      onClose={onClose}
      onSubmit={() => install.mutate({ source, sha256, replace: replaces !== undefined })}
    >
      <Facts
        items={[
          [text.about, description],
          [text.source, source],
          ["sha256", <code key="hash">{sha256}</code>],
        ]}
      />
      {cautions.length > 0 ? (
        <Notice tone="warn" title={text.warnings}>
          {cautions.join("\n")}
        </Notice>
      ) : (
        <Notice>{text.trust}</Notice>
      )}
      <Contents body={body} files={files} />
    </FormDialog>
  );
}
