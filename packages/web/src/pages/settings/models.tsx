import { Cpu, Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { formatDuration } from "../../lib/format.ts";
import { words } from "../../lib/language.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Card } from "../../ui/page.tsx";
import { Badge, Empty } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import type { Settings } from "./config-change.tsx";
import { ModelForm } from "./model-form.tsx";
import { RemoveDialog } from "./remove-dialog.tsx";
import { TestDialog } from "./test-dialog.tsx";
import { HIDDEN, modelsIn, valueAt } from "./values.ts";

const text = words({
  title: ["Models", "模型"],
  intro: ["The default and its fallbacks are chosen under General.", "默认模型和备用模型在“常规”中选择。"],
  add: ["Add a model", "添加模型"],
  none: ["No model yet", "还没有模型"],
  how: ["The assistant cannot answer until it has one.", "添加模型后助手才能回答。"],
  model: ["Model", "模型"],
  key: ["Key", "密钥"],
  saved: ["In the config", "已存入配置"],
  noKey: ["None here", "未在此设置"],
  isDefault: ["Default", "默认"],
  test: ["Test", "测试"],
  took: [(time: string) => `It took ${time}.`, (time) => `用时 ${time}。`],
});

export function Models({ settings }: { settings: Settings }): ReactNode {
  const [open, setOpen] = useState<{ to: "edit" | "test" | "remove"; index: number; name: string; revision: string }>();
  const rows = modelsIn(settings.values).map((keys, index) => ({ keys, index, name: String(keys.model_name) }));
  const usual = String(valueAt(settings.values, ["agents", "defaults", "model"]) ?? rows[0]?.name).toLowerCase();
  const close = (): void => setOpen(undefined);
  const opener = (to: "edit" | "test" | "remove", index: number, name: string) => () =>
    setOpen({ to, index, name, revision: settings.revision });
  const add = (
    <Button icon={Plus} onClick={opener("edit", rows.length, text.add)}>
      {text.add}
    </Button>
  );
  return (
    <Card title={text.title} intro={text.intro} actions={add}>
      <Table
        label={text.title}
        rows={rows}
        keyOf={({ index }) => index}
        empty={
          <Empty icon={Cpu} title={text.none}>
            {text.how}
          </Empty>
        }
        columns={[
          {
            heading: common.name,
            cell: ({ name }) => (
              <span className="row">
                <strong>{name}</strong>
                {name.toLowerCase() === usual && <Badge tone="accent">{text.isDefault}</Badge>}
              </span>
            ),
          },
          {
            heading: text.model,
            cell: ({ keys }) => (
              <>
                {String(keys.model)}
                <p className="muted">{String(keys.api_base ?? "")}</p>
              </>
            ),
          },
          {
            heading: text.key,
            cell: ({ keys: { api_key } }) =>
              api_key === HIDDEN ? text.saved : api_key ? <code>{String(api_key)}</code> : text.noKey,
          },
        ]}
        actions={({ index, name }) => (
          <>
            <Button kind="quiet" onClick={opener("test", index, name)}>
              {text.test}
            </Button>
            <IconButton icon={Pencil} label={`${common.edit} ${name}`} onClick={opener("edit", index, name)} />
            <IconButton icon={Trash2} label={`${common.delete} ${name}`} onClick={opener("remove", index, name)} />
          </>
        )}
      />
      {open?.to === "edit" && (
        <Dialog title={open.name} onClose={close}>
          <ModelForm settings={settings} index={open.index} onSaved={close} />
        </Dialog>
      )}
      {open?.to === "test" && (
        <TestDialog
          name={open.name}
          onClose={close}
          test={async () => {
            const { ms = 0, ...tried } = await call("POST /api/setup/test-model", { index: open.index });
            return { message: text.took(formatDuration(ms)), ...tried };
          }}
        />
      )}
      {open?.to === "remove" && (
        <RemoveDialog {...open} changes={[{ path: ["model_list", open.index], value: null }]} onClose={close} />
      )}
    </Card>
  );
}
