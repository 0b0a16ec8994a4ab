import { type ReactNode, useRef, useState } from "react";
import { useAction } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/page.tsx";
import { Notice } from "../../ui/states.tsx";
import { SaveProblem, type Settings } from "./config-change.tsx";
import { Paste } from "./paste.tsx";
import styles from "./settings.module.css";

const text = words({
  title: ["Config file", "配置文件"],
  intro: [
    "Every setting, in JSON5. A mark such as <hidden 1> keeps its secret: to change one, type over the whole mark.",
    "全部设置，格式为 JSON5。<hidden 1> 这样的标记会保留对应的密钥；如需更改，请替换整个标记。",
  ],
  invalid: ["Nothing was saved", "未保存任何内容"],
  line: [(line: number) => `Line ${line}`, (line) => `第 ${line} 行`],
  check: ["Check", "检查"],
  discard: ["Discard changes", "放弃修改"],
});

export function FileEditor({ settings }: { settings: Settings }): ReactNode {
  const [draft, setDraft] = useState<{ text: string; revision: string }>();
  const save = useAction("PUT /api/settings", ({ outcome }) => {
    if (outcome !== "saved") return;
    setDraft(undefined);
    document.querySelector("h1")?.scrollIntoView({ block: "end" });
  });
  const area = useRef<HTMLTextAreaElement>(null);
  const shown = draft ?? { text: settings.text.replaceAll("\r\n", "\n"), revision: settings.revision };
  const lines = shown.text.split("\n");
  const problems = save.data?.problems ?? [];

  function goTo(line: number): void {
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    area.current?.focus({ preventScroll: true });
    area.current?.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    area.current?.previousElementSibling?.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  return (
    <Card title={text.title} intro={text.intro}>
      <div className={styles.editor}>
        <div aria-hidden>
          {lines
            .map((_, index) => index + 1)
            .map((number) => (
              <div key={number} className={problems.some(({ line }) => line === number) ? styles.wrong : undefined}>
                {number}
              </div>
            ))}
        </div>
        <textarea
          ref={area}
          aria-label={text.title}
          aria-invalid={problems.length > 0}
          value={shown.text}
          rows={lines.length + 1}
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
          onChange={({ target }) => setDraft({ text: target.value, revision: shown.revision })}
        />
      </div>
      <SaveProblem error={save.error} />
      {problems.length > 0 && (
        <Notice tone="bad" title={text.invalid}>
          {problems.map(({ key, line, message }) => (
            <p key={`${line}${key}${message}`}>
              {line && (
                <button type="button" className={styles.jump} onClick={() => goTo(line)}>
                  {text.line(line)}
                </button>
              )}{" "}
              {key && <code>{key}</code>} {message}
            </p>
          ))}
        </Notice>
      )}
      <div className="row">
        <Button kind="primary" busy={save.isPending} disabled={!draft} onClick={() => save.mutate(shown)}>
          {settings.place === "here" ? common.save : text.check}
        </Button>
        {draft && (
          <Button
            kind="quiet"
            onClick={() => {
              setDraft(undefined);
              save.reset();
            }}
          >
            {text.discard}
          </Button>
        )}
      </div>
      {save.data?.outcome === "paste" && <Paste edit={save.data} />}
    </Card>
  );
}
