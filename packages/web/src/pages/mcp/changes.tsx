// What an owner does to the config from this page.
import { mcpServerName } from "@picofleet/config/mcp-name";
import { readPasted } from "@picofleet/config/pasted-servers";
import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Input, TextArea } from "../../ui/field.tsx";
import { ChangeOutcome, useConfigChange } from "../settings/config-change.tsx";
import { RemoveDialog } from "../settings/remove-dialog.tsx";

const SERVERS = ["mcp", "servers"];
const EXAMPLE = '{ "mcpServers": { "docs": { "url": "https://example.com/mcp" } } }';

const text = words({
  add: ["Add a server", "添加服务器"],
  pasted: ["Its JSON, or its address", "服务器的 JSON 或地址"],
  from: ["As the server's own instructions give it, for any client.", "照服务器说明中为任意客户端给出的内容粘贴即可。"],
  nameHint: ["Needed only if what you pasted has none.", "仅在粘贴的内容中没有名称时需要。"],
  taken: [(name: string) => `There is a server named ${name} already.`, (name) => `已有名为 ${name} 的服务器。`],
  remove: [(name: string) => `Delete ${name}`, (name) => `删除 ${name}`],
});

/** The keys in the file, by the names that tools have. */
function useServerKeys(): { keys: Map<string, string>; revision: string | undefined } {
  const { values, revision } = useApi("GET /api/settings", {}).data ?? {};
  const servers = (values?.mcp as { servers?: object } | undefined)?.servers ?? {};
  return { keys: new Map(Object.keys(servers).map((key) => [mcpServerName(key), key])), revision };
}

export function AddServer(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button kind="primary" icon={Plus} onClick={() => setOpen(true)}>
        {text.add}
      </Button>
      {isOpen && <AddDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function AddDialog({ onClose }: { onClose(): void }): ReactNode {
  const { keys, revision } = useServerKeys();
  const change = useConfigChange(onClose);
  const [error, setError] = useState<Error | null>(null);

  function add(field: (name: string) => string): void {
    const pasted = field("pasted").trim();
    const json = /^https?:\/\//i.test(pasted) ? JSON.stringify({ url: pasted }) : pasted;
    setError(null);
    try {
      const changes = readPasted(json, field("name").trim() || undefined).servers.map(([typed, value]) => {
        const name = mcpServerName(typed) || typed;
        if (keys.has(name)) throw new Error(text.taken(name));
        return { path: [...SERVERS, name], value };
      });
      change.mutate({ changes, revision });
    } catch (mistake) {
      setError(mistake as Error);
    }
  }

  return (
    <FormDialog
      wide
      title={text.add}
      verb={common.add}
      action={{ isPending: change.isPending || !revision, error }}
      onClose={onClose}
      onSubmit={add}
    >
      <TextArea code name="pasted" label={text.pasted} hint={text.from} placeholder={EXAMPLE} rows={8} required />
      <Input name="name" label={common.name} hint={text.nameHint} />
      <ChangeOutcome change={change} />
    </FormDialog>
  );
}

export function RemoveServer({ name }: { name: string }): ReactNode {
  const { keys, revision } = useServerKeys();
  const [isOpen, setOpen] = useState(false);
  const key = keys.get(name);
  if (!key || !revision) return null;
  const changes = [{ path: [...SERVERS, key], value: null }];
  return (
    <>
      <IconButton icon={Trash2} label={text.remove(name)} onClick={() => setOpen(true)} />
      {isOpen && <RemoveDialog name={name} changes={changes} revision={revision} onClose={() => setOpen(false)} />}
    </>
  );
}
