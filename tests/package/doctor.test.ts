import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startNats } from "@picofleet/testkit/nats";
import { startPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import { describe, expect, it, onTestFinished } from "vitest";
import { echo, launch, prepare } from "../e2e/deployment.ts";
import { findProgram, Machine, startMirror } from "../setup/machine.ts";

const SUMS = "/v2.15.1/SHA256SUMS";
const doctor = (env: NodeJS.ProcessEnv, ...args: string[]) => launch(["doctor", ...args], env).ended;
const failures = (stdout: string) => Array.from(stdout.matchAll(/^FAILED +(\S+)/gm), ([, name]) => name);

describe("doctor", () => {
  it("passes on a machine that is ready, with or without a config, and leaves nothing behind", async () => {
    const { env, home } = await prepare(echo);
    for (const each of [env, { PICOFLEET_HOME: join(tempFolder(), "new") }]) {
      const stdout = expect.stringMatching(
        /^ok +Node.*\nok +home.*\n\w+ +disk.*\nok +nats-server.*\nok +store.*\nok +config.*\nok +sandbox.*\n(ok +gateway +not running.*\nwarn +model main +It answers, but.*\nok +channel telegram +@\w+\n)?$/,
      );
      expect(await doctor(each)).toEqual({ code: 0, stdout, stderr: "" });
    }
    expect(readdirSync(home)).toEqual(["config.json"]);
  });

  it("names a wrong key or an unset secret, and still checks the rest", async () => {
    const { env, configure } = await prepare(echo);
    const unset = await doctor({ ...env, TELEGRAM_TOKEN: undefined });
    expect(unset).toMatchObject({ code: 1, stdout: expect.stringContaining("TELEGRAM_TOKEN") });
    configure({ account: { alow_from: [] } });
    const wrong = await doctor(env);
    expect(wrong).toMatchObject({ code: 1, stdout: expect.stringContaining("allow_from") });
    expect([unset, wrong].map(({ stdout }) => failures(stdout))).toEqual([["channel"], ["config"]]);
  });

  it("tries each account's credentials, without taking its messages", async () => {
    const { env, telegram } = await prepare(echo);
    expect((await doctor(env)).stdout).toContain(`@${telegram.bot.username}`);
    const revoked = await doctor({ ...env, TELEGRAM_TOKEN: "1:revoked" });
    expect(revoked).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/FAILED +channel telegram .*401.*@BotFather/),
    });
    expect(telegram.calls.map(({ method }) => method)).toEqual(["getMe", "getMe"]);
  });

  it("names a home that cannot be written to", async () => {
    const file = join(tempFolder(), "file");
    writeFileSync(file, "");
    const stdout = expect.stringMatching(/^FAILED +home +Cannot write to .*PICOFLEET_HOME/m);
    expect(await doctor({ PICOFLEET_HOME: file })).toMatchObject({ code: 1, stdout });
  });

  it("names the cure for each program that is missing", async () => {
    const { code, stdout } = await doctor(new Machine(["nats-server", "bwrap"]).env);
    expect([code, failures(stdout)]).toEqual([1, ["nats-server", "sandbox"]]);
    expect(stdout).toMatch(/doctor --fix.*apt install bubblewrap/s);
  });

  it("gives the cure for a refused model key, a short trigger secret, a missing driver and a damaged database", async () => {
    const config = {
      triggers: { ci: { secret: "short", prompt: "Look.", account: "terminal", chat: "default" } },
      devices: { i2c: { sensor: { bus: 1023, address: "0x48" } } },
    };
    const { env, home } = await prepare(() => ({ status: 401, message: "Incorrect API key" }), { config });
    writeFileSync(join(home, "picofleet.db"), "This is not a database. ".repeat(100));
    const { code, stdout } = await doctor(env, "--json", "models", "triggers", "devices", "store");
    const failed = (name: string, cure: RegExp) => ({ name, state: "failed", detail: expect.stringMatching(cure) });
    expect([code, JSON.parse(stdout).checks]).toMatchObject([
      1,
      [
        failed("store", /picofleet\.db/),
        { state: "ok" },
        failed("model main", /Check the entry's api_key/),
        failed("trigger ci", /openssl rand/),
        failed("device sensor", /npm install|plugged in/),
      ],
    ]);
  });

  it("in a separate service, tries NATS and Postgres, and asks for neither nats-server nor others' secrets", async () => {
    const [{ home, model }, nats, postgres] = await Promise.all([prepare(echo), startNats(), startPostgres()]);
    onTestFinished(() => postgres.remove());
    const env = {
      ...new Machine(["nats-server", "bwrap"]).env,
      PICOFLEET_HOME: home,
      NATS_URL: nats.server.url,
      DATABASE_URL: await postgres.createDatabase(),
    };
    const stdout = expect.stringMatching(
      /ok +NATS +logged in as core.*\nok +store +Postgres.*skip +model main.*skip +channel/s,
    );
    expect(await doctor(env)).toMatchObject({ code: 0, stdout });
    expect(model.requests).toEqual([]);
    expect((await doctor({ ...env, MODEL_KEY: "worker" }, "models")).stdout).toContain("It answers");
    await nats.server.stop();
    expect((await doctor(env, "nats")).stdout).toMatch(/FAILED +NATS +Cannot reach NATS.*NATS_URL/);
  });
});

describe("doctor --fix", () => {
  async function outdatedMachine(system = "Linux", processor = "x86_64") {
    const machine = new Machine();
    machine.install("nats-server", "echo nats-server: v2.8.4");
    machine.install("uname", `[ "$1" = -s ] && echo ${system} || echo ${processor}`);
    return { machine, mirror: await startMirror(machine) };
  }

  it.each([
    ["Linux", "x86_64", "linux-amd64"],
    ["Linux", "aarch64", "linux-arm64"],
    ["Linux", "armv7l", "linux-arm7"],
    ["Darwin", "arm64", "darwin-arm64"],
  ])("replaces an old nats-server on %s %s, once", async (system, processor, build) => {
    const { machine, mirror } = await outdatedMachine(system, processor);
    mirror.publish(SUMS, `nats-server-v2.15.1-${build}`, "nats-server", "echo v2.15.1");
    expect((await doctor(machine.env, "--fix")).stdout).toMatch(/^fixed +nats-server +2\.15\.1, at .*\.picofleet/m);
    expect((await doctor(machine.env, "--fix")).stdout).toMatch(/^ok +nats-server +2\.15\.1/m);
    expect(mirror.requests).toHaveLength(2);
  });

  it("installs nothing whose checksum differs", async () => {
    const { machine, mirror } = await outdatedMachine();
    mirror.publish(SUMS, "nats-server-v2.15.1-linux-amd64", "nats-server", "echo v2.15.1");
    mirror.files.set("/v2.15.1/nats-server-v2.15.1-linux-amd64.tar.gz", "altered");
    const { code, stdout, stderr } = await doctor(machine.env, "--fix");
    expect([code, failures(stdout)[0]]).toEqual([1, "nats-server"]);
    expect(stderr).toContain("does not match its published checksum");
    expect(existsSync(join(machine.home, ".picofleet/tools/bin/nats-server"))).toBe(false);
  });
});

describe("the gateway", () => {
  const old = (start: string) => `[ "$1" = --version ] && echo nats-server: v2.8.4 && exit; ${start}`;
  const announce = 'echo "[1] [INF]   Version:  2.8.4" >&2';

  it.each([
    ["starts but is too old", old(`${announce}; exec "${findProgram("nats-server")}" "$@"`), "2.8.4, which is too old"],
    ["is too old for its settings", old("echo unknown field jetstream >&2; exit 1"), "2.8.4, which is too old"],
    ["cannot run", "exit 126", "does not run on this machine"],
  ])("gives one line with the cure if nats-server %s", async (_, program, cause) => {
    const machine = new Machine();
    machine.install("nats-server", program);
    const { code, stderr } = await launch(["gateway"], { ...machine.env, ...(await prepare(echo)).env }).ended;
    expect(code).toBe(1);
    expect(stderr).toMatch(new RegExp(`^.*${cause}.*doctor --fix.*\n$`));
  });
});
