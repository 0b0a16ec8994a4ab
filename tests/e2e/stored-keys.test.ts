import { existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { startFakeModel } from "@picofleet/testkit/fake-model";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it } from "vitest";
import { newArchive, succeeds } from "./backup-rig.ts";
import { ALICE, echo, launch, prepare, running, shell, startCluster, startEdge } from "./deployment.ts";

const [KEY, NEW_KEY] = ["sk-stored-0123456789", "sk-rotated-0123456789"];
/** An entry that cannot do without a key, though its server is a fake. */
const NEEDS_KEY = { model: { model: "azure/test", api_key: undefined } };

function logIn(env: NodeJS.ProcessEnv, input: string, ...args: string[]) {
  const command = launch(["auth", "login", ...args], env);
  command.child.stdin.on("error", () => undefined).end(input);
  return command.ended;
}

const status = async (env: NodeJS.ProcessEnv) =>
  JSON.parse((await launch(["auth", "status", "--json"], env).ended).stdout);
const failure = (pattern: RegExp) => ({ code: 1, stderr: expect.stringMatching(pattern) });
const sentKey = ({ headers }) => headers["api-key"] ?? headers.authorization?.replace("Bearer ", "");

it("stores a key before the first start, encrypted, and a gateway follows its changes", async () => {
  const { env, home, cli, ask, model } = await prepare(shell, NEEDS_KEY);
  const { origin } = new URL(model.url);
  expect(await status(env)).toEqual({ master_key: null, keys: [], logins: [] });
  expect((await cli("doctor")).stdout).toMatch(/FAILED +model main.*auth login azure/);
  expect(existsSync(join(home, "picofleet.db"))).toBe(false);

  expect(await logIn(env, `\uFEFF"${KEY}"\r\n`, "Azure")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`only to ${origin}.\n"main" uses it`),
  });
  expect(await status(env)).toMatchObject({ keys: [{ provider: "azure", origin, readable: true, used_by: ["main"] }] });
  expect((await cli("auth")).stdout).not.toContain(KEY.slice(-4));
  expect((await cli("doctor", "models")).code).toBe(0);
  expect(statSync(join(home, "master.key")).mode & 0o777).toBe(0o600);

  await running(launch(["gateway"], env));
  expect(await ask(ALICE, `run cat ${home}/master.key`)).toContain("No such file");
  expect(sentKey(model.requests[0])).toBe(KEY);
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  expect(files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(KEY))).toEqual([]);

  await logIn(env, NEW_KEY, "azure");
  await expect.poll(() => ask(ALICE, "hi").then(() => sentKey(model.requests.at(-1))), { interval: 500 }).toBe(NEW_KEY);
});

it("lets a fallback answer once a key is gone, and sends that one no stored key", async () => {
  const [own, other] = await Promise.all([startFakeModel(() => "own"), startFakeModel(() => "other")]);
  const model_list = [
    { model_name: "main", model: "azure/test", api_base: own.url },
    { model_name: "spare", model: "openai/test", api_base: other.url },
  ];
  const { env, cli, ask } = await prepare(echo, {
    config: { model_list, agents: { defaults: { fallbacks: ["spare"] } } },
  });
  expect(await cli("gateway")).toMatchObject(failure(/auth login azure --api-base/));
  await logIn(env, KEY, "azure");
  expect((await logIn(env, NEW_KEY, "openai")).stdout).toContain('"spare" does not use it');
  await running(launch(["gateway"], env));
  expect(await ask(ALICE, "hi")).toBe("own");

  expect((await cli("auth", "logout", "azure")).code).toBe(0);
  await expect.poll(() => ask(ALICE, "hi"), { interval: 500 }).toContain("other");
  expect(other.requests.map(sentKey)).toEqual([undefined]);
  expect(await cli("auth", "logout", "azure", "--api-base", own.url)).toMatchObject(
    failure(/No key is stored for azure/),
  );
});

it("keeps a stored key out of the log, also where another server's error quotes it", async () => {
  const edge = await startEdge(() => ({ status: 400, message: `I have seen ${KEY} here` }), {
    model: { api_key: undefined },
  });
  await logIn(edge.env, KEY, "groq");
  const logged = () => edge.ask(ALICE, "hi").then(() => edge.gateway.output.stderr);
  await expect.poll(logged, { interval: 500 }).toContain("I have seen [secret] here");
});

it("asks at a terminal without showing the key", async () => {
  const { env, cli, model } = await prepare(echo, NEEDS_KEY);
  const terminal = ["sh", "-c", 'exec script -qec "stty cols 100 rows 30; $0 $*" /dev/null'];
  const login = launch(["auth", "login", "azure"], env, terminal);
  await expect.poll(() => login.output.stdout).toContain("The key for azure");
  login.child.stdin.write(`${KEY}\r`);
  expect(await login.ended).toMatchObject({ code: 0, stdout: expect.not.stringContaining(KEY) });
  await cli("agent", "-m", "hi");
  expect(model.requests.map(sentKey)).toEqual([KEY]);
});

it("stores nothing from bad input, and never repeats what may be a key", async () => {
  const env = { PICOFLEET_HOME: join(tempFolder(), "not yet made") };
  const cases: [string, string[], RegExp][] = [
    ["", ["openai", KEY], /read from standard input/],
    ["", ["openai", `--key=${KEY}`], /read from standard input/],
    ["", [KEY], /not a provider/],
    ["\n", ["openai"], /is empty/],
    [`OPENAI_API_KEY=${KEY}`, ["openai"], /variable's name/],
    [`${KEY}\n${KEY}`, ["openai"], /several lines/],
    [KEY.repeat(50_000), ["openai"], /over the limit/],
    [KEY, ["openai", "--api-base", "localhost:8000"], /starts with http/],
    [KEY, ["azure"], /add --api-base/],
    [KEY, ["antigravity"], /suspends accounts.*"gemini\//],
    [`ghp_${KEY}`, ["copilot"], /no classic token/],
  ];
  for (const [input, args, reason] of cases) {
    const result = await logIn(env, input, ...args);
    expect(result).toMatchObject({ ...failure(reason), code: reason.test("read from standard input") ? 2 : 1 });
    expect(JSON.stringify(result)).not.toContain(KEY);
  }
  expect((await status(env)).keys).toEqual([]);
  expect((await logIn(env, "github_pat_0123456789", "github-copilot")).stdout).toContain("for copilot");
});

it("names the cure for a master key that is missing, wrong or damaged, and overwrites nothing", async () => {
  const { env, home, cli } = await prepare(echo, NEEDS_KEY);
  const file = join(home, "master.key");
  await logIn(env, KEY, "azure");
  renameSync(file, `${file}.kept`);
  expect(await cli("gateway")).toMatchObject(failure(/master\.key, is missing\. Put that file back/));
  expect(await logIn(env, NEW_KEY, "azure")).toMatchObject(failure(/is missing.*logout --all/));
  expect(existsSync(file)).toBe(false);
  writeFileSync(file, "b".repeat(64));
  expect(await cli("auth", "status")).toMatchObject(failure(/is not the one that encrypted it/));
  writeFileSync(file, "");
  expect(await cli("gateway")).toMatchObject(failure(/master\.key is no master key/));
  writeFileSync(file, `\uFEFF${readFileSync(`${file}.kept`, "utf8").trim()}\r\n`);
  expect((await cli("agent", "-m", "hi")).stdout).toBe("re: hi\n");

  writeFileSync(file, "b".repeat(64));
  await succeeds(["auth", "logout", "--all"], env);
  expect((await logIn(env, NEW_KEY, "azure")).code).toBe(0);
});

it("backs keys up encrypted and without their master key, and a restore keeps those that are there", async () => {
  const [source, target] = [await prepare(echo, NEEDS_KEY), await prepare(echo)];
  const archive = newArchive();
  for (const provider of ["azure", "groq"]) await logIn(source.env, KEY, provider);
  expect(await succeeds(["backup", archive], source.env)).toMatch(/Stored keys: 2, encrypted.*master\.key/);
  const master = readFileSync(join(source.home, "master.key"), "utf8").trim();
  expect(gunzipSync(readFileSync(archive)).toString()).not.toMatch(new RegExp(`${KEY}|${master}`));

  for (const provider of ["groq", "xai"]) await logIn(target.env, NEW_KEY, provider);
  expect(await succeeds(["restore", archive], target.env)).toMatch(/kept 2 .* added 1 .* 1 key cannot be read/);
  expect((await status(target.env)).keys.map(({ readable }) => readable)).toEqual([false, true, true]);

  const fresh = { ...source.env, PICOFLEET_HOME: tempFolder(), PICOFLEET_MASTER_KEY: master };
  expect(await succeeds(["restore", archive], fresh)).not.toContain("cannot be read");
  await succeeds(["agent", "-m", "hi"], fresh);
  expect(source.model.requests.map(sentKey)).toEqual([KEY]);
});

it("finds a stored key on the first run", async () => {
  const model = await startFakeModel(echo);
  const env = { PICOFLEET_HOME: tempFolder(), OPENAI_BASE_URL: model.url, OLLAMA_HOST: new URL(model.url).host };
  await logIn(env, KEY, "openai", "--api-base", model.url);
  expect(await launch(["agent", "-m", "hi"], env).ended).toMatchObject({ code: 0, stdout: "re: hi\n" });
  expect(model.requests.map(sentKey)).toEqual([KEY]);
});

it("has separate workers on Postgres wait for a key, and gives it to all of them", async () => {
  const cluster = await startCluster(echo, NEEDS_KEY);
  const [{ name }] = await cluster.sql("select current_database() as name");
  const DATABASE_URL = new URL(name, await cluster.postgres.createDatabase()).href;
  const withoutMasterKey = { PICOFLEET_HOME: cluster.home, NATS_URL: cluster.nats.server.url, DATABASE_URL };
  const env = { ...withoutMasterKey, PICOFLEET_MASTER_KEY: "c".repeat(64) };
  const workers = [1, 2, 3].map(() => launch(["service", "worker"], env));
  for (const { output } of workers) await expect.poll(() => output.stderr).toContain("This worker waits");
  await expect.poll(async () => (await cluster.cli("status")).stdout).toMatch(/worker 1 +down +.*auth login azure/);
  expect((await workers.pop()?.end("SIGTERM"))?.code).toBe(0);

  expect(await logIn(withoutMasterKey, KEY, "azure")).toMatchObject(failure(/only workers have it/));
  expect((await logIn(env, KEY, "azure")).code).toBe(0);
  await Promise.all(workers.map(running));
  expect(await cluster.ask(ALICE, "hi")).toBe("re: hi");
  expect(cluster.model.requests.map(sentKey)).toEqual([KEY]);
  expect(JSON.stringify(await cluster.sql("select * from credentials"))).not.toContain(KEY);

  const archive = newArchive();
  await succeeds(["backup", archive], withoutMasterKey);
  await succeeds(["auth", "logout", "--all"], withoutMasterKey);
  expect(await succeeds(["restore", archive, "--replace"], withoutMasterKey)).toMatch(/added 1.*in a worker/);
  expect((await status(env)).keys).toMatchObject([{ readable: true }]);
});
