import { existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { FakeScript } from "@picofleet/testkit/fake-model";
import { startPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished } from "vitest";
import {
  ALICE,
  BOB,
  echo,
  GROUP,
  lastSaid,
  launch,
  MODEL_KEY,
  prepare,
  running,
  STRANGER,
  shell,
} from "./deployment.ts";
import { chat, nanobot, openclaw, picoclaw, writeTree } from "./migrate-fixtures.ts";

/** An empty home, beside a user's folder for the old gateways. */
async function moving(script: FakeScript = echo, more: NodeJS.ProcessEnv = {}) {
  const HOME = tempFolder();
  const rig = await prepare(script, { env: { HOME, ...more } });
  const config = join(rig.home, "config.json");
  rmSync(config);
  return {
    ...rig,
    config,
    servers: { model: rig.model.url, telegram: rig.telegram.url, token: rig.telegram.token },
    old: (gateway: string, files: Record<string, unknown>) => writeTree(join(HOME, `.${gateway}`), files),
    async start() {
      writeFileSync(config, readFileSync(config, "utf8").replace(/^\{$/m, "{ console: { port: 0 },"));
      return running(launch(["gateway"], rig.env));
    },
    async json(...args: string[]) {
      const { stdout, stderr, code } = await rig.cli(...args, "--json");
      expect({ code, stderr: code && stderr }).toEqual({ code: 0, stderr: 0 });
      return JSON.parse(stdout);
    },
    /** All that the model was sent for that message. */
    async sent(user: number, text: string) {
      await rig.ask(user, text);
      return rig.model.requests.findLast((request) => lastSaid(request) === text)?.raw ?? "";
    },
  };
}

function contentsOf(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path));
  return paths.map((path) => [path, statSync(path).mtimeMs, statSync(path).isFile() && readFileSync(path, "utf8")]);
}

const withStatus = (report: { items: { status: string }[] }, status: string) =>
  JSON.stringify(report.items.filter((item) => item.status === status));

it.each([
  ["picoclaw", "SQLite", picoclaw],
  ["openclaw", "SQLite", openclaw],
  ["nanobot", "Postgres", nanobot],
])(
  "starts from %s on %s, and answers with its memory, conversation, skills and jobs",
  async (gateway, database, files) => {
    const postgres = database === "Postgres" ? await startPostgres() : undefined;
    onTestFinished(() => postgres?.remove());
    const rig = await moving(shell, { DATABASE_URL: await postgres?.createDatabase() });
    const folder = rig.old(gateway, files(rig.servers));
    const before = contentsOf(folder);

    const done = await rig.cli("migrate", "--yes");
    expect(done).toMatchObject({ code: 0, stdout: expect.stringContaining("Imported.") });
    for (const secret of [MODEL_KEY, rig.telegram.token]) expect(done.stdout + done.stderr).not.toContain(secret);
    expect(statSync(rig.config).mode & 0o777).toBe(0o600);
    expect(contentsOf(folder)).toEqual(before);

    await rig.start();
    const sent = await rig.sent(ALICE, "What is my cat called, and who painted the door?");
    for (const known of [
      "Miso",
      "Painted the door",
      "ferry to Hydra",
      "They plan a holiday",
      "lighthouse keeper",
      "Look up the tides",
    ]) {
      expect(sent).toContain(known);
    }
    expect(sent).not.toMatch(/Long forgotten|learned over time/);
    expect(rig.model.requests.at(-1)?.headers.authorization).toBe(`Bearer ${MODEL_KEY}`);
    expect(await rig.ask(ALICE, "run cat notes/packing.txt")).toBe("output: sandals");

    const jobs = await rig.json("cron", "list");
    const to = { chat: `telegram:${ALICE}`, text: "Water the plants" };
    expect(jobs).toMatchObject([
      { ...to, state: "active" },
      { ...to, state: "paused" },
    ]);
    // It keeps its old rhythm, and makes up for none of its 30 missed runs.
    expect(Math.round((Date.parse(jobs[0].next) - Date.now()) / 3_600_000)).toBe(12);
    expect(rig.telegram.shown(ALICE)).toHaveLength(2);
    await rig.cli("cron", "run", jobs[0].id);
    await rig.shows(ALICE).toHaveLength(3);
    expect(rig.model.requests.at(-1)?.raw).toContain("Water the plants");
  },
);

it("previews without writing, and a second run undoes no edit", async () => {
  const rig = await moving();
  rig.old("picoclaw", picoclaw(rig.servers));
  const refused = await rig.cli("migrate");
  expect(refused).toMatchObject({
    stderr: expect.stringContaining("Add --yes"),
    stdout: expect.stringContaining("temperature"),
  });
  expect(refused.code).not.toBe(0);
  expect(await rig.json("migrate", "--dry-run")).toMatchObject({ gateway: "picoclaw", imported: false });
  expect(readdirSync(rig.home)).toEqual([]);

  await rig.json("migrate", "--yes");
  const owner = ["--person", `telegram:${ALICE}`];
  const [{ id }, ...otherJobs] = await rig.json("cron", "list");
  const [memory, ...otherMemories] = (await rig.json("memory", "list", ...owner)).memories;
  await rig.json("cron", "remove", id);
  await rig.json("memory", "delete", memory.id, ...owner);
  writeFileSync(join(rig.home, "workspace/SOUL.md"), "Mine");
  rmSync(join(rig.home, "workspace/skills/tides"), { recursive: true });
  const edited = '{ model_list: [{ model_name: "other", model: "demo/scripted" }] }';
  writeFileSync(rig.config, edited);

  const again = await rig.json("migrate", "--yes");
  expect([again.imported, withStatus(again, "new")]).toEqual([false, "[]"]);
  expect(await rig.json("cron", "list")).toEqual(otherJobs);
  expect((await rig.json("memory", "list", ...owner)).memories).toEqual(otherMemories);
  expect(readFileSync(rig.config, "utf8")).toBe(edited);
  expect(existsSync(join(rig.home, "workspace/skills/tides"))).toBe(false);
});

it("keeps people apart, and lets nobody in where the allowlist was empty", async () => {
  const rig = await moving();
  const session = (key: string, text: string) => ({ key, messages: chat(text, "I see.") });
  rig.old("picoclaw", {
    ...picoclaw(rig.servers, []),
    "workspace/sessions/bob.json": session(`agent:main:telegram:direct:${BOB}`, "My knee hurts"),
    "workspace/sessions/main.json": session("agent:main:main", "Everybody's secrets"),
  });
  const report = await rig.json("migrate", "--yes", "--owner", `Telegram:${ALICE}`);
  expect(withStatus(report, "left")).toMatch(/agent:main:main[^}]*Several people shared it/);

  await rig.start();
  const owners = await rig.sent(ALICE, "My cat?");
  expect(owners).toContain("Miso");
  expect(owners).not.toMatch(/knee|Everybody's|Fridays/);
  await rig.cli("agent", "-m", "My cat, in the terminal?");
  expect(rig.model.requests.at(-1)?.raw).toMatch(/in the terminal.*Miso/);
  expect(await rig.ask(STRANGER, "Hello")).toContain("pairing code");
  const [, code = ""] = /code is (\S+)\./.exec((await rig.ask(BOB, "Hello")) ?? "") ?? [];
  await rig.cli("people", "approve", code);
  await rig.shows(BOB).toHaveLength(2);
  const bobs = await rig.sent(BOB, "And my cat?");
  expect(bobs).toContain("My knee hurts");
  expect(bobs).not.toMatch(/Miso|Hydra|Everybody's/);

  rig.telegram.userSays(BOB, "/retry", { group: GROUP });
  await expect.poll(() => rig.model.requests.at(-1)?.raw).toContain("The club meets on Fridays");
  expect(rig.model.requests.at(-1)?.raw).not.toMatch(/Miso|Hydra|knee/);
});

it("joins a running gateway, keeps what it has, and tells of what is damaged", async () => {
  const rig = await moving((request) => {
    const [, query] = /^recall (.+)/.exec(lastSaid(request)) ?? [];
    const isAsked = query && request.messages.at(-1)?.role !== "tool";
    return isAsked ? { calls: [{ name: "recall", arguments: { query } }] } : shell(request);
  });
  rig.configure({});
  const original = `// Mine\n${readFileSync(rig.config, "utf8")}`;
  writeFileSync(rig.config, original);
  writeTree(rig.home, { "workspace/SOUL.md": "You are terse." });
  await running(launch(["gateway"], rig.env));
  await rig.ask(ALICE, "Before the move");
  const files = nanobot(rig.servers);
  const many = chat(
    ...Array.from({ length: 3000 }, (_, index) => (index ? `Line ${index}` : "The key is under the heron")),
  );
  const folder = rig.old("nanobot", {
    ...files,
    "workspace/sessions/telegram_102.jsonl": `${many.map((line) => JSON.stringify(line)).join("\n")}\nnot JSON\n{"role":"user","con`,
    "workspace/TOOLS.md": "x".repeat(200_000),
    "workspace/cron/jobs.json": '{"jobs": [{"id"',
  });
  symlinkSync(rig.config, join(folder, "workspace/USER.md"));

  const report = await rig.json("migrate", folder, "--yes");
  expect(withStatus(report, "kept")).toMatch(/"telegram".*default model.*SOUL\.md/);
  for (const problem of [
    /2 lines of telegram:102/,
    /TOOLS.md[^}]*over the limit/,
    /jobs.json[^}]*not valid JSON/,
    /USER.md[^}]*link/,
    /history.jsonl[^}]*other people/,
  ]) {
    expect(withStatus(report, "left")).toMatch(problem);
  }
  expect(readFileSync(rig.config, "utf8")).toMatch(/^\/\/ Mine\n.*"openai\/test".*"\$\{TELEGRAM_TOKEN\}"/s);

  const now = await rig.sent(ALICE, "After the move");
  expect(now).toMatch(/You are terse.*Before the move/s);
  expect(now).not.toContain("Hydra");
  await rig.ask(ALICE, "/topic nanobot");
  expect(await rig.sent(ALICE, "Where to?")).toContain("ferry to Hydra");
  const long = await rig.sent(BOB, "Still there?");
  expect(long).toContain("Line 2999");
  expect(long).not.toContain("Line 2800");
  expect(await rig.ask(BOB, "recall heron")).toContain("The key is under the heron");
  expect(await rig.ask(ALICE, "recall heron")).not.toContain("The key is under");
});
