import type { Session } from "@picofleet/api";
import { accepted, requestFor } from "@picofleet/api/calls";
import { useMutation } from "@tanstack/react-query";
import { ArrowLeft, Download, Lock } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { urlOf, useApi } from "../../lib/api.ts";
import { formatCount } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { isAtLeast, useMe } from "../../lib/me.ts";
import { Button, buttonClass } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input } from "../../ui/field.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Empty, Loaded, Notice, Problem } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";
import { channelOf, facts, titleOf } from "./names.ts";
import { Transcript } from "./transcript.tsx";

const FORMATS = [
  { format: "markdown", label: "Markdown", extension: "md" },
  { format: "json", label: "JSON", extension: "json" },
] as const;

const text = words({
  back: ["Back", "返回"],
  count: [(count: string) => `${count} entries`, (count: string) => `${count} 条记录`],
  private: ["This conversation is private", "这是他人的私密对话"],
  forAdmins: ["Only an owner can read it, and has to give a reason.", "只有所有者能查看，并且必须说明原因。"],
  forOwners: [
    "As an owner you can read it. Your name and your reason go into the audit log.",
    "作为所有者，你可以查看。你的名字和查看原因会记入审计日志。",
  ],
  open: ["Read it…", "查看…"],
  question: ["Read this conversation?", "要查看这段对话吗？"],
  reason: ["Reason", "原因"],
  hint: ["Every admin can see it in the audit log.", "所有管理员都能在审计日志中看到。"],
  read: ["Read, and record it", "查看并记录"],
  recorded: [
    (reason: string) => `This is in the audit log: ${reason}`,
    (reason: string) => `已记入审计日志：${reason}`,
  ],
});

export function Conversation({ id }: { id: string }): ReactNode {
  const found = useApi("GET /api/sessions/:id", { id });
  const [reason, setReason] = useState<string>();
  const saving = useMutation({ mutationFn: (as: (typeof FORMATS)[number]) => saveAudited(id, reason ?? "", as) });
  const { data: session } = found;
  const exports = FORMATS.map((as) =>
    session?.own ? (
      <a
        key={as.format}
        className={buttonClass()}
        href={urlOf("GET /api/sessions/:id/export", { id, format: as.format })}
        download
      >
        <Download aria-hidden />
        {as.label}
      </a>
    ) : (
      reason && (
        <Button key={as.format} icon={Download} busy={saving.isPending} onClick={() => saving.mutate(as)}>
          {as.label}
        </Button>
      )
    ),
  );
  return (
    <Page
      title={session ? titleOf(session) : facts.title}
      intro={session && <About session={session} />}
      actions={
        <>
          <Link
            href={session?.own === false ? "/conversations?of=everybody" : "/conversations"}
            className={buttonClass("quiet")}
          >
            <ArrowLeft aria-hidden />
            {text.back}
          </Link>
          {exports}
        </>
      }
    >
      {reason && <Notice tone="warn">{text.recorded(reason)}</Notice>}
      <Problem error={saving.error} />
      <Card>
        <Loaded from={found}>
          {({ own }) => (own || reason ? <Transcript id={id} reason={reason} /> : <Locked onReason={setReason} />)}
        </Loaded>
      </Card>
    </Page>
  );
}

function About({ session }: { session: Session }): ReactNode {
  const { own, agent, entries, activeAt } = session;
  const parts = [...(own ? [] : [channelOf(session)]), `${facts.agent} ${agent}`, text.count(formatCount(entries))];
  return (
    <>
      {parts.join(" · ")}
      {activeAt && " · "}
      {activeAt && <Time at={activeAt} />}
    </>
  );
}

function Locked({ onReason }: { onReason(reason: string): void }): ReactNode {
  const isOwner = isAtLeast(useMe(), "owner");
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Empty
        icon={Lock}
        title={text.private}
        action={isOwner && <Button onClick={() => setAsking(true)}>{text.open}</Button>}
      >
        {isOwner ? text.forOwners : text.forAdmins}
      </Empty>
      {isAsking && (
        <FormDialog
          title={text.question}
          verb={text.read}
          action={{ isPending: false, error: null }}
          onClose={() => setAsking(false)}
          onSubmit={(field) => onReason(field("reason").replaceAll(/\s+/g, " ").trim())}
        >
          <Input name="reason" label={text.reason} hint={text.hint} required pattern=".*\S.*" maxLength={300} />
        </FormDialog>
      )}
    </>
  );
}

/** A link cannot make a POST. */
async function saveAudited(id: string, reason: string, { format, extension }: (typeof FORMATS)[number]): Promise<void> {
  const { path, ...request } = requestFor("POST /api/sessions/:id/export", { id, format, reason });
  const file = await (await accepted(await fetch(path, request))).blob();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `conversation-${id.slice(0, 8)}.${extension}`;
  link.click();
  URL.revokeObjectURL(link.href);
}
