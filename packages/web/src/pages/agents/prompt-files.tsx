import type { OutputOf } from "@picofleet/api/calls";
import { type ReactNode, useEffect, useState } from "react";
import { useAction, useApi } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { Choice } from "../../ui/choice.tsx";
import { TextArea } from "../../ui/field.tsx";
import { Card } from "../../ui/page.tsx";
import { Loaded, Notice, Problem } from "../../ui/states.tsx";

type PromptFile = OutputOf<"GET /api/agents/:agent/files">["files"][number];

const text = words({
  title: ["Prompt files", "提示词文件"],
  file: ["File", "文件"],
  applies: ["Saved. It applies from the next turn.", "已保存，从下一回合起生效。"],
  discard: ["Discard changes", "放弃修改"],
  readOnly: [
    "This folder is read-only here. Change the files where they come from, such as the chart's prompts.",
    "此目录为只读。请在文件的来源处修改，例如 Helm chart 的 prompts。",
  ],
});

const purposes = words({
  "IDENTITY.md": ["Who the assistant is. Everybody's chats see it.", "助手是谁。所有人的对话都会用到。"],
  "SOUL.md": ["Its character and tone. Everybody's chats see it.", "它的性格和语气。所有人的对话都会用到。"],
  "AGENTS.md": [
    "How it works, and what it knows of your team. Everybody's chats see it.",
    "它的工作方式和对团队的了解。所有人的对话都会用到。",
  ],
  "TOOLS.md": [
    "Notes on the programs that are installed. Everybody's chats see it.",
    "关于已安装程序的说明。所有人的对话都会用到。",
  ],
  "USER.md": ["About the owner. Only an owner's direct chats see it.", "关于所有者。仅所有者的私聊会用到。"],
  "HEARTBEAT.md": ["Tasks to look through regularly, for the owner.", "为所有者定期检查的任务。"],
});

export function PromptFiles({ agent }: { agent: string }): ReactNode {
  const listing = useApi("GET /api/agents/:agent/files", { agent });
  const [name, setName] = useState<PromptFile["name"]>("IDENTITY.md");
  // A draft keeps the version that it began from, so that saving it cannot undo somebody else's edit.
  const [drafts, setDrafts] = useState<Partial<Record<PromptFile["name"], PromptFile>>>({});
  const drop = (file: PromptFile["name"]): void => setDrafts(({ [file]: _, ...others }) => others);
  const save = useAction("PUT /api/agents/:agent/files/:name", (file) => drop(file.name));
  useWarningOnLeaving(Object.keys(drafts).length > 0);
  const draft = drafts[name];
  const isAboutThis = save.variables?.name === name;

  return (
    <Card title={text.title}>
      <Loaded from={listing}>
        {({ files, writable }) => {
          const shown = draft ?? files.find((file) => file.name === name);
          const options = Object.fromEntries(
            files.map((file) => [file.name, `${file.name}${drafts[file.name] ? " •" : ""}`]),
          );
          return (
            <>
              {!writable && <Notice>{text.readOnly}</Notice>}
              <Choice label={text.file} options={options} value={name} onChange={setName} />
              <TextArea
                bare
                code
                label={name}
                hint={purposes[name]}
                rows={12}
                readOnly={!writable || save.isPending}
                value={shown?.text}
                onChange={({ target }) => shown && setDrafts({ ...drafts, [name]: { ...shown, text: target.value } })}
              />
              {draft && isAboutThis && <Problem error={save.error} />}
              {writable && (
                <div className="row">
                  <Button
                    kind="primary"
                    disabled={!draft}
                    busy={save.isPending}
                    onClick={() => draft && save.mutate({ agent, ...draft })}
                  >
                    {common.save}
                  </Button>
                  {draft && (
                    <Button kind="quiet" onClick={() => drop(name)}>
                      {text.discard}
                    </Button>
                  )}
                  <span className="muted" role="status">
                    {!draft && isAboutThis && save.isSuccess && text.applies}
                  </span>
                </div>
              )}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

function useWarningOnLeaving(isUnsaved: boolean): void {
  useEffect(() => {
    const listening = new AbortController();
    if (isUnsaved) addEventListener("beforeunload", (event) => event.preventDefault(), { signal: listening.signal });
    return () => listening.abort();
  }, [isUnsaved]);
}
