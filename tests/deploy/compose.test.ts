// One deployment through its life: first start, a channel, more workers, a restart. The tests build on one another.
import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { FakeScript } from "@picofleet/testkit/fake-model";
import { afterAll, beforeAll, expect, it } from "vitest";
import { ALICE, lastSaid, MODEL_KEY, shell } from "../e2e/deployment.ts";
import { createCleanUp, createProject, type Project } from "./compose-project.ts";
import { docker } from "./docker.ts";
import { type Outside, PEOPLE, startOutside } from "./outside.ts";

const { defer, cleanUp } = createCleanUp();
let script: FakeScript = shell;
let outside: Outside;
let project: Project;

beforeAll(async () => {
  outside = await startOutside((request) => script(request), defer);
  project = createProject(defer);
  await project.compose("build");
});
afterAll(cleanUp);

const agent = (text: string) => project.exec("console", "picofleet", "agent", "-m", text);

it("comes up with no key, and points to the web app", async () => {
  await project.up();
  expect(await project.compose("logs", "--no-log-prefix", "init")).toContain("There is no model yet");
  expect(await project.compose("logs", "--no-log-prefix", "console")).toMatch(/\/login#\w+/);
});

it("brings every service up healthy from a .env with only a key", async () => {
  // No message is sent under this key, so nothing calls its provider.
  writeFileSync(join(project.folder, ".env"), "\uFEFFANTHROPIC_API_KEY=sk-ant-never-used\r\n");
  await project.up();
  const containers = await project.inspect();
  expect(containers.map(({ service, State }) => `${service} ${State.Health?.Status}`).sort()).toEqual(
    ["console", "dispatcher", "egress", "executor", "nats", "postgres", "router", "scheduler", "worker"].map(
      (each) => `${each} healthy`,
    ),
  );
  expect(await project.sql("select rolsuper from pg_roles where rolname = 'picofleet'")).toBe("f");
});

it("publishes only the console's port, on loopback and behind its token", async () => {
  const published = (await project.inspect()).flatMap(({ service, NetworkSettings }) =>
    Object.values(NetworkSettings.Ports).flatMap((bindings) => (bindings ?? []).map((each) => ({ service, ...each }))),
  );
  expect(published).toMatchObject([{ service: "console", HostIp: "127.0.0.1" }]);
  const url = `http://127.0.0.1:${published[0].HostPort}/api/health`;
  const token = await project.exec("console", "cat", "/run/secrets/PICOFLEET_CONSOLE_TOKEN");
  expect((await fetch(url)).status).toBe(401);
  expect((await fetch(url, { headers: { authorization: `Bearer ${token}` } })).status).toBe(200);
});

it("takes up a model, a Telegram token and a new key that are put in .env later", async () => {
  const [first] = await project.inspect("worker");
  project.writeEnv({ ...outside.modelVariables, ...outside.telegramVariables });
  await project.up();
  // A worker that kept its first config would turn to the real provider.
  expect((await project.inspect("worker"))[0].State.StartedAt).not.toBe(first.State.StartedAt);
  expect(await outside.ask(ALICE, "hello")).toBe("re: hello");
  expect(await agent("from the terminal")).toBe("re: from the terminal");
  expect(outside.model.requests[0].headers.authorization).toBe(`Bearer ${MODEL_KEY}`);

  project.writeEnv({ ...outside.modelVariables, ...outside.telegramVariables, OPENAI_API_KEY: "sk-rotated" });
  await project.up();
  await outside.ask(ALICE, "again");
  expect(outside.model.requests.at(-1)?.headers.authorization).toBe("Bearer sk-rotated");
});

it("scales from 1 worker to 4, and answers everyone once though a worker is killed mid-turn", async () => {
  const before = await project.inspect();
  await project.up("--scale", "worker=4");
  const after = await project.inspect();
  expect(after.filter(({ service }) => service === "worker")).toHaveLength(4);
  expect(after.map(({ State }) => State.StartedAt)).toEqual(
    expect.arrayContaining(before.map(({ State }) => State.StartedAt)),
  );

  // Every turn has run its command and waits for the model when the worker dies.
  const killed = Promise.withResolvers<void>();
  const asked: string[] = [];
  script = async (request) => {
    if (request.messages.at(-1)?.role === "tool") {
      asked.push(lastSaid(request));
      await killed.promise;
    }
    return shell(request);
  };
  const people = PEOPLE.slice(2);
  for (const person of people) outside.telegram.userSays(person, `run echo ${person} >> runs; cat runs`);
  await expect.poll(() => asked.length).toBe(people.length);
  const held = await Promise.all((await project.inspect("worker")).map(({ Id }) => modelConnections(Id)));
  expect(held.filter(({ count }) => count > 0).length).toBeGreaterThan(1);
  await docker("kill", held.sort((a, b) => b.count - a.count)[0].id);
  killed.resolve();

  const answers = () => people.map((person) => outside.telegram.shown(person));
  await expect.poll(answers).toEqual(people.map((person) => [`output: ${person}`]));
  const waiting = "select (select count(due_at) from sessions) + (select count(due_at) from outbox)";
  await expect.poll(() => project.sql(waiting)).toBe("0");
  expect(answers()).toEqual(people.map((person) => [`output: ${person}`]));
  // The turns that the dead worker held were asked again by the others.
  expect(asked.length).toBeGreaterThan(people.length);
  script = shell;
  const runs = await project.exec("executor", "sh", "-c", "cat /var/lib/picofleet/executor/0/scopes/*/runs");
  expect(runs.split("\n").sort()).toEqual(people.map(String));
});

async function modelConnections(id: string) {
  const port = Number(new URL(outside.modelVariables.OPENAI_BASE_URL).port).toString(16).toUpperCase();
  const sockets = await docker("exec", id, "cat", "/proc/net/tcp");
  return { id, count: sockets.split(`:${port.padStart(4, "0")} 01 `).length - 1 };
}

it("keeps passwords, history and files through down and up", async () => {
  await outside.ask(ALICE, "run echo plum > word");
  const secrets = () => project.exec("console", "sh", "-c", "cat /run/secrets/*");
  const before = await secrets();
  await project.compose("down");
  await project.up();
  expect(await secrets()).toBe(before);
  expect(await outside.ask(ALICE, "run cat word")).toBe("output: plum");
  expect(outside.model.requests.at(-1)?.raw).toContain("re: hello");
});

it("runs an operator's own config, and follows edits to their prompt files", async () => {
  const { OPENAI_BASE_URL } = outside.modelVariables;
  const config = `{ model_list: [{ model_name: "own", model: "openai/own", api_base: "\${OWN_URL}", api_key: "sk-typed-in" }] }`;
  writeFileSync(join(project.folder, "config.json"), config, { mode: 0o600 });
  await project.compose("cp", "console:/var/lib/picofleet/workspace", ".");
  chmodSync(join(project.folder, "workspace"), 0o755);
  project.writeEnv({ OWN_URL: OPENAI_BASE_URL, PICOFLEET_CONFIG: "./config.json", PICOFLEET_WORKSPACE: "./workspace" });
  await project.compose("rm", "--stop", "--force", "channel-telegram");
  await project.up();
  expect(await agent("who?")).toBe("re: who?");
  expect(outside.model.requests.at(-1)).toMatchObject({
    headers: { authorization: "Bearer sk-typed-in" },
    system: expect.stringContaining("Your name is Pico"),
  });
  expect(await project.exec("executor", "cat", "/etc/picofleet/config.json")).not.toContain("sk-typed-in");

  writeFileSync(join(project.folder, "workspace/IDENTITY.md"), "Your name is Quince.");
  await expect.poll(() => agent("who?").then(() => outside.model.requests.at(-1)?.system)).toContain("Quince");

  writeFileSync(join(project.folder, "config.json"), config.replace("openai/own", "openai/edited"));
  await project.up("--force-recreate");
  await agent("and now?");
  expect(outside.model.requests.at(-1)?.body).toMatchObject({ model: "edited" });
});

it("has a worker wait for a key, which is stored from its container and outlives it", async () => {
  const entry = { model_name: "own", model: "azure/own", api_base: outside.modelVariables.OPENAI_BASE_URL };
  writeFileSync(join(project.folder, "config.json"), JSON.stringify({ model_list: [entry] }));
  await project.compose("up", "--detach", "--force-recreate");
  await expect.poll(() => project.compose("logs", "worker")).toContain("This worker waits");
  await project.bytes(["exec", "-T", "worker", "picofleet", "auth", "login", "azure"], Buffer.from("sk-stored-here\n"));
  await expect.poll(async () => (await project.inspect("worker"))[0].State.Health?.Status).toBe("healthy");
  await project.up("--force-recreate");
  expect(await agent("stored?")).toBe("re: stored?");
  expect(JSON.stringify(outside.model.requests.at(-1)?.headers)).toContain("sk-stored-here");
});
