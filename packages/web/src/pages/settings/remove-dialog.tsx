import type { ReactNode } from "react";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { type Change, ChangeOutcome, useConfigChange } from "./config-change.tsx";

const text = words({
  title: [(name: string) => `Delete ${name}?`, (name) => `删除 ${name}？`],
  effect: ["It leaves the config, with its secrets. Conversations stay.", "它及其密钥将从配置中删除，对话记录会保留。"],
});

interface RemoveDialogProps {
  name: string;
  changes: Change[];
  revision: string;
  onClose(): void;
}

export function RemoveDialog({ name, changes, revision, onClose }: RemoveDialogProps): ReactNode {
  const change = useConfigChange(onClose);
  return (
    <FormDialog
      danger
      title={text.title(name)}
      verb={common.delete}
      action={{ isPending: change.isPending, error: null }}
      onSubmit={() => change.mutate({ changes, revision })}
      onClose={onClose}
    >
      <p>{text.effect}</p>
      <ChangeOutcome change={change} />
    </FormDialog>
  );
}
