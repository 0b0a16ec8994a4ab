import type { OutputOf } from "@picofleet/api/calls";
import type { ReactNode } from "react";
import { useAction } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { Select, TextArea } from "../../ui/field.tsx";

export type Memory = OutputOf<"GET /api/memory">["items"][number];

interface Props {
  which: { shelf: "own" | "team"; agent: string };
  onClose(): void;
}

const text = words({
  add: ["Add to memory", "添加记忆"],
  edit: ["Edit this memory", "编辑记忆"],
  forget: ["Forget this?", "要忘记这条记忆吗？"],
  forgetVerb: ["Forget", "忘记"],
  text: ["Text", "内容"],
  kind: ["Kind", "类型"],
  fact: ["One fact", "一条事实"],
  user: ["My profile, in place of any there is", "我的简介（替换现有简介）"],
  many: ["Several, pasted as Markdown", "多条，以 Markdown 粘贴"],
});

export function AddMemory({ which, onClose }: Props): ReactNode {
  const save = useAction("POST /api/memory", onClose);
  const addAll = useAction("POST /api/memory/import", onClose);
  function submit(field: (name: string) => string): void {
    const kind = field("kind") as "fact" | "user" | "many";
    if (kind === "many") addAll.mutate({ ...which, markdown: field("text") });
    else save.mutate({ ...which, kind, text: field("text") });
  }
  return (
    <FormDialog
      title={text.add}
      verb={common.save}
      action={addAll.submittedAt > save.submittedAt ? addAll : save}
      onClose={onClose}
      onSubmit={submit}
    >
      <TextArea name="text" label={text.text} rows={5} required />
      <Select name="kind" label={text.kind}>
        <option value="fact">{text.fact}</option>
        {which.shelf === "own" && <option value="user">{text.user}</option>}
        <option value="many">{text.many}</option>
      </Select>
    </FormDialog>
  );
}

export function EditMemory({ which, memory, onClose }: Props & { memory: Memory }): ReactNode {
  const edit = useAction("PUT /api/memory/:id", onClose);
  return (
    <FormDialog
      title={text.edit}
      verb={common.save}
      action={edit}
      onClose={onClose}
      onSubmit={(field) => edit.mutate({ ...which, id: memory.id, text: field("text") })}
    >
      <TextArea name="text" label={text.text} rows={6} defaultValue={memory.text} required />
    </FormDialog>
  );
}

export function ForgetMemory({ which, memory, onClose }: Props & { memory: Memory }): ReactNode {
  const forget = useAction("DELETE /api/memory/:id", onClose);
  return (
    <FormDialog
      danger
      title={text.forget}
      verb={text.forgetVerb}
      action={forget}
      onClose={onClose}
      onSubmit={() => forget.mutate({ ...which, id: memory.id })}
    >
      <p className="lines">{memory.text}</p>
    </FormDialog>
  );
}
