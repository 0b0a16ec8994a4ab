// Changing the config from any page: `useConfigChange`, with `ChangeOutcome` under the form.
import { ApiError, type InputOf, type OutputOf } from "@picofleet/api/calls";
import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { call, queries } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { Notice, Problem } from "../../ui/states.tsx";
import { Paste, type PasteHints } from "./paste.tsx";

export type Settings = OutputOf<"GET /api/settings">;
export type Edit = OutputOf<"PATCH /api/settings">;
export type ConfigProblem = Edit["problems"][number];
export type Change = InputOf<"PATCH /api/settings">["changes"][number];

/** With a `revision`, the change is refused if the file has changed since that was read. */
export type ChangeRequest = { changes: Change[]; revision?: string } & PasteHints;
type ConfigChange = UseMutationResult<Edit, Error, ChangeRequest>;

const text = words({
  invalid: ["Nothing was saved", "未保存任何内容"],
  conflict: ["The config was changed elsewhere", "配置已在别处被修改"],
  reloadWhy: [
    "Nothing was saved, so that the other change is not lost. Reload, and make yours again.",
    "为避免覆盖那次修改，本次未保存。请重新加载后再改。",
  ],
  reload: ["Reload", "重新加载"],
});

/** `onSaved` runs only if the file was written, after the page has read everything again. */
export function useConfigChange(onSaved?: () => void): ConfigChange {
  return useMutation({
    mutationFn: ({ changes, revision }: ChangeRequest) => call("PATCH /api/settings", { changes, revision }),
    async onSuccess({ outcome }) {
      if (outcome !== "saved") return;
      await queries.invalidateQueries();
      onSaved?.();
    },
  });
}

/** Why a change was not saved, or what to paste where the config is read-only. `atFields` are keys that the form marks. */
export function ChangeOutcome({ change, atFields }: { change: ConfigChange; atFields?: string[] }): ReactNode {
  const { data, error, variables } = change;
  if (error) return <SaveProblem error={error} />;
  if (data?.outcome === "paste" && variables) return <Paste edit={data} {...variables} />;
  return <Problems problems={data?.problems} atFields={atFields} />;
}

export function SaveProblem({ error }: { error: Error | null }): ReactNode {
  if (!(error instanceof ApiError && error.status === 409)) return <Problem error={error} />;
  return (
    <Notice tone="bad" title={text.conflict} action={<Button onClick={() => location.reload()}>{text.reload}</Button>}>
      {text.reloadWhy}
    </Notice>
  );
}

export function Problems({
  problems = [],
  atFields = [],
}: {
  problems?: ConfigProblem[];
  atFields?: string[];
}): ReactNode {
  const rest = problems.filter(({ key }) => !atFields.includes(key));
  if (rest.length === 0) return null;
  return (
    <Notice tone="bad" title={text.invalid}>
      {rest.map(({ key, message }) => (
        <p key={key + message}>
          {key && <code>{key}</code>} {message}
        </p>
      ))}
    </Notice>
  );
}
