import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { FakeScript } from "@picofleet/testkit/fake-model";
import { describe, expect, it } from "vitest";
import { ALICE, BOB, GROUP, launch, shell, startCluster, startEdge } from "./deployment.ts";

/** util-linux's, which gives a command a terminal. */
const hasScript = spawnSync("script", ["--version"]).status === 0;

const config = (more = {}) => ({ permissions: { rules: [{ tools: ["exec"], action: "ask" }], ...more } });

/** Repeats the outcome of a request that was not approved. */
const script: FakeScript = (request) => {
  const { text } = request.messages.at(-1);
  return text.startsWith("[System note: no person") ? `re: ${text.split("\n")[1]}` : shell(request);
};

describe("approvals", () => {
  it("holds a member's call for an admin, through a crash, and runs it once", async () => {
    const edge = await startEdge(script, { config: config({ max_open: 1 }) });
    const { telegram, cli } = edge;
    const last = (chat: number) => expect.poll(() => telegram.shown(chat).at(-1));
    expect(await edge.ask(ALICE, "run true")).toContain("none can be reached");
    await edge.ask(BOB, "hello");
    expect((await cli("people", "role", `telegram:${BOB}`, "Admin")).code).toBe(0);

    const command = "echo '**once**\u202e' | tee -a effect";
    expect(await edge.ask(ALICE, `run ${command}`)).toContain("I have asked");
    await last(BOB).toContain(`"command": "echo '**once**\\u202e' | tee -a effect"`);
    const [code] = /\d{6}/.exec(telegram.shown(BOB).at(-1));
    expect(await edge.ask(ALICE, `/approve ${code}`)).toContain("No such request");
    telegram.userSays(ALICE, `@${telegram.bot.username} run true`, { group: GROUP });
    await last(GROUP).toContain("has 1 waiting already");
    await edge.settled();
    expect(edge.sql("select owner from sessions where parked = 1")).toEqual([{ owner: null }]);
    expect(edge.scopeFiles("effect")).toEqual([]);

    await edge.restart();
    telegram.redeliverPress(telegram.userPresses(BOB, BOB, "Approve"));
    telegram.userPresses(BOB, BOB, "Approve");
    await last(ALICE).toContain("output: once");
    await edge.settled();
    expect(edge.scopeFiles("effect")).toEqual(["**once**\u202e\n"]);
    expect(telegram.shown(BOB).slice(2)).toEqual([
      `User ${BOB} approved exec (${code}).`,
      expect.stringMatching(/^No such/),
    ]);

    const topic = telegram.createTopic(GROUP);
    telegram.userSays(ALICE, `@${telegram.bot.username} run touch denied`, { group: GROUP, topic });
    await last(GROUP).toContain("touch denied");
    telegram.userPresses(ALICE, GROUP, "Approve");
    telegram.userPresses(BOB, GROUP, "Deny");
    await last(GROUP).toContain("so it was not run");
    expect(telegram.botMessages(GROUP).at(-1).topic).toBe(topic);
    expect(edge.scopeFiles("denied")).toEqual([]);

    const page = JSON.parse((await cli("people", "audit", "--json", "--limit", "3")).stdout);
    expect(page.entries).toMatchObject([
      { event: "denied", by: { id: `${BOB}` }, asker: { id: `${ALICE}` }, chat: `${GROUP}` },
      { event: "requested" },
      { event: "approved", code, tool: "exec", arguments: { command } },
    ]);
    const { stdout } = await cli("people", "audit", "--before", `${page.next}`);
    expect(stdout.trim().split("\n")).toEqual([expect.any(String), expect.stringMatching(/requested.*\\u202e/)]);
  });

  it("lets a subagent ask, and ends its request at /stop", async () => {
    const delegating: FakeScript = (request) => {
      const [, task] = /\ndelegate (.*)/.exec(request.messages.at(-1).text) ?? [];
      if (task) return { calls: [{ name: "spawn", arguments: { task } }] };
      return request.messages.at(-1).text.includes("output: sub") ? "The subagent is done." : script(request);
    };
    const edge = await startEdge(delegating, { config: config({ approver: "member" }) });
    expect(await edge.ask(ALICE, "delegate run echo sub")).toContain("A subagent's call needs your approval");
    edge.telegram.userPresses(ALICE, ALICE, "Approve");
    await expect.poll(() => edge.telegram.shown(ALICE).at(-1)).toBe("The subagent is done.");

    await edge.ask(ALICE, "delegate run touch stopped");
    expect(await edge.ask(ALICE, "/stop")).toBe("Stopped.");
    expect(await edge.ask(ALICE, "/approve")).toContain("No such request");
    await edge.settled();
    expect(edge.scopeFiles("stopped")).toEqual([]);
  });

  it("lets a script and a piped chat answer in the terminal", async () => {
    const edge = await startEdge(script, { config: config() });
    const asked = await edge.cli("agent", "-m", "run echo one");
    expect(asked).toMatchObject({ code: 3, stdout: "", stderr: expect.stringMatching(/echo one.*-m \/approve/s) });
    expect(await edge.cli("agent", "-m", "/approve")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/output: one\n$/),
    });

    const piped = launch(["agent"], edge.env);
    piped.child.stdin.end("run touch refused\n/deny not today\nrun touch stopped\n/stop\n/approve\n");
    expect((await piped.ended).stdout).toMatch(/re: .*"not today"\nStopped.\nNo such request/s);
    expect([...edge.scopeFiles("refused"), ...edge.scopeFiles("stopped")]).toEqual([]);
  });

  it.skipIf(!hasScript)(
    "asks at a real terminal, and shows replies that come while it sits at the prompt",
    async () => {
      const edge = await startEdge(script, { config: config() });
      function atTerminal(args: string) {
        const wrapper = ["sh", "-c", `exec script -qefc "$0 ${args}" /dev/null`];
        const { child, output, ended } = launch([], edge.env, wrapper);
        const type = (line: string) => child.stdin.write(`${line}\r`);
        return { type, ended, screen: () => expect.poll(() => stripVTControlCharacters(output.stdout)) };
      }
      const once = atTerminal("agent -m 'run echo one'");
      await once.screen().toMatch(/expires in.*> $/s);
      once.type("/approve");
      expect(await once.ended).toMatchObject({ code: 0, stdout: expect.stringContaining("output: one") });

      const chat = atTerminal("agent");
      await chat.screen().toMatch(/> $/);
      chat.type("run echo two");
      await chat.screen().toContain("expires in");
      chat.type("/approve");
      await chat.screen().toMatch(/output: two.*> $/s);
      chat.type("run echo three");
      await chat.screen().toMatch(/echo three".*> $/s);
      // The answer comes from elsewhere, so the reply belongs to no message that this terminal waits for.
      const { url, token } = JSON.parse(readFileSync(join(edge.home, "console.json"), "utf8"));
      const body = JSON.stringify({ session: "default", id: randomUUID(), text: "/approve" });
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      await (await fetch(`${url}/api/terminal`, { method: "POST", headers, body })).body.cancel();
      await chat.screen().toMatch(/output: three.*> $/s);
      chat.type("exit");
      expect((await chat.ended).code).toBe(0);
    },
  );

  it("is answered after its worker was killed, and expires, on separate services", async () => {
    const cluster = await startCluster(script, { config: config({ approver: "member" }) });
    const worker = await cluster.start("worker");
    expect(await cluster.ask(ALICE, "run echo once | tee -a effect")).toContain("needs your approval");
    await worker.end("SIGKILL");
    expect(await cluster.ask(ALICE, "/approve")).toContain("approved");
    cluster.configure({ config: config({ approver: "member", expire_seconds: 1 }) });
    await Promise.all([cluster.start("worker"), cluster.start("router")]);
    await expect.poll(() => cluster.telegram.shown(ALICE).at(-1)).toBe("output: once");

    cluster.telegram.userSays(ALICE, "run echo late >> effect");
    await expect.poll(() => cluster.telegram.shown(ALICE).at(-1)).toContain("Nobody approved");
    await cluster.settled();
    expect(cluster.telegram.shown(ALICE).at(-2)).toContain("has expired");
    expect(cluster.scopeFiles("effect")).toEqual(["once\n"]);
  });
});
