import type { OutputOf } from "@picofleet/api/calls";
import { type ReactNode, useState } from "react";
import { useAction } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input } from "../../ui/field.tsx";
import { Card } from "../../ui/page.tsx";
import { Badge } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import styles from "./people.module.css";
import { formatLimit, LIMIT_KINDS, type LimitKind, limitNames } from "./words.ts";

export type Person = OutputOf<"GET /api/people/:id">;

const text = words({
  title: ["Budget", "预算"],
  intro: ["A limit of their own comes before their role's.", "单独设置的限额优先于角色限额。"],
  edit: ["Set a budget", "设置预算"],
  kind: ["Limit", "项目"],
  used: ["Used", "已用"],
  inForce: ["In force", "当前限额"],
  configured: ["Default", "默认限额"],
  own: ["Own", "单独设置"],
  how: [
    "Leave a field empty for what their role or the config says, or write “unlimited”. A limit in dollars refuses models that have no known price.",
    "留空则沿用角色或配置的限额，也可以填写“不限”。设置费用限额后，将无法使用价格未知的模型。",
  ],
  unlimited: ["unlimited", "不限"],
});

function limitOf({ budget, configured }: Person, kind: LimitKind): number | "unlimited" | undefined {
  return budget[kind] ?? configured[kind];
}

function Used({ person, kind }: { person: Person; kind: LimitKind }): ReactNode {
  const [used = 0, limit] = [person.used[kind], limitOf(person, kind)];
  return (
    <>
      {formatLimit(kind, used)}
      {typeof limit === "number" && (
        <progress
          className={styles.meter}
          aria-label={limitNames[kind]}
          data-full={used >= limit}
          value={used >= limit ? 1 : used / limit}
        />
      )}
    </>
  );
}

export function Budget({ person, isEditable }: { person: Person; isEditable: boolean }): ReactNode {
  const [isEditing, setEditing] = useState(false);
  const edit = isEditable && <Button onClick={() => setEditing(true)}>{text.edit}</Button>;
  return (
    <Card title={text.title} intro={text.intro} actions={edit}>
      <Table
        label={text.title}
        rows={LIMIT_KINDS}
        keyOf={(kind) => kind}
        columns={[
          { heading: text.kind, cell: (kind) => limitNames[kind] },
          { heading: text.used, cell: (kind) => <Used person={person} kind={kind} /> },
          {
            heading: text.inForce,
            cell: (kind) => (
              <div className="row">
                {formatLimit(kind, limitOf(person, kind))}
                {person.budget[kind] !== undefined && <Badge tone="accent">{text.own}</Badge>}
              </div>
            ),
          },
          { heading: text.configured, cell: (kind) => formatLimit(kind, person.configured[kind]) },
        ]}
      />
      {isEditing && <EditBudget person={person} onClose={() => setEditing(false)} />}
    </Card>
  );
}

/** What is no number goes as it was typed, and the API says what is wrong with it. */
function parsed(typed: string): number | string {
  const plain = typed.normalize("NFKC").trim().toLowerCase();
  if (plain === text.unlimited) return "unlimited";
  // A comma counts only between groups of three digits, since it is a decimal mark to many.
  return /^\$?(\d+|\d{1,3}(,\d{3})+)?(\.\d+)?$/.test(plain) && /\d/.test(plain)
    ? Number(plain.replaceAll(/[$,]/g, ""))
    : plain;
}

function EditBudget({ person, onClose }: { person: Person; onClose(): void }): ReactNode {
  const save = useAction("PUT /api/people/:id/budget", onClose);
  function submit(field: (name: string) => string): void {
    const given = LIMIT_KINDS.filter((kind) => field(kind).trim()).map((kind) => [kind, parsed(field(kind))]);
    save.mutate({ id: person.id, budget: Object.fromEntries(given) });
  }
  return (
    <FormDialog title={text.edit} verb={common.save} action={save} onClose={onClose} onSubmit={submit}>
      <p className="muted">{text.how}</p>
      {LIMIT_KINDS.map((kind) => (
        <Input
          key={kind}
          name={kind}
          label={limitNames[kind]}
          autoComplete="off"
          defaultValue={person.budget[kind] === "unlimited" ? text.unlimited : person.budget[kind]}
          placeholder={formatLimit(kind, person.configured[kind])}
        />
      ))}
    </FormDialog>
  );
}
