import {
  appendFileSync,
  chmodSync,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Machine, PROGRAMS, writeFile, writeProgram } from "./machine.ts";

const BUILDING = "picofleet: Building\n";
const INSTALLING = "picofleet: Installing the npm dependencies into node_modules\n";

async function readyMachine() {
  const machine = new Machine();
  expect(await machine.run()).toEqual({ status: 0, stdout: "picofleet gateway\n", stderr: INSTALLING + BUILDING });
  return machine;
}

describe("./run", () => {
  it("becomes the command, with the caller's arguments, folder and input", async () => {
    const machine = new Machine();
    machine.install("pnpm", `cat >/dev/null; ${PROGRAMS.pnpm}`);
    machine.setProduct('printf "%s\\n" $$ "$PWD" "$@" "$(command -v nats-server)"; cat; exit 7');
    const { child, done } = machine.start(["agent", "-m", "a  *"], { input: "piped" });
    const [home, nats] = [realpathSync(machine.home), `${realpathSync(machine.checkout)}/.tools/bin/nats-server`];
    const lines = [child.pid, home, "agent", "-m", "a  *", nats, "piped"];
    expect(await done).toMatchObject({ status: 7, stdout: lines.join("\n") });
  });

  it("starts no tool once it is set up", async () => {
    const machine = await readyMachine();
    for (const name of ["pnpm", "nats-server", "bwrap"]) machine.install(name, "exit 1");
    writeFile(machine.path("services/worker/src/turn.test.ts"), "");
    expect(await machine.run("status")).toEqual({ status: 0, stdout: "picofleet status\n", stderr: "" });
  });

  it("builds again when a source is changed, added or deleted, whatever its date", async () => {
    const machine = await readyMachine();
    const source = machine.path("services/worker/src/turn.ts");
    const changes = [
      () => appendFileSync(source, "changed"),
      () => [appendFileSync(source, "restored from a backup"), utimesSync(source, 1, 1)],
      () => writeFile(machine.path("packages/cli/src/new.ts"), ""),
      () => rmSync(source),
      () => rmSync(machine.path("packages/cli/dist"), { recursive: true }),
    ];
    for (const change of changes) {
      change();
      expect((await machine.run()).stderr).toBe(BUILDING);
      expect((await machine.run()).stderr).toBe("");
    }
  });

  it.each(["pnpm-lock.yaml", "services/worker/package.json"])("installs again when %s changes", async (file) => {
    const machine = await readyMachine();
    appendFileSync(machine.path(file), "\n");
    expect((await machine.run()).stderr).toBe(INSTALLING + BUILDING);
  });

  it("never starts the old bundle after a failed build", async () => {
    const machine = await readyMachine();
    machine.setProduct("broken");
    const failure = { status: 1, stdout: "", stderr: expect.stringMatching(/main.sh is broken.*The build failed/s) };
    expect(await machine.run()).toEqual(failure);
    expect(await machine.run()).toEqual(failure);
  });

  it("shows why the dependencies could not be installed", async () => {
    const machine = new Machine();
    machine.install("pnpm", '[ "$1" = install ] && echo outdated lock file && exit 1; echo 12.0.0');
    const stderr = expect.stringMatching(/outdated lock file\n.*run .tools\/bin\/pnpm install/);
    expect(await machine.run()).toEqual({ status: 1, stdout: "", stderr });
  });

  it("finds a program again after it has moved", async () => {
    const machine = await readyMachine();
    rmSync(join(machine.bin, "nats-server"));
    writeProgram(join(machine.home, "sbin/nats-server"), "echo v2.11.0");
    expect((await machine.run()).status).toBe(0);
    expect(machine.ask("nats-server")).toBe("v2.11.0");
  });

  it("heals a moved checkout", async () => {
    const machine = await readyMachine();
    renameSync(machine.checkout, `${machine.checkout} 2`);
    machine.checkout += " 2";
    expect(await machine.run()).toEqual({ status: 0, stdout: "picofleet gateway\n", stderr: INSTALLING + BUILDING });
  });

  it.each([
    ["with flock", []],
    ["without flock", ["flock"]],
  ])("sets up once when started three times together, %s", async (_, missing) => {
    const machine = new Machine();
    for (const name of missing) rmSync(join(machine.bin, name), { force: true });
    const outcomes = await Promise.all([machine.run(), machine.run(), machine.run()]);
    for (const outcome of outcomes) expect(outcome).toMatchObject({ status: 0, stdout: "picofleet gateway\n" });
    expect(readFileSync(join(machine.home, "installs"), "utf8")).toBe("install\n");
  });

  it.runIf(process.platform === "linux")("warns once and goes on without bubblewrap", async () => {
    const machine = new Machine(["bwrap"]);
    expect(await machine.run()).toMatchObject({ status: 0, stderr: expect.stringContaining("bubblewrap is missing") });
    expect(await machine.run()).toMatchObject({ status: 0, stderr: "" });
  });
});

describe("./run test", () => {
  it("is what CI runs: lint, types and tests, with the test tools linked", async () => {
    const machine = new Machine(["chromium"]);
    machine.install("google-chrome", "echo Chrome");
    const outcome = await machine.start([], { script: ".ci/run" }).done;
    expect(outcome).toMatchObject({ status: 0, stdout: "pnpm lint\npnpm typecheck\npnpm test\n" });
    expect(["initdb", "postgres", "chromium"].map((name) => machine.ask(name))).toEqual(["15.1", "15.1", "Chrome"]);
    expect(machine.ask("ngircd")).toBe("ngIRCd 26.1");
    expect(existsSync(machine.path("packages/cli/dist/picofleet.js"))).toBe(true);
  });

  it.each(["lint", "typecheck", "test"])("fails when %s does", async (script) => {
    const machine = new Machine();
    machine.env.FAILING_SCRIPT = script;
    expect(await machine.run("test")).toMatchObject({ status: 1, stdout: expect.stringMatching(`${script}\n$`) });
  });

  it("runs only the tests when given filters", async () => {
    expect((await new Machine().run("test", "store", "-t", "a")).stdout).toBe("pnpm exec vitest run store -t a\n");
  });

  it.each([
    ["postgres", "Postgres is missing. Install"],
    ["chromium", "Chromium is missing. Install"],
    ["ngircd", "ngircd is missing. Install"],
  ] as const)("names the cure when %s cannot be had", async (name, message) => {
    expect(await new Machine([name]).run("test")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
    });
  });

  it.runIf(process.getuid?.() === 0)("passes over a Postgres that only root can run", async () => {
    const machine = new Machine();
    chmodSync(join(machine.bin, "initdb"), 0o700);
    for (const name of ["postgres", "initdb"]) writeProgram(join(machine.home, "sbin", name), "echo 16.1");
    expect((await machine.run("test")).status).toBe(0);
    expect(machine.ask("initdb")).toBe("16.1");
  });
});

describe("./run bench", () => {
  it("provides Postgres, and hands its groups to the benchmark", async () => {
    const machine = new Machine();
    writeFile(machine.path("tests/bench/main.ts"), "console.log(process.argv.slice(2).join());");
    expect(await machine.run("bench", "turns", "cli")).toMatchObject({ status: 0, stdout: "turns,cli\n" });
    expect(machine.ask("postgres")).toBe("15.1");
  });
});
