import type { OutputOf } from "@picofleet/api/calls";
import { ChevronRight, File, FileSymlink, Folder, FolderOpen, Trash2 } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { Link, useSearchParams } from "wouter";
import { urlOf, useAction, useApi } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { formatBytes } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { useAgentPicker } from "../../ui/agent-picker.tsx";
import { IconButton } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Empty, Loaded, Notice } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import styles from "./files.module.css";

type Entry = OutputOf<"GET /api/files">["entries"][number];

const text = words({
  title: ["Files", "文件"],
  intro: [
    "Your private folder, where the assistant works and keeps what you send it.",
    "你的私人目录。助手在这里工作，并保存你发来的文件。",
  ],
  trail: ["Folders above this one", "上级目录"],
  top: ["My folder", "我的目录"],
  size: ["Size", "大小"],
  changed: ["Changed", "修改时间"],
  none: ["This folder is empty", "此目录为空"],
  how: ["Send a file in a chat, or ask the assistant to write one.", "在对话中发送文件，或让助手写一个。"],
  cut: [
    (count: number) => `This folder is very large, and only ${count} of its entries are shown.`,
    (count) => `此目录很大，仅显示其中 ${count} 项。`,
  ],
  delete: [(name: string) => `Delete ${name}`, (name) => `删除 ${name}`],
  forGood: ["This cannot be undone.", "此操作无法撤销。"],
  withAll: ["All that it holds goes with it. This cannot be undone.", "其中的所有内容都会被删除，且无法撤销。"],
});

export default function FilesPage(): ReactNode {
  const [agent, picker] = useAgentPicker(useApi("GET /api/me/agents", {}).data?.agents);
  const folder = useSearchParams()[0].get("path") || undefined;
  const listing = useApi("GET /api/files", { agent, path: folder });
  const [doomed, setDoomed] = useState<Entry>();
  const pathOf = ({ name }: Entry): string => (folder ? `${folder}/${name}` : name);
  const linkTo = (path: string): string => `/files?${new URLSearchParams({ agent, path })}`;
  const names = folder?.split("/") ?? [];
  const trail = [text.top, ...names].map((name, depth) => ({ name, path: names.slice(0, depth).join("/") }));

  function nameOf(entry: Entry): ReactNode {
    const [path, { name, kind }] = [pathOf(entry), entry];
    if (kind === "folder")
      return (
        <Link className={styles.entry} href={linkTo(path)}>
          <Folder aria-hidden />
          {name}
        </Link>
      );
    if (kind === "other")
      return (
        <span className={styles.entry}>
          <FileSymlink aria-hidden />
          {name}
        </span>
      );
    return (
      <a className={styles.entry} href={urlOf("GET /api/files/content", { agent, path })} download>
        <File aria-hidden />
        {name}
      </a>
    );
  }

  return (
    <Page title={text.title} intro={text.intro} actions={picker}>
      <Card>
        <nav className={`row ${styles.trail}`} aria-label={text.trail}>
          {trail.map(({ name, path }) => (
            <Fragment key={path}>
              {path && <ChevronRight aria-hidden />}
              <Link href={linkTo(path)} aria-current={path === (folder ?? "") ? "location" : undefined}>
                {name}
              </Link>
            </Fragment>
          ))}
        </nav>
        <Loaded from={listing}>
          {({ entries, isCut }) => (
            <>
              {isCut && <Notice tone="warn">{text.cut(entries.length)}</Notice>}
              <Table
                label={text.title}
                rows={entries}
                keyOf={({ name }) => name}
                empty={
                  <Empty icon={FolderOpen} title={text.none}>
                    {text.how}
                  </Empty>
                }
                columns={[
                  { heading: common.name, cell: nameOf },
                  {
                    heading: text.size,
                    cell: ({ kind, bytes }) => kind === "file" && formatBytes(bytes),
                    kind: "number",
                  },
                  { heading: text.changed, cell: ({ changedAt }) => <Time at={changedAt} />, kind: "number" },
                ]}
                actions={(entry) => (
                  <IconButton icon={Trash2} label={text.delete(entry.name)} onClick={() => setDoomed(entry)} />
                )}
              />
            </>
          )}
        </Loaded>
      </Card>
      {doomed && <DeleteFile agent={agent} path={pathOf(doomed)} entry={doomed} onClose={() => setDoomed(undefined)} />}
    </Page>
  );
}

function DeleteFile({
  entry,
  onClose,
  ...file
}: {
  agent: string;
  path: string;
  entry: Entry;
  onClose(): void;
}): ReactNode {
  const remove = useAction("DELETE /api/files", onClose);
  return (
    <FormDialog
      danger
      title={text.delete(entry.name)}
      verb={common.delete}
      action={remove}
      onClose={onClose}
      onSubmit={() => remove.mutate(file)}
    >
      <p>{entry.kind === "folder" ? text.withAll : text.forGood}</p>
    </FormDialog>
  );
}
