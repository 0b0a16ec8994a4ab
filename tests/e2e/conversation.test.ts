import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startFakeModel } from "@picofleet/testkit/fake-model";
import { describe, expect, it } from "vitest";
import { ALICE, BOB, echo, GROUP, shell, startEdge } from "./deployment.ts";

describe("a conversation", () => {
  it("shows typing, streams a slow answer into one message, and ends with its markup", async () => {
    const [begin, finish] = [Promise.withResolvers(), Promise.withResolvers()];
    const edge = await startEdge(async function* () {
      await begin.promise;
      yield "Half **of";
      await finish.promise;
      yield " it**, and `a < b`.";
    });
    edge.telegram.userSays(ALICE, "hello");
    await expect.poll(() => edge.telegram.callsTo("sendChatAction").length).toBeGreaterThan(0);
    begin.resolve(null);
    await edge.shows(ALICE).toEqual([expect.stringContaining("Half")]);
    finish.resolve(null);
    await edge.settled();
    expect(edge.telegram.shown(ALICE)).toEqual(["Half of it, and a < b."]);
    expect(edge.telegram.callsTo("editMessageText").at(-1)?.params.text).toContain("<b>of it</b>");
  });

  it("answers in a group only when addressed, with one conversation for each topic", async () => {
    const edge = await startEdge(echo);
    const { telegram } = edge;
    const [one, other] = [telegram.createTopic(GROUP), telegram.createTopic(GROUP)];
    telegram.userSays(ALICE, "chatter", { group: GROUP, topic: one });
    telegram.userSays(ALICE, `@${telegram.bot.username} apples`, { group: GROUP, topic: one });
    await edge.settled();
    telegram.userSays(BOB, `@${telegram.bot.username} pears`, { group: GROUP, topic: other });
    await edge.settled();
    expect(telegram.shown(GROUP)).toEqual(["re: apples", "re: pears"]);
    expect(telegram.callsTo("sendMessage").map(({ params }) => params.message_thread_id)).toEqual([one, other]);
    expect(edge.model.requests[1].raw).not.toContain("apples");
  });

  it("quotes the message that it answers in a group with the first chunk alone", async () => {
    const { telegram, settled } = await startEdge(() => "word ".repeat(1100));
    const id = telegram.userSays(ALICE, `@${telegram.bot.username} write`, { group: GROUP });
    await settled();
    expect(telegram.botMessages(GROUP).map(({ replyTo }) => replyTo)).toEqual([id, undefined]);
  });

  it("forgets the conversation at /new, and keeps the files", async () => {
    const edge = await startEdge(shell);
    await edge.ask(ALICE, "run echo kept > note");
    expect(await edge.ask(ALICE, "/new")).toBe("Started a new conversation.");
    expect(await edge.ask(ALICE, "run cat note")).toBe("output: kept");
    expect(edge.model.requests[2].messages).toHaveLength(1);

    expect(await edge.ask(ALICE, "/new /etc is a path")).toBe("re: /etc is a path");
    expect(edge.model.requests[4].messages).toHaveLength(1);
  });

  it("creates the prompt files, and follows edits to them", async () => {
    const edge = await startEdge((request) => (request.system.includes("Talk like\na pirate") ? "Arr" : "Hello"));
    const workspace = join(edge.home, "workspace");
    expect(readdirSync(workspace)).toContain("SOUL.md");
    expect(await edge.ask(ALICE, "hi")).toBe("Hello");
    writeFileSync(join(workspace, "SOUL.md"), "\uFEFFTalk like\r\na pirate\r\n");
    await expect.poll(() => edge.sql("select 1 from agents where prompt_files like '%pirate%'")).toHaveLength(1);
    expect(await edge.ask(ALICE, "hi")).toBe("Arr");
  });

  it("runs a tool turn on Anthropic's protocol", async () => {
    const edge = await startEdge(shell, { model: { model: "anthropic/test" } });
    expect(await edge.ask(ALICE, "run echo hello")).toBe("output: hello");
    expect(edge.model.requests.map(({ protocol }) => protocol)).toEqual(["anthropic", "anthropic"]);
  });

  it("falls back to the next model", async () => {
    const spare = await startFakeModel(() => "from the spare");
    const broken = await startFakeModel(() => ({ status: 429 }));
    const model_list = [
      { model_name: "main", model: "openai/test", api_base: broken.url },
      { model_name: "spare", model: "openai/test", api_base: spare.url },
    ];
    const edge = await startEdge(echo, { config: { model_list, agents: { defaults: { fallbacks: ["spare"] } } } });
    expect(await edge.ask(ALICE, "hi")).toBe("from the spare");
  });

  it("runs no call whose arguments were cut off", async () => {
    const cutOff = { calls: [{ name: "write_file", arguments: '{"path":"a.txt","content":"ab' }], cutOff: true };
    const edge = await startEdge((request) => (request.messages.length === 1 ? cutOff : shell(request)));
    expect(await edge.ask(ALICE, "write")).toContain("smaller pieces");
    expect(edge.scopeFiles("a.txt")).toEqual([]);
  });

  it("goes on in 50 chats within a small board's memory", async () => {
    const edge = await startEdge(shell, {
      account: { allow_from: ["*"] },
      env: { NODE_OPTIONS: "--max-old-space-size=48" },
    });
    const users = Array.from({ length: 50 }, (_, n) => 1000 + n);
    for (const user of users) edge.telegram.userSays(user, "hi");
    expect(await edge.ask(ALICE, "run echo fits")).toBe("output: fits");
    await edge.settled();
    expect(users.map(edge.telegram.shown)).toEqual(users.map(() => ["re: hi"]));
    const [, peakKib] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${edge.gateway.child.pid}/status`, "utf8"));
    expect(peakKib / 1024).toBeLessThan(192);
  });

  it("survives text that a database or a provider would choke on", async () => {
    const edge = await startEdge(echo);
    expect(await edge.ask(ALICE, "nul \0 and half \ud83d")).toMatch(/^re: nul .* and half/);
  });
});
