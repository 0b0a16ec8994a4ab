import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { agentSettings } from "@picofleet/config";
import { TEMPLATES } from "@picofleet/console/templates";
import { fillWorkspace } from "@picofleet/console/workspace";
import { HEARTBEAT_FILE, PROMPT_FILES } from "@picofleet/protocol";
import type { OldAgent } from "../plan.ts";
import type { Source } from "../read/source.ts";
import { keyOf, type Settled, type Step } from "./step.ts";

const MAX_PROMPT_BYTES = 100_000;
const FRONT_MATTER = /^---\r?\n[\w-]+:.*?\n---\s*/s;
/** What comes before these in the gateways' templates explains the file, and would be taken for tasks. */
const TASKS = [
  /Add your heartbeat tasks below this line:(.*)/is,
  /^## Active Tasks\s*$(.*?)(?=^## Completed|(?![\s\S]))/ims,
];
const OLD_WAYS = /MEMORY\.md|memory\/|HEARTBEAT\.md/;

/** Where that agent's files go. Undefined if they may not go there. */
export function workspaceFor(move: Settled, agent: OldAgent): string | undefined {
  const { source, config } = move;
  const what = `the workspace of ${agent.name}`;
  if (!move.hasAgent(agent.name)) return source.leave("file", what, `There is no agent ${agent.name}.`);
  const { workspace } = agentSettings(config, agent.name);
  if (!source.holds(existsSync(workspace) ? realpathSync(workspace) : workspace)) return workspace;
  return source.leave("file", what, "Your config puts it in the old gateway's folder, which is never written to.");
}

export function planPrompts(move: Settled, agent: OldAgent, folder: string): Step[] {
  const { source, ledger } = move;
  return [...PROMPT_FILES, HEARTBEAT_FILE].flatMap((name): Step | [] => {
    const text = oldPrompt(source, agent.workspace, name);
    if (!text) return [];
    const item = { area: "file", what: agent.name === "main" ? name : `${name} of ${agent.name}` } as const;
    const key = keyOf("prompt", agent.name, name, hash("sha256", text));
    if (ledger.has(key)) return { ...item, status: "earlier" };
    const fileNow = (): string =>
      join(
        folder,
        (existsSync(folder) && readdirSync(folder).find((each) => each.toLowerCase() === name.toLowerCase())) || name,
      );
    const isFree = (): boolean =>
      !existsSync(fileNow()) || readFileSync(fileNow(), "utf8") === TEMPLATES[name as keyof typeof TEMPLATES];
    if (!isFree()) return { ...item, status: "kept", note: "The workspace has its own." };
    return {
      ...item,
      status: "new",
      note: OLD_WAYS.test(text)
        ? "It speaks of memory or heartbeat files. Here those are tools, so look it over."
        : undefined,
      async write(store) {
        fillWorkspace(folder, agent.name);
        if (!isFree()) return;
        // A running gateway must not read half of it.
        const draft = join(folder, `.${name}.${process.pid}`);
        writeFileSync(draft, text, { mode: 0o600, flush: true });
        renameSync(draft, fileNow());
        await store.transaction((tx) => ledger.mark(tx, key));
      },
    };
  });
}

function oldPrompt(source: Source, workspace: string, name: string): string | undefined {
  const files = source.list("file", workspace);
  const named = (wanted: string): string | undefined =>
    files.find((file) => basename(file).toLowerCase() === wanted.toLowerCase());
  // PicoClaw reads AGENT.md in place of AGENTS.md.
  const newer = name === "AGENTS.md" && source.gateway === "picoclaw" ? named("AGENT.md") : undefined;
  const [file, older] = [newer ?? named(name), newer && named(name)];
  if (older) source.leave("file", source.nameOf(older), "PicoClaw used AGENT.md in its place.");
  const text = file && source.text("file", file, MAX_PROMPT_BYTES);
  if (!file || !text?.trim()) return undefined;
  // Either would keep the gateway from starting.
  if (/[\0\uFFFD]/.test(text))
    return source.leave("file", source.nameOf(file), "It holds characters that are not text.");
  if (newer && FRONT_MATTER.test(text)) {
    source.leave(
      "setting",
      `the front matter of ${source.nameOf(file)}`,
      "Its tools and skills go into the config. Set a model or MCP servers there yourself.",
    );
  }
  const tasks =
    name === HEARTBEAT_FILE
      ? TASKS.map((pattern) => pattern.exec(text)?.[1]).find((each) => each !== undefined)
      : undefined;
  if (tasks !== undefined) {
    source.leave("file", `all but the tasks of ${source.nameOf(file)}`, "Its explanations would be taken for tasks.");
  }
  return tasks?.trimStart() ?? (newer ? text.replace(FRONT_MATTER, "") : text);
}
