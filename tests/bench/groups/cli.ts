import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "../../chaos/until.ts";
import { type Database, openDatabase, values } from "../database.ts";
import { type Deployment, deploy } from "../deployment.ts";
import { pick, range, rareWord, usualAndTenfold } from "../inputs.ts";
import type { Profile, Report, Table } from "../report.ts";
import { FIRST_SEEDED_CHAT, newTeam, type Team } from "../seed.ts";
import { turn } from "../turn.ts";
import { writeSkill } from "./skills.ts";
import { MCP_SERVER } from "./tools.ts";

type Run = ReturnType<typeof runner>;

/** Times a command whose output has to match, and gives that output. */
function runner(table: Table, deployment: Deployment, size: string) {
  return async (command: string, args: string[], expected: string | RegExp, input?: string) => {
    let output = "";
    await table.once([`\`${command}\``, size], async () => {
      output = await deployment.cli([...command.split(" "), ...args], input);
      const isRight = typeof expected === "string" ? output.includes(expected) : expected.test(output);
      assert(isRight, `It lacks ${expected}: ${output.slice(0, 500)}`);
    });
    return output;
  };
}

async function withoutStore(run: Run, { folder, home, env }: Deployment) {
  await run("--version", [], /^\d+\.\d+/);
  await run("config path", [], home);
  await run("config set", ["agents.defaults.max_steps", "41"], "max_steps");
  await run("config get", ["agents.defaults.max_steps"], "41");
  await run("config unset", ["agents.defaults.max_steps"], "max_steps");
  await run("config validate", ["--json"], /"ok": ?true/);
  await run("config schema", [], "model_list");
  await run("cron preview", ["--cron", "30 8 * * 1-5", "--tz", "UTC"], "08:30");
  await run("models list", [], "yardstick");
  await run("skills list-builtin", [], "weather");
  const name = rareWord();
  await run("mcp add", [name, "--", "node", MCP_SERVER], name);
  await run("mcp list", [], name);
  await run("mcp test", [name, "--call", "get-sum", "--arguments", '{"a":20,"b":22}'], "is 42");
  await run("mcp remove", [name], name);
  await run("auth login", ["openai"], /stored/i, `sk-${rareWord()}${rareWord()}`);
  await run("auth status", [], "openai");
  await run("auth logout", ["openai"], "openai");
  const skill = writeSkill(folder);
  await run("skills install", [skill.folder, "--yes"], skill.name);
  await run("skills show", [skill.name], skill.text);
  await run("skills remove", [skill.name], skill.name);
  await run("skills install-builtin", ["weather"], "weather");
  await run("models test", ["--json"], /"ok": ?true/);
  await run("doctor", ["--json"], /^\{\s*"ok": ?true/);
  await run("onboard", ["--model", `openai/${name}`, "--api-base", env.YARDSTICK_LLM_URL, "--use", "spare"], name);
}

async function people(run: Run, database: Database, { sessions, chat }: Team) {
  const [id, sender] = [`person${sessions - 1}`, String(FIRST_SEEDED_CHAT + sessions - 1)];
  const name = `Person ${sessions - 1}`;
  await run("people list", [], "Person ");
  await run("people role", ["telegram", sender, "admin"], "admin");
  await run("people budget", [id, "--daily-usd", "7"], "7");
  await run("people login", [id], "http://");
  await run("people remove", [id], name);
  await run("people restore", [id], name);
  await run("people log", [], name);
  await run("people audit", ["--json"], /^[[{]/);

  // Everybody is admitted here, so the requests of strangers are written directly.
  const [{ route }] = await database.rows(`select route from sessions where route like '%"${chat.id}"%'`);
  const strangers = range(2).map(() => ({
    code: range(8)
      .map(() => pick([..."BCDFGHJK"]))
      .join(""),
    id: rareWord(),
  }));
  const rows = strangers.map(({ code, id }) => [
    code,
    "telegram",
    id,
    JSON.stringify({ id, name: id }),
    route,
    Date.now() + 600_000,
  ]);
  await database.execute(`insert into pairings (code, account, sender_id, sender, route, expires_at) ${values(rows)}`);
  await run("people approve", [strangers[0].code], strangers[0].id);
  await run("people decline", [strangers[1].code], /declined/i);
  await run("people revoke", ["telegram", strangers[0].id], strangers[0].id);
}

async function memory(run: Run, { folder }: Deployment) {
  const whose = ["--person", `telegram:${FIRST_SEEDED_CHAT}`];
  const [added, edited, imported] = range(3).map(rareWord);
  const file = join(folder, "facts.md");
  writeFileSync(file, `- ${imported}\n`);
  await run("memory", [], String(FIRST_SEEDED_CHAT));
  await run("memory add", [...whose, added], /saved/i);
  const id = /"id": ?"(\w+)"/.exec(await run("memory search", [...whose, "--json", added], added))?.[1];
  await run("memory edit", [...whose, id, edited], id);
  await run("memory import", [...whose, file], /\b1\b/);
  await run("memory list", whose, edited);
  await run("memory export", whose, imported);
  await run("memory delete", [...whose, id], id);
}

async function cron(run: Run, deployment: Deployment, { chat }: Team) {
  const text = rareWord();
  const job = await run(
    "cron add",
    ["--person", `telegram:${chat.id}`, "--every", "20h", "--message", text, "--json"],
    text,
  );
  const id = /"id": ?"(\w+)"/.exec(job)?.[1];
  await run("cron list", [], id);
  await run("cron show", [id], text);
  await run("cron pause", [id], /paused/i);
  await run("cron resume", [id], id);
  await Promise.all([deployment.hears(chat.id, text), run("cron run", [id], id)]);
  await run("cron history", [id], "sent");
  await run("cron remove", [id], id);
}

async function outbox(run: Run, deployment: Deployment, database: Database, { chat }: Team) {
  async function deadLetter() {
    deployment.telegram.fail("sendMessage", {
      type: "error",
      code: 403,
      description: "Forbidden: bot was blocked by the user",
    });
    deployment.telegram.userSays(chat.id, "/help");
    await until(
      "a dead letter",
      async () => (await database.number("select count(*) from outbox where due_at is null")) > 0,
    );
  }
  await deadLetter();
  await run("outbox list", [], "blocked");
  await Promise.all([deployment.hears(chat.id, "/new"), run("outbox retry", ["--all"], "1 dead letter")]);
  await deadLetter();
  await run("outbox drop", ["--all"], "1 dead letter");
}

/** The commands that have targets. It stops the deployment. */
export async function timeStatus(table: Table, deployment: Deployment, size: string) {
  for (const _ of range(3)) await runner(table, deployment, "")("--help", [], "gateway");
  for (const _ of range(3)) await runner(table, deployment, size)("status", ["--json"], /^\{\s*"ok": ?true/);
  await deployment.stop();
  for (const _ of range(3)) {
    await table.once(["`status`, with everything down", size], () =>
      assert.rejects(deployment.cli(["status"]), /not running|down/),
    );
  }
}

export async function measure(profile: Profile, report: Report) {
  const table = report.table("Commands", profile);
  table.note(
    "Each is one run from start to exit, beside a running picofleet. `--help` and `status` are medians of three.",
  );
  const deployment = await deploy(profile);
  const database = await openDatabase(deployment);
  const team = await newTeam(deployment, database);
  for (const sessions of usualAndTenfold(1000)) {
    await team.growTo(sessions);
    const run = runner(table, deployment, team.size);
    const agent = async (text: string) => (await deployment.cli(["agent", "-m", text])).trim();
    await table.time(["`agent -m`", team.size], 1, () => turn(agent));
    await run("sessions list", [], "seeded");
    const [{ id }] = await database.rows(`select id from sessions where route like '%"terminal"%'`);
    await run("sessions show", [id], "END");
    await run("sessions export", [id], "END");
    await people(run, database, team);
    await memory(run, deployment);
    await cron(run, deployment, team);
    await outbox(run, deployment, database, team);
  }
  if (profile === "sqlite") await withoutStore(runner(table, deployment, ""), deployment);
  await database.close();
  await timeStatus(table, deployment, team.size);
}
