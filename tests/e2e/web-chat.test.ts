import { randomBytes, randomUUID } from "node:crypto";
import { join } from "node:path";
import type { FakeScript } from "@picofleet/testkit/fake-model";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it } from "vitest";
import { consoleOf, type Person } from "./console-api.ts";
import { lastSaid, never, shell, startEdge } from "./deployment.ts";

const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

async function* stalling() {
  yield "Half of an";
  await never();
}

/** "call {…}" makes that tool call. */
const script: FakeScript = (request) => {
  const said = lastSaid(request);
  if (request.messages.at(-1).role === "tool") return "done";
  if (said.startsWith("call ")) return { calls: [JSON.parse(said.slice(5))] };
  return said.startsWith("stall") ? stalling() : shell(request);
};

function chatOf(person: Person) {
  const view = (topic?: string) => person.call("GET /api/chat", { topic });
  const texts = async (topic?: string) => (await view(topic)).messages.map(({ text }) => text);
  const say = (text: string, more = {}) => person.call("POST /api/chat/messages", { id: randomUUID(), text, ...more });
  return {
    view,
    texts,
    say,
    /** Gives the next reply. */
    async ask(text: string, more: { topic?: string; files?: string[] } = {}) {
      const id = randomUUID();
      await say(text, { id, ...more });
      const next = async () => {
        const { messages } = await view(more.topic);
        return messages[messages.findIndex(({ key }) => key === id) + 1];
      };
      await expect.poll(next).toBeDefined();
      return next();
    },
    upload: async (name: string, content: Uint8Array | string) =>
      (await person.send("POST /api/chat/files", { name }, content)).json(),
  };
}

it("is a channel like any other, whose messages and files are kept for one person", async () => {
  const permissions = { rules: [{ tools: ["exec"], action: "ask" }] };
  const edge = await startEdge(script, { config: { media: { max_mb: 1 }, permissions } });
  const api = consoleOf(edge);
  const [alice, bob] = [await api.join("Alice"), await api.join("Bob")];
  const [hers, his] = [chatOf(alice), chatOf(bob)];
  expect(await hers.view()).toMatchObject({ messages: [], topics: [], activity: "idle" });

  // Streams are bounded, and end with their login, which takes some seconds.
  const carol = await api.join("Carol");
  const streams = await Promise.all(Array.from({ length: 6 }, () => carol.send("GET /api/chat/events")));
  expect(streams.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 200, 429]);
  await carol.call("POST /api/logout");
  const heard = Promise.all(streams.filter(({ ok }) => ok).map((stream) => stream.text()));

  // A resend is one message and one turn.
  const id = randomUUID();
  const [{ topic: main }] = await Promise.all([hers.say("hi", { id }), hers.say("hi", { id })]);
  await expect.poll(hers.texts).toEqual(["hi", "re: hi"]);
  await hers.say("hi", { id });
  await edge.settled();
  expect([await hers.texts(), edge.model.requests.length]).toEqual([["hi", "re: hi"], 1]);

  // Each topic has its own messages, whichever was written in last, and a stopped answer keeps its words.
  const { topic: other } = await alice.call("POST /api/chat/commands", { command: "topic", text: "new Trip" });
  await hers.say("stall", { topic: other });
  await expect.poll(async () => (await hers.view(other)).preview?.text).toBe("Half of an");
  expect((await hers.ask("back", { topic: main })).text).toBe("re: back");
  await alice.call("POST /api/chat/commands", { topic: other, command: "stop" });
  const stopped = [{ type: "text", text: "Half of an" }, { type: "stopped" }];
  await expect.poll(async () => (await hers.view(other)).steps).toEqual(stopped);
  await hers.ask("go on", { topic: other });
  expect((await hers.view(other)).messages[1]).toMatchObject({ text: "go on", steps: stopped });

  // A subagent is listed while it runs.
  await hers.say('call {"name":"spawn","arguments":{"task":"stall here"}}');
  await expect.poll(async () => (await hers.view()).subagents).toMatchObject([{ task: "stall here" }]);
  await alice.call("POST /api/chat/commands", { command: "stop" });
  await expect.poll(hers.view).toMatchObject({ subagents: [], activity: "idle" });

  // A file of several pieces goes to the sandbox and comes back. Only its content makes a file an image.
  const content = Buffer.from(randomBytes(450_000).toString("hex"));
  const data = await hers.upload("data.txt", content);
  await hers.say("", { files: [data.id] });
  await edge.settled();
  const path = /inbox\/[\w.-]+\.txt/.exec(edge.model.requests.at(-1).raw)[0];
  const { files, steps } = await hers.ask(`call {"name":"send_file","arguments":{"path":"${path}"}}`);
  const back = await alice.send("GET /api/chat/files/:id", files[0]);
  expect(Buffer.from(await back.arrayBuffer()).equals(content)).toBe(true);
  expect(steps).toMatchObject([{ name: "send_file", summary: path, state: "done" }]);
  const served = async (name: string, body: Uint8Array | string) => {
    const { headers } = await alice.send("GET /api/chat/files/:id", { id: (await hers.upload(name, body)).id });
    return [headers.get("content-type"), headers.has("content-disposition")];
  };
  expect(await served("x.png", "<svg onload='alert(1)'/>")).toEqual(["application/octet-stream", true]);
  expect(await served("x.html", PNG)).toEqual(["image/png", false]);
  expect((await hers.upload("big", randomBytes(2 ** 20 + 1))).message).toContain("media.max_mb");
  const crowded = await alice.send("POST /api/chat/messages", { id, text: "hi", files: Array(400_000).fill(1) });
  expect([crowded.status, (await crowded.json()).message]).toEqual([413, expect.stringContaining("50000 values")]);
  await expect(alice.call("POST /api/memory/import", { markdown: "- a\n".repeat(500_000) })).rejects.toThrow(
    "200000 lines",
  );
  expect((await hers.upload("empty", "")).message).toBe("The file is empty.");

  // Nothing of hers is within his reach.
  await his.ask("hello");
  expect((await his.view(main)).messages.map(({ text }) => text)).toEqual(["hello", "re: hello"]);
  for (const [route, input] of [
    ["GET /api/chat/messages", { topic: main }],
    ["GET /api/chat/calls", { topic: other, ...steps[0] }],
    ["GET /api/chat/files/:id", data],
    ["DELETE /api/chat/files/:id", data],
    ["POST /api/chat/messages", { id: randomUUID(), text: "x", topic: main }],
    ["POST /api/chat/messages", { id: randomUUID(), text: "x", files: [data.id] }],
    ["POST /api/chat/commands", { command: "stop", topic: main }],
  ] as const) {
    expect((await bob.send(route, input)).status, route).toBe(404);
  }

  const token = api.withToken((await alice.call("POST /api/tokens", { name: "script" })).token);
  expect((await token.send("POST /api/chat/messages", { id: randomUUID(), text: " /Login" })).status).toBe(403);

  // A reminder arrives while no page is open.
  await his.ask('call {"name":"cron","arguments":{"action":"add","at":"in 1s","message":"Stretch"}}');
  await expect.poll(async () => (await his.texts()).at(-1)).toContain("Stretch");

  // An admin who has never written here is asked about a member's call.
  const admin = chatOf(await api.join("Dana", "admin"));
  expect((await his.ask("run echo allowed")).buttons).toBeUndefined();
  await expect.poll(async () => (await admin.view()).messages.length).toBe(1);
  const { messages, approvals } = await admin.view();
  expect(messages[0].approval).toEqual({ code: approvals[0] });
  await admin.say(messages[0].buttons[0].command, { pressed: true });
  await expect.poll(async () => (await his.texts()).at(-1)).toBe("done");
  const decided = { code: approvals[0], decision: { by: "Dana", isApproved: true } };
  await expect.poll(async () => (await admin.view()).messages[1]?.approval).toEqual(decided);

  // The message tool reaches it by its person's name, and a pasted login link is not kept.
  await admin.ask('call {"name":"message","arguments":{"to":"bob","text":"Lunch?"}}');
  await expect.poll(async () => (await his.texts()).at(-1)).toBe("Message from Dana:\n\nLunch?");
  await his.ask(`/login#${"c0de".repeat(8)}`);
  expect((await his.texts()).join()).not.toContain("c0de");

  // Two who become one have the chat of the one who stays, also if both have used one message id.
  const [erin, frank] = [await api.join("Erin"), await api.join("Frank")];
  const [staying, leaving] = [chatOf(erin), chatOf(frank)];
  await Promise.all([staying.say("mine", { id }), leaving.say("theirs", { id })]);
  await edge.settled();
  const [link] = /\/link [\w-]+/.exec((await staying.ask("/link")).text);
  await leaving.say((await leaving.ask(link)).buttons[0].command, { pressed: true });
  await edge.settled();
  await staying.say((await staying.view()).messages.at(-1).buttons[0].command, { pressed: true });
  await expect.poll(async () => (await leaving.texts()).at(-1)).toMatch(/^Linked/);
  await edge.settled();
  expect((await leaving.texts())[0]).toBe("mine");
  expect(edge.sql(`select 1 from web_messages where person_id = '${frank.id}'`)).toEqual([]);

  expect((await heard)[0]).toContain('data: {"type":"changed"}');

  // A backup has it all.
  await edge.settled();
  const before = await hers.texts();
  const archive = join(tempFolder(), "backup.tar.gz");
  expect((await edge.cli("backup", archive)).code).toBe(0);
  await hers.ask("after the backup");
  await edge.gateway.end("SIGTERM");
  expect(await edge.cli("restore", archive, "--replace")).toMatchObject({ code: 0 });
  // Retention then takes what is old: everybody else's messages, and the file that was sent back to her.
  edge.sql(`update web_messages set created_at = 1 where person_id <> '${alice.id}'`);
  edge.sql(`update web_files set created_at = 1 where id = '${files[0].id}'`);
  const secret = randomUUID();
  const config = {
    retention: { history_days: 30 },
    agents: { list: { ops: {} }, routing: [{ agent: "ops", channel: "web", sender: erin.id }] },
    budgets: { people: [{ account: "web", id: bob.id, daily_tokens: 1 }] },
    triggers: { ci: { secret, prompt: "Report", account: "web", chat: carol.id } },
  };
  edge.configure({ config });
  await edge.restart();
  await expect.poll(() => edge.sql("select distinct person_id as id from web_messages")).toEqual([{ id: alice.id }]);
  expect(edge.sql(`select 1 from blobs where id = '${files[0].id}'`)).toEqual([]);
  expect(await hers.texts()).toEqual(before);
  expect((await (await alice.send("GET /api/chat/files/:id", data)).arrayBuffer()).byteLength).toBe(900_000);

  // Routing, budgets and triggers name a web chat by its person's id. A trigger's need not have been written in.
  expect(await staying.view()).toMatchObject({ topics: [] });
  const { topic: routed } = await staying.say("/status");
  expect(edge.sql(`select agent from sessions where id = '${routed}'`)).toEqual([{ agent: "ops" }]);
  expect(await his.ask("more")).toMatchObject({ failed: true, text: expect.stringMatching(/budget|limit/) });
  await fetch(`${api.url()}/hooks/ci`, { method: "POST", headers: { authorization: `Bearer ${secret}` } });
  const saidTo = ({ id }: Person) => edge.sql(`select content from web_messages where person_id = '${id}'`);
  await expect.poll(() => saidTo(carol)).toEqual([{ content: expect.stringContaining("From the trigger") }]);

  // /forget-me leaves only its own answer.
  const { buttons } = await hers.ask("/forget-me");
  await hers.say(buttons[0].command, { pressed: true });
  await expect.poll(() => saidTo(alice)).toEqual([{ content: expect.stringContaining("I have forgotten you") }]);
  await expect.poll(() => edge.sql("select id from web_files union select id from blobs")).toEqual([]);
});
