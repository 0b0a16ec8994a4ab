import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { parseConfig } from "@picofleet/config";
import { MCP_UNAUTHORIZED, toolCancels } from "@picofleet/protocol";
import { describe, expect, it, onTestFinished } from "vitest";
import { emptyShard, OTHER_SCOPE, SCOPE, uniqueSleep } from "../executor.test-support.ts";
import { httpServer, openFolder, stdioServer } from "./servers.test-support.ts";

const KEY = "sk-only-for-the-server";

async function serve(servers: object, settings = {}, variables = {}) {
  const model_list = { model_name: "main", model: "demo/scripted" };
  const text = JSON.stringify({ model_list, mcp: { servers, ...settings } });
  const { mcp } = parseConfig(text, { file: "config.json", home: "/nowhere", env: {} });
  const shard = await emptyShard();
  const { PATH, PICOFLEET_SANDBOX } = process.env;
  const executor = await shard.start({ mcp, env: { PATH, PICOFLEET_SANDBOX, ...variables } });
  const request = (name: string, args = {}, scope = SCOPE, more = {}) => ({
    key: randomUUID(),
    scope,
    name: "mcp_call",
    arguments: { server: "it", action: { type: "tool", name, arguments: args }, ...more },
  });
  const use = (name: string, args = {}, scope = SCOPE, more = {}) =>
    shard.call("mcp_call", request(name, args, scope, more).arguments, scope);
  const say = async (...call: Parameters<typeof use>) => (await use(...call)).output.trim();
  return { shard, executor, request, use, say };
}

describe("a stdio server", () => {
  it("keeps its state and its files for one scope, and runs a repeated request once", async () => {
    const { shard, request, say } = await serve({ it: stdioServer() });
    const first = request("count");
    await shard.settle(first);
    expect(await shard.settle(first)).toMatchObject({ result: { output: "1" } });
    expect([await say("count"), await say("count", {}, OTHER_SCOPE)]).toEqual(["2", "1"]);
    await say("shell", { command: "echo plum > ~/note" });
    expect(await say("shell", { command: "cat ~/note" })).toBe("plum");
    expect(await say("shell", { command: "cat ~/note" }, OTHER_SCOPE)).toContain("No such file");
  });

  it("gets only its own variables, which neither the scope's commands nor the model get", async () => {
    const env = { API_KEY: KEY, Greeting: "héllo 'you'", EMPTY: "", ROOT: "/workspace" };
    const { shard, say } = await serve({ it: stdioServer(env), other: stdioServer({ OTHER_KEY: "sk-of-the-other" }) });
    const variables = await say("shell", { command: 'env; echo "$API_KEY" > ~/saved; echo shared > "$ROOT/file"' });
    expect(variables.split("\n")).toEqual(
      expect.arrayContaining(["API_KEY=[secret]", "Greeting=héllo 'you'", "EMPTY="]),
    );
    expect(variables).not.toContain("OTHER_KEY");
    const saved = join(shard.folder, "mcp", SCOPE, "it/saved");
    expect(readFileSync(saved, "utf8")).toContain(KEY);
    const { output } = await shard.exec(`cat file ~/saved /server/saved ${saved} /proc/*/environ /proc/*/cmdline; env`);
    expect(output).toContain("shared");
    expect(output).not.toContain(KEY);
    // Neither its home nor its working directory is a place where a command could leave it code to load.
    expect(await say("shell", { command: "ls . ~" })).not.toContain("file");
  });

  it("reads the folders that it is given, and is refused those of the scopes", async () => {
    const [given, other] = [openFolder(), openFolder()];
    for (const folder of [given, other]) {
      writeFileSync(join(folder, "file"), `in ${folder}\n`);
    }
    const { say, shard } = await serve({
      it: { ...stdioServer(), folders: [given] },
      all: { ...stdioServer(), folders: "/" },
    });
    const output = await say("shell", { command: `cat ${given}/file ${other}/file; touch ${given}/new` });
    expect(output).toContain(`in ${given}`);
    expect(output).not.toContain(`in ${other}`);
    expect(existsSync(join(given, "new"))).toBe(false);
    expect((await shard.call("mcp_list", { server: "all" })).output).toContain("may not read /,");
  });

  it("says that a script needs its full path", async () => {
    const { say } = await serve({ it: { command: "node", args: ["build/index.js"] } });
    expect(await say("count")).toContain("give the full path of build/index.js");
  });

  it("is bounded in number over many scopes, and leaves no grandchild behind", async () => {
    const { sleep, count } = uniqueSleep();
    const { executor, say } = await serve({ it: stdioServer({ CHILD: sleep, ENDS: "1" }) }, { max_running: 3 });
    let most = 0;
    const scopes = Array.from({ length: 50 }, (_, index) => `scope000${index}`);
    const answers = scopes.map((scope) => say("count", {}, scope).finally(() => (most = Math.max(most, count()))));
    expect(await Promise.all(answers)).toEqual(scopes.map(() => "1"));
    expect(most).toBeGreaterThan(0);
    expect(most).toBeLessThanOrEqual(3);
    await executor.stop();
    expect(count()).toBe(0);
  });

  it("ends when it is idle, and starts again when it is needed", async () => {
    const { sleep, count } = uniqueSleep();
    const { say } = await serve({ it: stdioServer({ CHILD: sleep }) }, { idle_seconds: 0.5 });
    await say("count");
    await expect.poll(count).toBe(1);
    await expect.poll(count).toBe(0);
    expect(await say("count")).toBe("1");
  });

  it("is killed by a cancel, and a crash is an error without its secret", async () => {
    const { sleep, count } = uniqueSleep();
    const { shard, request, use, say } = await serve({
      it: stdioServer({ CHILD: sleep, MARK: "/workspace/mark", API_KEY: KEY }),
    });
    const hang = request("hang");
    const settled = shard.settle(hang);
    await expect.poll(() => existsSync(shard.pathOf("mark")) && count()).toBe(1);
    shard.bus.publish(toolCancels(0), { key: hang.key });
    expect(await settled).toMatchObject({ result: { isError: true, output: expect.stringContaining("cancelled") } });
    await expect.poll(count).toBe(0);
    expect(await use("crash")).toEqual({
      isError: true,
      output: expect.stringMatching(/Exit code 3.*\nOut of cheese, with \[secret\]/),
    });
    expect(await say("count")).toBe("1");
  });

  it("has its long results cut and kept, its pictures saved, and a flood refused", async () => {
    const { shard, say } = await serve({ it: stdioServer() });
    const long = await say("repeat", { times: 100_000 });
    expect(long.length).toBeLessThan(16_500);
    expect((await shard.exec(`wc -c < ${/are in (\S+)\]/.exec(long)?.[1]}`)).output).toBe("100000");
    expect(await say("picture")).toBe("[image/png, 6 bytes, saved as inbox/image.png]");
    expect(readFileSync(shard.pathOf("inbox/image.png"), "utf8")).toBe("pixels");
    expect(await say("repeat", { times: 17_000_000 })).toContain("cannot be read");
  });

  it.each([
    [{ command: "no-such-program" }, /is not found. Install it/],
    [{ command: "npx -y thing" }, /Put all but the program in args/],
    [{ command: "docker", args: ["run"] }, /cannot start containers/],
    [{ command: "ls", args: ["/srv/papers"] }, /did not start.*"folders".*cannot see \/srv\/papers.*no network/s],
    [{ command: "sleep", args: ["60"], timeout_seconds: 0.5 }, /did not start.*time/s],
  ])("that cannot start says why: %j", async (it, reason) => {
    const { shard } = await serve({ it });
    expect(await shard.call("mcp_list", { server: "it" })).toEqual({
      isError: true,
      output: expect.stringMatching(reason),
    });
  });
});

describe("an HTTP server", () => {
  it.each([404, 400])("has a session for each scope, which is made again once it answers %i", async (status) => {
    const server = await httpServer();
    server.unknownSessionStatus = status;
    const { say, executor } = await serve({ it: { url: server.url } });
    expect([await say("count"), await say("count"), await say("count", {}, OTHER_SCOPE)]).toEqual(["1", "2", "1"]);
    server.sessions.clear();
    expect([await say("count"), await say("count")]).toEqual(["1", "2"]);
    expect(server.calls).toHaveLength(5);
    await executor.stop();
    expect(server.sessions.size).toBe(0);
  });

  it("gets its headers, and its failures are errors that are not tried again", async () => {
    const server = await httpServer();
    const { use, say } = await serve({
      it: { url: server.url, headers: { Authorization: `Bearer ${KEY}` }, timeout_seconds: 2 },
    });
    expect(await say("whoami")).toBe("You are Bearer [secret]");
    expect(server.headers[0]?.authorization).toBe(`Bearer ${KEY}`);
    expect(await use("fail")).toEqual({ isError: true, output: expect.stringMatching(/HTTP 500.*Bearer \[secret\]/) });
    expect(await say("drop")).toContain("ended without a whole answer");
    expect(await say("hang")).toContain("no answer in 2 s");
    expect(server.calls).toEqual(["whoami", "fail", "drop", "hang"]);
  });

  it("gets the call's token, and a second try stops with the first one's key", async () => {
    const server = await httpServer({ oauth: true });
    server.accessTokens.add("good-token");
    const { shard, request, say } = await serve({ it: { url: server.url } });
    const refused = request("whoami", {}, SCOPE, { token: "old-token" });
    for (const token of ["old-token", "good-token"]) {
      const response = await shard.settle({ ...refused, arguments: { ...refused.arguments, token } });
      expect(response).toMatchObject({ result: { output: MCP_UNAUTHORIZED } });
    }
    expect(await say("whoami", {}, SCOPE, { token: "good-token" })).toBe("You are Bearer [secret]");
    const hanging = say("hang", {}, SCOPE, { token: "good-token", insteadOf: "first-key" });
    await expect.poll(() => server.calls).toContain("hang");
    shard.bus.publish(toolCancels(0), { key: "first-key" });
    expect(await hanging).toContain("cancelled");
  });

  it("says what to do about an address of the old transport", async () => {
    const server = createServer((_, response) => response.writeHead(405).end()).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const { say } = await serve({ it: { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/sse` } });
    expect(await say("count")).toContain("Use its streamable HTTP address");
  });

  it("is reached through a container's way out", async () => {
    const server = await httpServer();
    const asked = new Set<string | undefined>();
    const proxy = createServer().on("connect", (request, socket) => {
      asked.add(request.url);
      const onward = connect(Number(new URL(server.url).port), "127.0.0.1");
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      for (const each of [socket, onward]) each.on("error", () => undefined);
      socket.pipe(onward).pipe(socket);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close());
    const PICOFLEET_EGRESS = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    const { say } = await serve({ it: { url: "http://mcp.invalid/mcp" } }, {}, { PICOFLEET_EGRESS });
    expect(await say("count")).toBe("1");
    expect([...asked]).toEqual(["mcp.invalid:80"]);
  });
});
