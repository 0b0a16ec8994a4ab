import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pause } from "@picofleet/protocol";
import { startFakeModel } from "@picofleet/testkit/fake-model";
import { tempFolder } from "@picofleet/testkit/temp";
import { describe, expect, it } from "vitest";
import { ALICE, echo, lastSaid, launch, never, prepare, shell, startCluster, startEdge } from "./deployment.ts";

describe("the terminal", () => {
  it("gives a newcomer without a key a real tool turn with --demo", async () => {
    const env = { PICOFLEET_HOME: join(tempFolder(), "not yet made") };
    await launch(["agent", "--demo", "-m", "run touch proof.txt"], env).ended;
    const { code, stdout, stderr } = await launch(["agent", "--demo", "-m", "list my files"], env).ended;
    expect({ code, stderr }).toEqual({ code: 0, stderr: "→ list_dir .\n" });
    expect(stdout).toMatch(/scripted.*proof\.txt/is);
    expect(existsSync(join(env.PICOFLEET_HOME, "config.json"))).toBe(false);
  });

  it("starts a gateway of its own, which leaves the chat apps alone, and keeps each session's history", async () => {
    const { cli, model, telegram } = await prepare(echo);
    expect(await cli("agent", "-m", "one")).toEqual({ code: 0, stdout: "re: one\n", stderr: "" });
    await cli("agent", "-m", "two");
    await cli("agent", "-s", "other", "-m", "three");
    expect(model.requests.map(({ messages }) => messages.length)).toEqual([1, 3, 1]);
    expect(telegram.calls).toEqual([]);
  });

  it("chats line by line", async () => {
    const { env } = await prepare(shell);
    const agent = launch(["agent"], env);
    agent.child.stdin.end("hello\n\nrun echo hi\n/new\n");
    expect(await agent.ended).toMatchObject({
      code: 0,
      stdout: "re: hello\noutput: hi\nStarted a new conversation.\n",
    });
  });

  it("uses the running gateway, and gets its answer across that gateway's crash", async () => {
    const edge = await startEdge((request) => (edge.model.requests.length === 1 ? never() : echo(request)));
    const agent = launch(["agent", "-m", "hello"], { PICOFLEET_HOME: edge.home });
    await expect.poll(() => edge.model.requests).toHaveLength(1);
    await edge.restart();
    expect(await agent.ended).toMatchObject({ code: 0, stdout: "re: hello\n" });
    expect(edge.model.requests[1].messages).toHaveLength(1);
  });

  it("reaches separate services through the console", async () => {
    const cluster = await startCluster(shell);
    expect(await cluster.cli("status")).toMatchObject({ code: 1, stdout: expect.stringMatching(/worker +down/) });
    await cluster.start("worker");
    await expect.poll(async () => (await cluster.cli("status")).stdout).toMatch(/router +ok.*worker +ok/s);
    expect((await cluster.cli("agent", "-m", "run echo hi")).stdout).toBe("output: hi\n");
    expect(await cluster.sql("select 1 from sessions")).toHaveLength(1);
  });

  it("gives each of several scripts its own answer", async () => {
    const edge = await startEdge((request) => pause(300).then(() => echo(request)));
    const words = ["one", "two", "three", "four"];
    const results = await Promise.all(words.map((word) => edge.cli("agent", "-m", word)));
    expect(results).toEqual(words.map((word) => ({ code: 0, stdout: `re: ${word}\n`, stderr: "" })));
  });

  it("ends its wait when another terminal stops the turn", async () => {
    const edge = await startEdge(never);
    const waiting = edge.cli("agent", "-m", "hello");
    await expect.poll(() => edge.model.requests).toHaveLength(1);
    await edge.cli("agent", "-m", "/stop");
    expect((await waiting).stdout).toBe("Stopped.\n");
  });

  it("stops the turn at Ctrl-C", async () => {
    const edge = await startEdge(never);
    const agent = launch(["agent", "-m", "hello"], edge.env);
    await expect.poll(() => edge.model.requests).toHaveLength(1);
    expect(await agent.end("SIGINT")).toMatchObject({ code: 130, stdout: "Stopped.\n" });
    await expect.poll(() => edge.model.requests[0].disconnected).toBe(true);
  });

  it("exits with 1 on a failure, and lets no model drive the terminal", async () => {
    const { cli } = await prepare((request) => (lastSaid(request) === "fail" ? { status: 401 } : "a\u001b[2Jb"));
    expect(await cli("agent", "-m", "fail")).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("API key"),
    });
    expect((await cli("agent", "-m", "hi")).stdout).toBe("a[2Jb\n");
    expect(await cli("agent", "-m", " ")).toMatchObject({ code: 1, stderr: "The message is empty.\n" });
  });
});

describe("starting", () => {
  it("finds a provider key in the environment on the first run", async () => {
    const model = await startFakeModel(echo);
    const env = { PICOFLEET_HOME: tempFolder(), OPENAI_API_KEY: "sk-first-run", OPENAI_BASE_URL: model.url };
    expect(await launch(["agent", "-m", "hi"], env).ended).toMatchObject({ code: 0, stdout: "re: hi\n" });
  });

  it("says what to set when there is no key and no terminal", async () => {
    const notOllama = await startFakeModel(echo);
    const env = { PICOFLEET_HOME: tempFolder(), OLLAMA_HOST: new URL(notOllama.url).host };
    const { code, stderr } = await launch(["agent", "-m", "hi"], env).ended;
    expect(code).toBe(1);
    expect(stderr).toContain("ANTHROPIC_API_KEY");
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  it("names the file, the key and the nearest key of a wrong config", async () => {
    const { cli, home } = await prepare(echo, { account: { alow_from: [] } });
    const { code, stderr } = await cli("gateway");
    expect(code).toBe(1);
    for (const part of [join(home, "config.json"), "alow_from", "allow_from"]) expect(stderr).toContain(part);
  });

  it("refuses a second gateway on the same home, and leaves the first working", async () => {
    const edge = await startEdge(echo);
    expect(await edge.cli("gateway")).toMatchObject({ code: 1, stderr: expect.stringContaining("already running") });
    expect(await edge.ask(ALICE, "hi")).toBe("re: hi");
    expect((await edge.cli("status")).code).toBe(0);
  });

  it("says what is missing or broken, without a stack", async () => {
    const { env, home } = await prepare(echo);
    const failure = async (args: string[], changes: object) => {
      const { code, stderr } = await launch(args, { ...env, ...changes }).ended;
      expect(code).toBe(1);
      expect(stderr).not.toMatch(/^\s+at /m);
      return stderr;
    };
    expect(await failure(["service", "worker"], {})).toContain("NATS_URL");
    expect(await failure(["gateway"], { MODEL_KEY: undefined })).toContain("MODEL_KEY");
    expect(await failure(["gateway"], { DATABASE_URL: "mysql://db" })).toContain("not a Postgres URL");
    writeFileSync(join(home, "picofleet.db"), "not a database, but long enough to look like one".repeat(10));
    expect(await failure(["gateway"], {})).toContain("picofleet.db");
  });
});
