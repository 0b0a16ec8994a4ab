import type { OutputOf } from "@picofleet/api/calls";
import { Eye, MailCheck, RotateCw, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useAction, usePages } from "../../lib/api.ts";
import { formatBytes } from "../../lib/format.ts";
import { isAtLeast, useMe } from "../../lib/me.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Card, Page } from "../../ui/page.tsx";
import { Badge, Empty, Loaded, Notice, Problem } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { describePlace } from "../turns/words.ts";
import { ReadDialog } from "./read.tsx";
import { text } from "./words.ts";

type Unsent = OutputOf<"GET /api/outbox">["items"][number];

const COLUMNS: Column<Unsent>[] = [
  {
    heading: text.to,
    kind: "short",
    cell: (reply) => (
      <>
        {reply.person?.name ?? reply.chat.id}
        <div className="muted">{describePlace(reply)}</div>
      </>
    ),
  },
  {
    heading: text.why,
    cell: ({ problem, mayHaveArrived, fileBytes, turnId }) => (
      <>
        {problem ?? text.inLine} {mayHaveArrived && <Badge tone="warn">{text.mayHaveArrived}</Badge>}{" "}
        {fileBytes !== undefined && <Badge>{text.file(formatBytes(fileBytes))}</Badge>}
        {turnId && (
          <div>
            <Link href={`/admin/turns/${turnId}`}>{text.timeline}</Link>
          </div>
        )}
      </>
    ),
  },
  { heading: text.written, kind: "short", cell: ({ createdAt }) => <Time at={createdAt} /> },
];

export default function DeadLettersPage(): ReactNode {
  return (
    <Page title={text.title} intro={text.intro}>
      <Replies state="dead" intro={text.deadIntro}>
        <Empty icon={MailCheck} title={text.noDead}>
          {text.noDeadHint}
        </Empty>
      </Replies>
      <Replies state="waiting" intro={text.waitingIntro}>
        <p className="muted">{text.noWaiting}</p>
      </Replies>
    </Page>
  );
}

/** `children` are shown while there are none. */
function Replies({
  state,
  intro,
  children,
}: {
  state: Unsent["state"];
  intro: string;
  children: ReactNode;
}): ReactNode {
  const isOwner = isAtLeast(useMe(), "owner");
  const replies = usePages("GET /api/outbox", { state }, { everyMs: 3000 });
  const [dropping, setDropping] = useState<number | "all">();
  const [reading, setReading] = useState<number>();
  const [done, setDone] = useState<string>();
  const retry = useAction("POST /api/outbox/retry", ({ count }) => setDone(count ? text.retried(count) : text.busy));
  const drop = useAction("POST /api/outbox/drop", ({ count }) => {
    setDropping(undefined);
    setDone(count ? text.dropped(count) : text.busy);
  });
  const choose = (which: number | "all") => (which === "all" ? { state, all: true } : { state, ids: [which] });
  const hasSome = Boolean(replies.data?.length);
  return (
    <Card
      title={text[state]}
      intro={hasSome && intro}
      actions={
        hasSome && (
          <>
            <Button icon={RotateCw} busy={retry.isPending} onClick={() => retry.mutate(choose("all"))}>
              {text.retryAll}
            </Button>
            <Button icon={Trash2} onClick={() => setDropping("all")}>
              {text.dropAll}
            </Button>
          </>
        )
      }
    >
      {retry.error ? <Problem error={retry.error} /> : done && <Notice>{done}</Notice>}
      <Loaded from={replies}>
        {(rows) => (
          <Table
            label={text[state]}
            rows={rows}
            keyOf={({ id }) => id}
            columns={COLUMNS}
            empty={children}
            actions={({ id }) => (
              <>
                {isOwner && <IconButton icon={Eye} label={text.read} onClick={() => setReading(id)} />}
                <IconButton
                  icon={RotateCw}
                  label={text.retry}
                  onClick={() => retry.isPending || retry.mutate(choose(id))}
                />
                <IconButton icon={Trash2} label={text.drop} onClick={() => setDropping(id)} />
              </>
            )}
          />
        )}
      </Loaded>
      {reading !== undefined && <ReadDialog id={reading} onClose={() => setReading(undefined)} />}
      {dropping !== undefined && (
        <FormDialog
          title={dropping === "all" ? text.dropEvery : text.dropOne}
          verb={dropping === "all" ? text.dropAll : text.drop}
          danger
          action={drop}
          onSubmit={() => drop.mutate(choose(dropping))}
          onClose={() => {
            drop.reset();
            setDropping(undefined);
          }}
        >
          <p>{text.dropWarning}</p>
        </FormDialog>
      )}
    </Card>
  );
}
