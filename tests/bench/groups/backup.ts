import assert from "node:assert/strict";
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scoped } from "../cleanup.ts";
import { openDatabase } from "../database.ts";
import { type Deployment, deploy } from "../deployment.ts";
import { range, rareWord, sentence, usualAndTenfold } from "../inputs.ts";
import { counted, type Profile, type Report, type Table, timed } from "../report.ts";
import { ENTRIES_IN_A_SESSION, findable, newTeam } from "../seed.ts";
import { calling, turn } from "../turn.ts";

const MESSAGES_IN_A_CHAT = 50;

/** A nanobot home. Every message holds `mark`. */
function writeOldHome(folder: string, chats: number[], mark: string): void {
  function write(path: string, content: string) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  write("config.json", JSON.stringify({ channels: { telegram: { enabled: true, token: "1:old", allowFrom: chats } } }));
  write("workspace/memory/MEMORY.md", findable(chats.length, 15).join("\n\n"));
  for (const chat of chats) {
    const messages = range(MESSAGES_IN_A_CHAT).map((index) => ({
      role: index % 2 ? "assistant" : "user",
      content: `${mark} ${sentence(25)}`,
    }));
    const rows = [{ _type: "metadata", key: `telegram:${chat}` }, ...messages];
    write(`workspace/sessions/telegram_${chat}.jsonl`, rows.map((row) => JSON.stringify(row)).join("\n"));
  }
}

async function backUpAndRestore(table: Table, deployment: Deployment, sessions: number) {
  const database = await openDatabase(deployment);
  const team = await newTeam(deployment, database);
  await team.growTo(sessions);
  const size = `${team.size}, ${counted(sessions * ENTRIES_IN_A_SESSION, "messages")}`;
  const archive = join(deployment.folder, "backup.tar.gz");
  // A restore gives sessions new ids, and the checks add to the log of their own chat.
  const contents = () =>
    database.rows(`select count(*) as entries, sum(length(entry)) as bytes, (select count(*) from memories) as memories
      from session_log join sessions on id = session_id where route not like '%"${team.chat.id}"%'`);
  /** The shell prints that number only if the command has succeeded. */
  const run = (command: string) =>
    turn(team.chat, calling("exec", { command: `${command} && expr 6 '*' 7007` }, "42042"))();

  await run(`head -c ${sessions * 1000} /dev/urandom | split -b 50000 - part && sha256sum part* > sums`);
  const before = await contents();
  const backupMs = await timed(() => deployment.cli(["backup", archive]));
  await run("rm part*");
  await database.execute("delete from session_log where session_id = 'seeded0'");
  const restoreMs = await timed(() => deployment.cli(["restore", archive, "--replace"]));
  assert.deepEqual(await contents(), before);
  await run("sha256sum --quiet -c sums");
  table.add(["`backup`", size], backupMs);
  table.add(["The archive", size], statSync(archive).size / 1e6, "MB");
  table.add(["`restore --replace`", size], restoreMs);
}

export async function measure(profile: Profile, report: Report) {
  const table = report.table("Backup, restore and import", profile);
  table.note("While picofleet runs. For each session there is also 1 kB of files that do not compress.");
  for (const sessions of usualAndTenfold(1000)) {
    await scoped(async () => backUpAndRestore(table, await deploy(profile), sessions));
  }

  const deployment = await deploy(profile);
  const database = await openDatabase(deployment);
  for (const count of usualAndTenfold(20)) {
    const [mark, chats] = [rareWord(), range(count).map(() => deployment.newChat().id)];
    const folder = join(deployment.folder, mark);
    writeOldHome(folder, chats, mark);
    const size = `${counted(count, "chats")}, ${counted(count * MESSAGES_IN_A_CHAT, "messages")}`;
    await table.once(["`migrate nanobot`", size], async () => {
      const output = await deployment.cli(["migrate", "nanobot", folder, "--owner", "terminal", "--yes"]);
      const imported = `select count(*) from session_log where entry like '%${mark} %'`;
      return async () => assert.equal(await database.number(imported), count * MESSAGES_IN_A_CHAT, output);
    });
  }
}
