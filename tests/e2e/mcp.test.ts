import { execFile } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import type { FakeScript } from "@picofleet/testkit/fake-model";
import { describe, expect, it } from "vitest";
import { uniqueSleep } from "../../services/executor/src/executor.test-support.ts";
import { httpServer, stdioServer } from "../../services/executor/src/mcp/servers.test-support.ts";
import { ALICE, BOB, lastSaid, launch, prepare, startEdge } from "./deployment.ts";

const require = createRequire(import.meta.url);
const EVERYTHING = require.resolve("@modelcontextprotocol/server-everything/dist/index.js");
const FILESYSTEM = require.resolve("@modelcontextprotocol/server-filesystem/dist/index.js");
const CONFORMANCE = require.resolve("@modelcontextprotocol/conformance/dist/index.js");
const CLIENT = require.resolve("./mcp-conformance-client.ts");

/** "NAME {…}" calls that tool, and the answer is its result. */
const caller: FakeScript = (request) => {
  const last = request.messages.at(-1);
  if (last?.role === "tool") return `\`\`\`\n${last.text.slice(0, 3000)}\n\`\`\``;
  const [, name, args] = /^(\S+) (\{.*)$/s.exec(lastSaid(request)) ?? [];
  return name ? { calls: [{ name, arguments: JSON.parse(args) }] } : "hello";
};

async function startWith(mcpServers: object) {
  const edge = await startEdge(caller, { config: { mcpServers } });
  async function use(user: number, name: string, args: object = {}) {
    await edge.ask(user, `${name} ${JSON.stringify(args)}`);
    await edge.settled();
    return edge.model.requests.at(-1)?.messages.at(-1)?.text ?? "";
  }
  return { edge, use };
}

describe("MCP from a chat", () => {
  it("uses the reference servers, each person in a folder of their own", async () => {
    const { edge, use } = await startWith({
      everything: { command: "node", args: [EVERYTHING] },
      files: { command: FILESYSTEM, args: ["/workspace"] },
    });
    expect(await use(ALICE, "mcp__everything__get-sum", { a: 2, b: 3 })).toContain("is 5");
    expect(await use(ALICE, "find_tools", { query: "echo" })).toMatch(/^\{"name":"mcp__everything__echo".*"message"/);
    expect(await use(ALICE, "mcp__everything__get-tiny-image")).toContain("saved as inbox/image.png");
    const [uri] = (await use(ALICE, "mcp__everything__list_resources")).split(" | ");
    expect(await use(ALICE, "mcp__everything__read_resource", { uri })).toContain("Everything Server");

    const note = { path: "/workspace/note.txt", content: "plum" };
    await use(ALICE, "use_tool", { name: "mcp__files__write_file", arguments: note });
    expect(edge.scopeFiles("note.txt")).toEqual(["plum"]);
    expect(await use(ALICE, "mcp__files__read_text_file", { path: note.path, head: null })).toBe("plum");
    expect(await use(BOB, "mcp__files__read_text_file", { path: note.path })).toContain("ENOENT");
  });

  it("keeps a greeting small beside 50 tools, outlives a dead and a mute server, and leaves no process when killed", async () => {
    const { sleep, count } = uniqueSleep();
    const { edge, use } = await startWith({
      big: stdioServer({ EXTRA: "50", CHILD: sleep }),
      dead: { command: "false" },
      mute: { command: "sleep", args: ["300"] },
      admins: { ...stdioServer(), roles: ["admin"] },
      elsewhere: { ...stdioServer(), agents: ["other*"] },
    });
    await edge.ask(ALICE, "hi");
    const [greeting] = edge.model.requests;
    expect(Buffer.byteLength(greeting.raw)).toBeLessThan(8000);
    expect(greeting.raw).toContain("mcp__big__*");
    expect(greeting.raw).not.toMatch(/extra_|mcp__admins|mcp__elsewhere/);
    expect(count()).toBe(0);

    expect(await use(ALICE, "mcp__big__count")).toBe("1");
    expect(await use(ALICE, "mcp__dead__anything")).toContain("did not start");
    expect(await use(ALICE, "find_tools", { query: "mcp__big__extra_49" })).toMatch(
      /extra_49.*dead: it did not start.*mute is still starting/s,
    );
    expect(edge.model.requests.at(-1)?.body.tools).toEqual(greeting.body.tools);
    for (const server of ["admins", "elsewhere"])
      expect(await use(ALICE, `mcp__${server}__count`)).toContain("no tool named");

    await expect.poll(count).toBe(1);
    await edge.gateway.end("SIGKILL");
    await expect.poll(count).toBe(0);
  });

  it("logs in from a pasted address, renews its token and its session, and shows the tokens nowhere", async () => {
    const server = await httpServer({ oauth: true });
    const { edge, use } = await startWith({ team: { type: "http", url: server.url } });
    expect(await use(ALICE, "mcp__team__count")).toContain('"picofleet mcp login team"');

    const login = launch(["mcp", "login", "team"], edge.env);
    await expect.poll(() => login.output.stdout).toContain("Paste");
    const consent = await fetch(/^http\S+/m.exec(login.output.stdout)?.[0] ?? "", { redirect: "manual" });
    login.child.stdin.write(`http://127.0.0.1/callback?code=other&state=other\n${consent.headers.get("location")}\n`);
    expect(await login.ended).toMatchObject({ code: 0, stderr: expect.stringContaining("not this login's") });
    expect(await use(ALICE, "mcp__team__count")).toBe("1");

    server.accessTokens.clear();
    server.sessions.clear();
    expect(await use(ALICE, "mcp__team__whoami")).toBe("You are Bearer [secret]");
    expect([server.refreshes, server.calls]).toEqual([1, ["count", "whoami"]]);

    const files = readdirSync(edge.home, { recursive: true, encoding: "utf8" }).map((path) => join(edge.home, path));
    const everywhere = [
      ...files
        .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile())
        .map((file) => readFileSync(file, "latin1")),
      ...edge.model.requests.map(({ raw }) => raw),
      edge.gateway.output.stderr,
      login.output.stdout,
    ].join();
    expect(server.issued).toHaveLength(4);
    expect(server.issued.filter((token) => everywhere.includes(token))).toEqual([]);

    expect((await edge.cli("mcp", "logout", "team")).code).toBe(0);
    expect(await use(ALICE, "mcp__team__count")).toContain("wants a login");
  });
});

describe("picofleet mcp", () => {
  it("adds, lists, tests and removes, and changes nothing that it should not", async () => {
    const { home, cli } = await prepare(caller);
    const file = join(home, "config.json");
    writeFileSync(file, `\uFEFF// Ours\n${readFileSync(file, "utf8")}`);
    const local = { ...stdioServer({ API_KEY: "sk-not-to-be-shown" }), alwaysAllow: [] };
    expect((await cli("mcp", "add", JSON.stringify({ mcpServers: { "My Local": local } }))).stdout).toMatch(
      /alwaysAllow.*Added my-local/s,
    );
    await cli("mcp", "add", "gone", "--role", "admin", "--", "no-such-program", "-y");
    const [list, test] = await Promise.all([cli("mcp", "list", "--json"), cli("mcp", "test")]);
    expect(JSON.parse(list.stdout)).toMatchObject([
      { name: "my-local" },
      { target: "no-such-program -y", roles: ["admin"] },
    ]);
    expect(list.stdout).not.toContain("sk-not");
    expect(test).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/my-local: ok, 6 tools\ngone: failed.*not found/),
    });

    await cli("mcp", "remove", "gone");
    const kept = readFileSync(file, "utf8");
    expect(kept).toMatch(/^\uFEFF\/\/ Ours\n.*my-local/s);
    expect(kept).not.toContain("gone");
    expect((await cli("mcp", "add", "old", '{"type": "sse", "url": "http://127.0.0.1/sse"}')).stderr).toMatch(
      /Nothing was changed.*old SSE/s,
    );
    chmodSync(file, 0o444);
    expect(await cli("mcp", "add", "web", "http://127.0.0.1/mcp")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('"mcpServers": {'),
    });
    expect(readFileSync(file, "utf8")).toBe(kept);
  });

  // docs/mcp.md has the command that runs the others.
  it.each(["tools_call", "auth/scope-from-www-authenticate"])(
    "passes the conformance scenario %s",
    async (scenario) => {
      const client = `${process.execPath} --experimental-strip-types ${CLIENT}`;
      const args = ["client", "--command", client, "--scenario", scenario];
      const { stdout, stderr } = await promisify(execFile)(process.execPath, [CONFORMANCE, ...args]);
      expect(stdout + stderr).toMatch(/Passed: [1-9]\d*\/\d+, 0 failed, 0 warnings/);
    },
  );
});
