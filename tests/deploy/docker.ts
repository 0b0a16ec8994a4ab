// The engine that with-docker.sh provides, and images that are really built on it.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { promisify } from "node:util";
import type { Defer } from "@picofleet/testkit/defer";

export const CHECKOUT = join(import.meta.dirname, "../..");
/** True on the private engine, which has no Grafana and no collector. */
export const usesStandIns = Boolean(process.env.PICOFLEET_STAND_INS);

export const images = {
  nats: process.env.NATS_IMAGE ?? "nats:2.15.1-alpine",
  postgres: process.env.POSTGRES_IMAGE ?? "postgres:18-trixie",
};

interface Options {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: Buffer;
}

/** Resolves to the bytes of standard output. A failure's message holds standard error. */
export async function dockerBytes(args: string[], { cwd = CHECKOUT, env, input }: Options = {}): Promise<Buffer> {
  const running = promisify(execFile)("docker", args, { cwd, env, encoding: "buffer", maxBuffer: 2 ** 28 });
  running.child.stdin?.on("error", () => undefined).end(input);
  return (await running).stdout;
}

export async function docker(...args: string[]): Promise<string> {
  return (await dockerBytes(args)).toString().trim();
}

export async function logOf(container: string): Promise<string> {
  const { stdout, stderr } = await promisify(execFile)("docker", ["logs", container]);
  return stdout + stderr;
}

/** Returns the image's name, which is not the one that an operator's own deployment uses. */
export async function buildImage(target: "services" | "edge"): Promise<string> {
  const name = `picofleet-test-${target}`;
  const bases = ["NODE_IMAGE", "BUILD_IMAGE", "NATS_IMAGE"].flatMap((variable) => ["--build-arg", variable]);
  await docker("build", "--file", "deploy/Dockerfile", ...bases, "--target", target, "--tag", name, ".");
  return name;
}

/** Where to listen so that containers reach this machine as host.docker.internal. */
async function hostAddress(): Promise<string> {
  const gateway = await docker("network", "inspect", "bridge", "--format", "{{(index .IPAM.Config 0).Gateway}}");
  // Docker Desktop keeps the bridge in a virtual machine, and forwards to loopback.
  const inVirtualMachine = (await docker("info", "--format", "{{.OperatingSystem}}")).includes("Desktop");
  return inVirtualMachine ? "127.0.0.1" : gateway;
}

/** Relays to a fake on loopback, and returns its URL for containers. */
export async function exposeToContainers(address: string, defer: Defer): Promise<string> {
  const url = new URL(address);
  const port = Number(url.port);
  const relay = createServer({ noDelay: true }, (socket) => {
    pipeline(socket, connect({ host: "127.0.0.1", port, noDelay: true }), socket, () => undefined);
  });
  await once(relay.listen(0, await hostAddress()), "listening");
  defer(() => void relay.close());
  url.host = `host.docker.internal:${(relay.address() as AddressInfo).port}`;
  return url.href.replace(/\/$/, "");
}
