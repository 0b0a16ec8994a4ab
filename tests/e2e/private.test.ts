import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ALICE, BOB, echo, GROUP, lastSaid, MODEL_KEY, STRANGER, shell, startEdge } from "./deployment.ts";
import { urlOf } from "./probes.ts";

describe("private by default", () => {
  it("keeps one person's history and files from another person and from a group", async () => {
    const edge = await startEdge(shell);
    await edge.ask(ALICE, "run echo plum > word.txt");
    expect(await edge.ask(ALICE, "run cat word.txt")).toBe("output: plum");
    const ownRequests = edge.model.requests.length;

    expect(await edge.ask(BOB, "run cat word.txt ../*/word.txt")).toContain("No such file");
    edge.telegram.userSays(ALICE, `@${edge.telegram.bot.username} run cat word.txt`, { group: GROUP });
    await edge.shows(GROUP).toEqual([expect.stringContaining("No such file")]);
    for (const { raw } of edge.model.requests.slice(ownRequests)) expect(raw).not.toContain("plum");
  });

  it("shows the workspace's USER.md only in an owner's direct chats", async () => {
    const edge = await startEdge(echo);
    writeFileSync(join(edge.home, "workspace/USER.md"), "Locker 42");
    await edge.restart("SIGTERM");
    await edge.cli("agent", "-m", "owner");
    await edge.ask(ALICE, "member");
    expect(edge.model.requests.map(({ system }) => system.includes("Locker 42"))).toEqual([true, false]);
  });

  it("gives a stranger one pairing notice and no model call, until approved and after being revoked", async () => {
    const edge = await startEdge(echo);
    for (const text of ["hello", "anyone?", "/status"]) edge.telegram.userSays(STRANGER, text);
    await edge.settled();
    expect(edge.model.requests).toEqual([]);
    expect(edge.telegram.shown(STRANGER)).toHaveLength(1);
    expect(edge.sql("select 1 from seen where silence = 'stranger'")).toHaveLength(2);

    const code = /approve (\w+)/.exec(edge.telegram.shown(STRANGER)[0])?.[1] ?? "";
    expect((await edge.cli("people")).stdout).toContain(code);
    expect(await edge.cli("people", "approve", code.toLowerCase())).toMatchObject({ code: 0 });
    expect(await edge.cli("people", "approve", code)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("used"),
    });
    await edge.shows(STRANGER).toHaveLength(2);
    expect(await edge.ask(STRANGER, "me again")).toBe("re: me again");

    await edge.cli("people", "revoke", `telegram:${STRANGER}`);
    expect(await edge.ask(STRANGER, "still here?")).toContain("pairing code");
    expect(edge.model.requests.map(lastSaid)).toEqual(["me again"]);
  });

  it("takes the role from a revoked owner whom the list still admits", async () => {
    const edge = await startEdge(echo);
    writeFileSync(join(edge.home, "workspace/USER.md"), "Locker 42");
    const code = /approve (\w+)/.exec(await edge.ask(STRANGER, "hello"))?.[1] ?? "";
    await edge.cli("people", "approve", code, "--role", "owner");
    edge.configure({ account: { allow_from: ["*"] } });
    await edge.restart("SIGTERM");
    await edge.settled();
    await edge.ask(STRANGER, "as owner");
    await edge.cli("people", "revoke", "telegram", String(STRANGER));
    await edge.ask(STRANGER, "as member");
    expect(edge.model.requests.map(({ system }) => system.includes("Locker 42"))).toEqual([true, false]);
  });

  it("admits nobody on an empty list, including someone who used to be on it", async () => {
    const edge = await startEdge(echo);
    expect(await edge.ask(ALICE, "hello")).toBe("re: hello");
    edge.configure({ account: { allow_from: [] } });
    await edge.restart("SIGTERM");
    expect(await edge.ask(ALICE, "hello")).toContain("pairing code");
  });

  it("wants the console's token even on loopback", async () => {
    const edge = await startEdge(echo);
    const url = urlOf(edge.gateway);
    const body = JSON.stringify({ session: "default", id: crypto.randomUUID(), text: "hi" });
    const headers = { "content-type": "application/json", authorization: "Bearer guess" };
    expect((await fetch(`${url}/api/terminal`, { method: "POST", headers, body })).status).toBe(401);
    expect((await fetch(`${url}/api/health`)).status).toBe(401);
    expect((await fetch(`${url}/healthz`)).status).toBe(200);
  });
});

describe("the model holds no keys", () => {
  it("keeps the config, the environment, the database and the bus from a command", async () => {
    const edge = await startEdge(shell);
    const paths = ["", "config.json", "console.json", "picofleet.db", "nats/server.conf"];
    const lookAround = paths.map((path) => `test -e ${join(edge.home, path)} && echo SEES`).join("; ");
    const consolePort = new URL(urlOf(edge.gateway)).port;
    const reachHost = `bash -c 'exec 3<>/dev/tcp/127.0.0.1/${consolePort}' 2>/dev/null && echo REACHED`;
    await edge.ask(ALICE, `run ${lookAround}; ${reachHost}; env; tr '\\0' ' ' </proc/1/environ; echo ended`);

    const output = edge.model.requests[1].messages.at(-1)?.text;
    expect(output).toContain("ended");
    for (const leak of ["SEES", "REACHED", MODEL_KEY, edge.telegram.token]) expect(output).not.toContain(leak);
  });
});
