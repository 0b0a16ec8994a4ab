import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { deploy } from "../deployment.ts";
import { lines, range, rareWord, sentence, usualAndTenfold } from "../inputs.ts";
import { counted, type Label, type Profile, type Report } from "../report.ts";
import { calling, type Plan, shellCall, turn } from "../turn.ts";

export const MCP_SERVER = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/server-everything/dist/index.js",
);
const RUNS = 8;

export async function measure(profile: Profile, report: Report) {
  const table = report.table("Tools and MCP", profile);
  table.note("Each is a whole turn on Telegram, with one call.");
  const deployment = await deploy(profile, {
    settings: { mcpServers: { everything: { command: "node", args: [MCP_SERVER] } } },
  });

  /** In a chat of its own, so that no row pays for another's history. */
  async function time(label: Label, plan: () => Plan, { before, after }: { before?: Plan; after?: () => Plan } = {}) {
    const chat = deployment.newChat();
    if (before) await turn(chat, before)();
    await table.time(label, RUNS, () => turn(chat, plan()));
    if (after) await turn(chat, after())();
  }

  await turn(deployment.newChat(), shellCall())();
  await table.time("`exec`, a person's first", 5, () => turn(deployment.newChat(), shellCall()));
  await time("`exec`", shellCall);
  for (const length of usualAndTenfold(1500)) {
    const size = counted(length, "characters");
    const path = "notes.txt";
    let last = rareWord();
    const next = () => (last = rareWord());
    const write = () => calling("write_file", { path, content: `${lines(length)}\n${next()}` }, path);
    const read = () => calling("read_file", { path }, last);
    await time(["`write_file`", size], write, { after: read });
    await time(["`read_file`", size], read, { before: write() });
    const edit = () => calling("edit_file", { path, old_text: last, new_text: next() }, path);
    await time(["`edit_file`", size], edit, { before: write(), after: read });
    const append = () => calling("append_file", { path, content: `\n${next()}` }, path);
    await time(["`append_file`", size], append, { before: write(), after: read });
    const echo = (message = lines(length)) => calling("mcp__everything__echo", { message }, message);
    await time(["MCP call, stdio", size], echo);
  }
  for (const count of usualAndTenfold(20)) {
    const names = range(count).map(rareWord).sort();
    const before = calling("exec", { command: `touch ${names.join(" ")} && ls` }, names[0]);
    await time(["`list_dir`", counted(count, "files")], () => calling("list_dir", { path: "." }, names.at(-1)), {
      before,
    });
  }
  const sum = calling("mcp__everything__get-sum", { a: 20, b: 22 }, "is 42");
  await table.time("MCP call, a person's first", 2, () => turn(deployment.newChat(), sum));
  await time("`find_tools`", () => calling("find_tools", { query: `echo ${rareWord()}` }, "mcp__everything__echo"));

  let text = "";
  const fresh = () => (text = `${rareWord()} ${sentence(5)}`);
  await time("`memory`", () => calling("memory", { action: "save", text: fresh() }, "Saved"), {
    after: () => calling("recall", { query: text }, text),
  });
  await time("`todo`", () => calling("todo", { items: [`[x] ${fresh()}`] }, ""), {
    after: () => calling("todo", {}, text),
  });
  await time("`cron`", () => calling("cron", { action: "add", at: "in 20h", message: fresh() }, ""), {
    after: () => calling("cron", { action: "list" }, text.split(" ")[0]),
  });

  const parent = deployment.newChat();
  await table.time("`spawn`, with the subagent's turn", RUNS, () => {
    const reply = `${rareWord()} `;
    const delegate = async (task: string) => {
      const onRequest = ({ raw }) => assert(raw.includes(reply), "The subagent's answer did not come back");
      await turn(parent, { ...calling("spawn", { task }, ""), onRequest })();
      return "";
    };
    // Only the parent sees the subagent's answer, so that is where it is checked.
    return turn(delegate, { reply }, () => undefined);
  });
}
