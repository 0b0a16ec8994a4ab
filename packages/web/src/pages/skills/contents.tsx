import type { OutputOf } from "@picofleet/api/calls";
import type { ReactNode } from "react";
import { formatBytes } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { TextArea } from "../../ui/field.tsx";

const text = words({
  instructions: ["Instructions", "指令"],
  files: ["Files", "文件"],
});

/** As plain text, since rendered Markdown can hide what the model is told. */
export function Contents({ body, files }: OutputOf<"GET /api/agents/:agent/skills/:tier/:folder">): ReactNode {
  const list = files.map(({ path, bytes }) => `${path} (${formatBytes(bytes)})`).join("\n");
  return (
    <>
      <TextArea code readOnly label={text.instructions} rows={12} value={body} />
      {files.length > 1 && <TextArea code readOnly label={text.files} rows={Math.min(files.length, 5)} value={list} />}
    </>
  );
}
