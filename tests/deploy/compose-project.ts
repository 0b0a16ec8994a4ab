// A fresh copy of the checkout, in which docker-compose.yml runs unchanged and .env is the test's to write.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Defer } from "@picofleet/testkit/defer";
import { DockerComposeEnvironment } from "testcontainers";
import { CHECKOUT, docker, dockerBytes } from "./docker.ts";

export type Project = ReturnType<typeof createProject>;

interface Container {
  Id: string;
  State: { StartedAt: string; Health?: { Status: string } };
  Config: { Env: string[]; Cmd: string[]; Labels: Record<string, string> };
  HostConfig: { Privileged: boolean; ReadonlyRootfs: boolean; CapDrop: string[]; CapAdd: string[] | null };
  Mounts: { Destination: string; RW: boolean }[];
  NetworkSettings: {
    Ports: Record<string, { HostIp: string; HostPort: string }[] | null>;
    Networks: Record<string, { IPAddress: string }>;
  };
}

export function createProject(defer: Defer) {
  const folder = mkdtempSync(join(tmpdir(), "picofleet-compose-"));
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const file of execFileSync("git", listing, { cwd: CHECKOUT, encoding: "utf8" }).split("\0")) {
    if (file && existsSync(join(CHECKOUT, file))) cpSync(join(CHECKOUT, file), join(folder, file));
  }
  const name = `picofleet-test-${randomUUID().slice(0, 8)}`;
  // These keep clear of a deployment that the machine's owner runs.
  const own = { PICOFLEET_IMAGE: "picofleet-test-services", CONSOLE_PORT: "0", GRAFANA_PORT: "0" };
  const env = { ...process.env, ...own, COMPOSE_PROJECT_NAME: name };
  const bytes = (args: string[], input?: Buffer) => dockerBytes(["compose", ...args], { cwd: folder, env, input });
  const compose = async (...args: string[]) => (await bytes(args)).toString().trim();
  defer(async () => {
    if (process.env.TEST_LOG) console.error(await compose("logs"));
    await compose("--profile", "*", "down", "--volumes", "--timeout", "0");
    rmSync(folder, { recursive: true });
  });

  async function inspect(...services: string[]) {
    const ids = (await compose("ps", "--quiet", ...services)).split("\n");
    const containers: Container[] = JSON.parse(await docker("inspect", ...ids));
    return containers.map((each) => ({ ...each, service: each.Config.Labels["com.docker.compose.service"] }));
  }

  return {
    name,
    folder,
    bytes,
    compose,
    inspect,
    consoleUrl: async () => `http://${await compose("port", "console", "18800")}`,
    exec: (service: string, ...command: string[]) => compose("exec", "-T", service, ...command),
    sql: (text: string) => compose("exec", "-T", "postgres", "psql", "-At", "picofleet", "-c", text),
    /** Adds to a copy of .env.example. */
    writeEnv(variables: Record<string, string>) {
      const lines = Object.entries(variables).map(([variable, value]) => `${variable}=${value}\n`);
      writeFileSync(join(folder, ".env"), readFileSync(join(folder, ".env.example"), "utf8") + lines.join(""));
    },
    /** `docker compose up -d`, which resolves once every container is healthy. */
    up: (...commandOptions: string[]) =>
      new DockerComposeEnvironment(folder, "docker-compose.yml")
        .withProjectName(name)
        .withEnvironment(own)
        .withClientOptions({ commandOptions })
        .withStartupTimeout(180_000)
        .up(),
  };
}

/** For `beforeAll`: what is deferred runs, last first, after all of the file's tests. */
export function createCleanUp() {
  const steps: (() => unknown)[] = [];
  const defer: Defer = (step) => void steps.push(step);
  async function cleanUp() {
    for (const step of steps.reverse()) await step();
  }
  return { defer, cleanUp };
}
