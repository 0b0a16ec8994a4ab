import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tempFolder } from "@picofleet/testkit/temp";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { echo, prepare, shell } from "../e2e/deployment.ts";
import { findProgram, Machine, startMirror, writeFile } from "../setup/machine.ts";
import { expectToAnswer, install, pack, REPOSITORY, start } from "./installed.ts";

const prefix = mkdtempSync(join(tmpdir(), "picofleet-test-"));
const installed = join(prefix, "lib/node_modules/picofleet");
const { PATH } = process.env;
const read = (path: string) => readFileSync(join(installed, path), "utf8");
let tarball: string;
let picofleet: string;
let files: string[];

beforeAll(async () => {
  writeFile(join(REPOSITORY, "dist/stale-chunk.js"), "");
  tarball = await pack(prefix);
  picofleet = await install(tarball, { prefix });
  files = readdirSync(installed, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(installed, path)).isFile(),
  );
}, 120_000);
afterAll(() => rmSync(prefix, { recursive: true }));

describe("the tarball", () => {
  it("is small, and holds the bundle, licences, manual, schema and unit, but no sources", () => {
    expect(statSync(tarball).size).toBeLessThan(10_000_000);
    expect(files.reduce((bytes, path) => bytes + statSync(join(installed, path)).size, 0)).toBeLessThan(30 * 2 ** 20);
    const wanted = ["LICENSE", "docs/edge.md", "dist/config.schema.json", "deploy/systemd/picofleet.service"];
    expect(files).toEqual(expect.arrayContaining(wanted));
    expect(files.filter((path) => /\.ts$|node_modules|compile-cache|stale-chunk/.test(path))).toEqual([]);
    for (const name of ["grammy", "zod", "pg"])
      expect(read("dist/THIRD-PARTY-NOTICES.txt")).toContain(`Name: ${name}\n`);
  });

  it("has no dependency, install script or native addon", () => {
    const { scripts, ...manifest } = JSON.parse(read("package.json"));
    expect(Object.keys(manifest).filter((key) => /dependencies/i.test(key))).toEqual(["devDependencies"]);
    expect(Object.keys(scripts).filter((key) => /install/.test(key))).toEqual([]);
    const code = files.filter((path) => !/^docs\/.*\.png$|^dist\/web\/.*\.(gz|woff2)$/.test(path));
    expect(code.filter((path) => /\.(node|gyp)$/.test(path) || read(path).includes("\0"))).toEqual([]);
    expect(files.filter((path) => path.endsWith(".js") && /dlopen|\.node["`]\)/.test(read(path)))).toEqual([]);
  });

  it("has the version that the command and the chart report", async () => {
    const { version } = JSON.parse(read("package.json"));
    expect((await start([picofleet, "--version"], { PATH }).ended).stdout).toBe(`${version}\n`);
    const chart = readFileSync(join(REPOSITORY, "helm/picofleet/Chart.yaml"), "utf8");
    expect(/^appVersion: "?([^"\n]+)/m.exec(chart)?.[1]).toBe(version);
  });

  it("answers a message with a tool call", async () => {
    await expectToAnswer([picofleet], { PATH });
  });

  it.runIf(process.arch !== "arm")(
    "says how to add the Copilot SDK, and finds it once added",
    async () => {
      const env = { ...(await prepare(shell, { model: { model: "copilot/test" } })).env, PATH };
      const ask = () => start([picofleet, "agent", "-m", "run echo $((6 * 7))"], env).ended;
      const release = `@github/copilot-sdk@${JSON.parse(read("package.json")).devDependencies["@github/copilot-sdk"]}`;
      const command = `npm install --global --ignore-scripts ${release}`;
      expect((await ask()).stderr).toContain(command);
      expect(read("docs/copilot.md")).toContain(command);
      await install(release, { prefix, flags: ["--ignore-scripts"] });
      expect(await ask()).toMatchObject({ code: 0, stdout: expect.stringContaining("output: 42") });
    },
    180_000,
  );

  it("installs nats-server where its gateway finds it", async () => {
    const machine = new Machine(["nats-server"]);
    const mirror = await startMirror(machine);
    const name = `nats-server-v2.15.1-linux-${process.arch.replace("x64", "amd64")}`;
    mirror.publish("/v2.15.1/SHA256SUMS", name, "nats-server", `exec "${findProgram("nats-server")}" "$@"`);
    const env = { ...machine.env, ...(await prepare(echo)).env };
    const ask = () => start([picofleet, "agent", "-m", "hi"], env).ended;
    const missing = expect.stringMatching(/^nats-server is not installed.*picofleet doctor --fix.*\n$/);
    expect(await ask()).toEqual({ code: 1, stdout: "", stderr: missing });
    expect((await start([picofleet, "doctor", "--fix"], env).ended).stdout).toMatch(/^fixed +nats-server/m);
    expect(await ask()).toMatchObject({ code: 0, stdout: "re: hi\n" });
    expect((await start([picofleet, "agent", "--demo", "-m", "hi"], env).ended).code).toBe(0);
  });
});

describe.runIf(process.platform === "linux")("a read-only install", () => {
  const readOnly = (...args: string[]) => [
    "bwrap",
    "--dev-bind",
    "/",
    "/",
    "--ro-bind",
    prefix,
    prefix,
    picofleet,
    ...args,
  ];
  const cached = (folder: string) =>
    readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  beforeAll(() => rmSync(join(installed, "dist/compile-cache"), { recursive: true, force: true }));

  it("answers, and keeps only this build's compile cache, in the user's own folder", async () => {
    const HOME = tempFolder();
    const cache = join(HOME, ".cache/picofleet");
    mkdirSync(cache, { recursive: true, mode: 0o700 });
    writeFileSync(join(cache, "earlier-build"), "");
    const env = { ...(await prepare(echo)).env, PATH, HOME };
    expect(await start(readOnly("agent", "-m", "hi"), env).ended).toEqual({ code: 0, stdout: "re: hi\n", stderr: "" });
    expect(existsSync(join(cache, "earlier-build"))).toBe(false);
    expect(cached(cache).length).toBeGreaterThan(10);
  });

  it("keeps no cache where another user could change it", async () => {
    const [shared, foreign] = [tempFolder(), tempFolder()];
    chmodSync(shared, 0o1777);
    const isRoot = process.getuid?.() === 0;
    if (isRoot) chownSync(foreign, 65534, 65534);
    for (const HOME of isRoot ? [shared, foreign] : [shared]) {
      expect((await start(readOnly("--help"), { PATH, HOME }).ended).code).toBe(0);
      expect(readdirSync(HOME)).toEqual([]);
    }
  });
});
