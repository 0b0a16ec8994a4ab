import { GenericContainer, type StartedTestContainer, Wait } from "testcontainers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { consoleAt } from "../e2e/console-api.ts";
import { ALICE, BOB, MODEL_KEY, shell } from "../e2e/deployment.ts";
import { createCleanUp, createProject } from "./compose-project.ts";
import { buildImage, docker, dockerBytes, logOf } from "./docker.ts";
import { type Outside, startOutside } from "./outside.ts";
import { askOnWeb, expectPageAndScript, loginLinkIn } from "./web-app.ts";

const { defer, cleanUp } = createCleanUp();
let outside: Outside;
let edge: StartedTestContainer;

beforeAll(async () => {
  outside = await startOutside(shell, defer);
  edge = await new GenericContainer(await buildImage("edge"))
    .withEnvironment({ ...outside.modelVariables, ...outside.telegramVariables })
    .withExtraHosts([{ host: "host.docker.internal", ipAddress: "host-gateway" }])
    .withExposedPorts(18800)
    .withDroppedCapabilities("ALL")
    .withAddedCapabilities("CHOWN", "DAC_OVERRIDE", "FOWNER", "KILL", "SETGID", "SETUID")
    .withWaitStrategy(Wait.forHealthCheck())
    .start();
  defer(async () => void (await edge.stop()));
});
afterAll(cleanUp);

it("answers from its variables alone, and runs a confined command", async () => {
  expect(await outside.ask(ALICE, "run echo plum > word; cat word")).toBe("output: plum");
  const lookAround =
    "cat ../*/word /var/lib/picofleet/config.json /var/lib/picofleet/nats/server.conf /proc/1/environ; env";
  const output = await outside.ask(BOB, `run ${lookAround}`);
  expect(output).toContain("config.json: Permission denied");
  for (const leak of ["plum", "model_list", "password", MODEL_KEY]) expect(output).not.toContain(leak);
  expect(await docker("exec", edge.getId(), "picofleet", "agent", "-m", "hello")).toBe("re: hello");
});

it("serves the web app, whose owner restarts it from there", async () => {
  const url = `http://127.0.0.1:${edge.getMappedPort(18800)}`;
  await expectPageAndScript(url);
  const owner = await consoleAt(() => ({ url })).follow(loginLinkIn(await logOf(edge.getId())));
  await owner.call("POST /api/restart");
  await expect.poll(async () => (await logOf(edge.getId())).match(/is running/g)).toHaveLength(2);
  expect(await askOnWeb(owner, "run echo on the web")).toBe("output: on the web");
});

it("stops cleanly, and has its files when it starts again", async () => {
  await docker("stop", edge.getId());
  expect(await docker("inspect", "--format", "{{.State.ExitCode}}", edge.getId())).toBe("0");
  await docker("start", edge.getId());
  expect(await outside.ask(ALICE, "run cat word")).toBe("output: plum");
});

it("moves to Compose whole: history, files and prompt files", async () => {
  await docker(
    "exec",
    edge.getId(),
    "sh",
    "-c",
    "echo Your name is Quince. > /var/lib/picofleet/workspace/IDENTITY.md",
  );
  const archive = await dockerBytes(["exec", edge.getId(), "picofleet", "backup", "-"]);
  await docker("stop", edge.getId());

  const project = createProject(defer);
  project.writeEnv({ ...outside.modelVariables, ...outside.telegramVariables });
  await project.up("--build");
  await project.bytes(["exec", "-T", "console", "picofleet", "restore", "-"], archive);
  expect(await outside.ask(ALICE, "run cat word && echo pear >> word && cat word")).toBe("output: plum\nplum\npear");
  expect(outside.model.requests.at(-1)?.raw).toContain("echo plum > word");
  expect(await outside.ask(BOB, "run cat ../*/word")).not.toContain("plum");
  await expect
    .poll(() => outside.ask(ALICE, "who?").then(() => outside.model.requests.at(-1)?.system), { interval: 1000 })
    .toContain("Quince");
  expect((await project.bytes(["exec", "-T", "console", "picofleet", "backup", "-"])).length).toBeGreaterThan(0);
});
