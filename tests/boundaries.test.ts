import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { describe, expect, it } from "vitest";

const root = join(import.meta.dirname, "..");
const foldersIn = (parent: string) => readdirSync(join(root, parent)).map((name) => `${parent}/${name}`);
const services = foldersIn("services");
const workspaces = [...services, ...foldersIn("packages")];

function productFiles(workspace: string) {
  const files = readdirSync(join(root, workspace, "src"), { recursive: true, encoding: "utf8" });
  return files.filter((file) => /(?<!\.test|test-support)\.ts$/.test(file));
}

/** The other workspaces that a workspace's product code imports, by name or by relative path. */
function importsOf(workspace: string) {
  const source = join(root, workspace, "src");
  const targets = productFiles(workspace).flatMap((file) =>
    Array.from(readFileSync(join(source, file), "utf8").matchAll(/\b(?:from|import)\s*\(?"([^"]+)"/g), ([, target]) =>
      target.startsWith(".") ? relative(root, resolve(source, dirname(file), target)) : target,
    ),
  );
  const names = (other: string) => [`${other}/`, `@picofleet/${other.split("/")[1]}/`];
  return workspaces.filter(
    (other) =>
      other !== workspace && targets.some((target) => names(other).some((name) => `${target}/`.startsWith(name))),
  );
}

describe("service boundaries", () => {
  it("lets only the command's wiring import a service", () => {
    const importers = workspaces.filter((workspace) => importsOf(workspace).some((other) => services.includes(other)));
    expect(importers).toEqual(["packages/cli"]);
  });

  it("keeps the database from channels and the executor, and the models from all but the worker", () => {
    const users = (target: string) => services.filter((service) => importsOf(service).includes(target));
    expect(users("packages/store").filter((service) => /channel-|executor/.test(service))).toEqual([]);
    expect(users("packages/models")).toEqual(["services/worker"]);
  });

  it("leaves every channel's requests and WebSockets to the kit, which knows the proxy", () => {
    const ownClient =
      /(?<![.#\w]|async )fetch\(|new WebSocket\(|\b(?:request|get|Agent)\b.*from "node:https?"|"undici"/;
    const files = services
      .filter((service) => service.includes("/channel-"))
      .flatMap((channel) => productFiles(channel).map((file) => join(channel, "src", file)));
    expect(files.length).toBeGreaterThan(0);
    expect(files.filter((file) => ownClient.test(readFileSync(join(root, file), "utf8")))).toEqual([]);
  });
});
