// ./run bench [groups]: times the built product, and prints Markdown. Progress and failures go to standard error.
import { execFileSync } from "node:child_process";
import { availableParallelism, cpus, loadavg, machine, release, totalmem } from "node:os";
import { scoped, undoTo } from "./cleanup.ts";
import { deploy, PICOFLEET } from "./deployment.ts";
import { GROUPS, type Group } from "./groups.ts";
import { SCALE, SEED, scaled } from "./inputs.ts";
import { figure, type Profile, percentile, Report, sample } from "./report.ts";
import { turn } from "./turn.ts";

const STORES: Profile[] = ["sqlite", "postgres"];
const USAGE = `Usage: ./run bench [all | growth | scaling | GROUP]...

${GROUPS.map(({ name, about, slow }) => `  ${name.padEnd(13)}${about}${slow ? ` (${slow})` : ""}`).join("\n")}

With no name, it runs the groups that are not part of growth or scaling.
BENCH_SEED=N repeats a run's inputs, BENCH_SCALE=N divides the sizes, and BENCH_STORE=sqlite or postgres picks one store.`;

function refuse(problem: string): never {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

function choose(names: string[]): Group[] {
  const isNamed = (group: Group, name: string) => ["all", group.name, group.slow].includes(name);
  const unknown = names.find((name) => !GROUPS.some((group) => isNamed(group, name)));
  if (unknown !== undefined) refuse(`There is no group "${unknown}".`);
  return GROUPS.filter((group) => (names.length > 0 ? names.some((name) => isNamed(group, name)) : !group.slow));
}

function describeMachine(): string {
  const version = (program: string) =>
    /\d+(\.\d+)+/.exec(execFileSync(program, ["--version"], { encoding: "utf8" }))?.[0];
  return [
    `${availableParallelism()} cores of ${cpus()[0].model} (${machine()})`,
    `${Math.round(totalmem() / 2 ** 30)} GiB`,
    `Linux ${release()}`,
    `Node ${process.versions.node}`,
    `SQLite ${process.versions.sqlite}`,
    `Postgres ${version("postgres")}`,
    `nats-server ${version("nats-server")}`,
    `picofleet ${version(PICOFLEET)}`,
  ].join(", ");
}

async function measureBaseline(): Promise<number> {
  const chat = (await deploy("baseline")).newChat();
  return percentile((await sample(scaled(300), () => turn(chat))).slice(-scaled(200)), 0.5);
}

const names = process.argv.slice(2);
if (names.includes("--help") || names.includes("-h")) {
  console.log(USAGE);
  process.exit();
}
const groups = choose(names);
const store = process.env.BENCH_STORE;
if (store && !STORES.includes(store)) refuse("BENCH_STORE has to be sqlite or postgres.");
if (process.platform !== "linux") refuse("The benchmark needs Linux, for /proc and the sandbox.");
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undoTo(0).then(() => process.exit(130)));
process.on("uncaughtException", (error) => {
  console.error(error);
  void undoTo(0).then(() => process.exit(1));
});

console.log(`${describeMachine()}. Load ${figure(loadavg()[0])} at the start. Seed ${SEED}.`);
if (SCALE > 1) console.log(`\n**Sizes are divided by ${SCALE}.**`);
const baselineMs = await scoped(measureBaseline);
console.log(`
SQLite is the gateway, and Postgres is separate services with two workers. A figure is a median, with the 95th percentile
in brackets if there were 20 runs or more. × is its ratio to the baseline in that row, or else to the baseline's plain
turn, which took ${figure(baselineMs)} ms.`);

const report = new Report();
for (const { name, profiles = STORES, load } of groups) {
  const { measure } = await load();
  for (const profile of profiles.filter((each) => !store || each === store || each === "baseline")) {
    const start = performance.now();
    await scoped(() => measure(profile, report)).catch((error) => {
      report.fail(`${name} (${profile})`, error);
      console.log(`\n**${name} did not finish on ${profile}.**`);
    });
    console.error(`${name} on ${profile}: ${figure((performance.now() - start) / 1000)} s`);
  }
  report.flush(baselineMs);
}
if (report.failures.length > 0) console.error(`\nThese failed:\n${report.failures.join("\n")}`);
process.exit(report.failures.length > 0 ? 1 : 0);
