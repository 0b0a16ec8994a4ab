import { readFileSync } from "node:fs";
import type { FakeScript } from "@picofleet/testkit/fake-model";
import { startFakeSound } from "@picofleet/testkit/fake-sound";
import { hasOracles, oraclePath } from "@picofleet/testkit/oracles";
import { query, startPostgres } from "@picofleet/testkit/postgres";
import { Ajv2020 } from "ajv/dist/2020.js";
import OpenAI from "openai";
import { expect, it, onTestFinished } from "vitest";
import { RED_SQUARE } from "../../packages/cli/src/models/samples.ts";
import { consoleOf } from "./console-api.ts";
import { ALICE, BOB, lastSaid, MODEL_KEY, never, shell, startEdge } from "./deployment.ts";

const user = (content) => ({ role: "user" as const, content });
const asking = (text: string) => ({ model: "main", messages: [user(text)] });
const call = (name: string, args: object) => `call ${JSON.stringify({ name, arguments: args })}`;

/** A fake model in which `hold` waits for `release`. */
function scripted() {
  let gate = Promise.withResolvers<void>();
  async function* slowly() {
    yield "First half,";
    await gate.promise;
    yield " second half.";
  }
  let hasBroken = false;
  async function* breaking() {
    hasBroken = true;
    yield "A false start";
    await gate.promise;
    throw new Error("The connection breaks");
  }
  const script: FakeScript = async (request) => {
    const said = lastSaid(request);
    const last = request.messages.at(-1);
    if (said.includes("hold") && last.role === "tool") await gate.promise;
    if (last.role === "tool") return shell(request);
    if (said.startsWith("call ")) return { text: "Let me see.", calls: [JSON.parse(said.slice(5))] };
    if (said.startsWith("say ")) return said.slice(4);
    if (said === "break" && !hasBroken) return breaking();
    if (said === "fail") return { status: 400, message: "No." };
    return said === "slowly" ? slowly() : said === "never" ? never() : shell(request);
  };
  function release() {
    gate.resolve();
    gate = Promise.withResolvers();
  }
  return { script, release };
}

async function clientFor(edge, name: string) {
  const api = consoleOf(edge);
  const person = await api.join(name);
  const { token } = await person.call("POST /api/tokens", { name: "test" });
  const openai = () => new OpenAI({ baseURL: `${api.url()}/v1`, apiKey: token });
  const create = (body, options?) => openai().chat.completions.create(body, options);
  const answer = async (body, options?) => (await create(body, options)).choices[0].message.content;
  return { api, person, token, openai, create, answer };
}

async function textOf(stream, onText = (_text: string) => undefined) {
  let text = "";
  for await (const chunk of stream) {
    text += chunk.choices[0]?.delta.content ?? "";
    onText(text);
  }
  return text;
}

it("answers the official client as the messages say, with the person's own memory and tools", async () => {
  const { script, release } = scripted();
  const permissions = { approver: "member", rules: [{ tools: ["list_dir"], action: "ask" }] };
  const routing = [
    { agent: "ops", account: "telegram", sender: ALICE },
    { agent: "desk", chat: BOB },
    { agent: "coder", account: "api" },
  ];
  const config = {
    agents: { list: { coder: {}, ops: {}, desk: {} }, routing },
    limits: { messages_per_minute: 0 },
    permissions,
  };
  const edge = await startEdge(script, { config });
  const { api, person, openai, create, answer } = await clientFor(edge, "Ada");
  const other = await clientFor(edge, "Bo");
  const sent = () => edge.model.requests.at(-1);

  const models = async (who) => (await who.call("GET /v1/models")).data.map(({ id }) => id).join();
  const loggedIn = async (id: number) => api.follow(/http\S+#\w+/.exec(await edge.ask(id, "/login"))[0]);
  const alice = await loggedIn(ALICE);
  expect(await Promise.all([person, alice, await loggedIn(BOB), api.operator].map(models))).toEqual([
    "coder,main",
    "coder,main,ops",
    "coder,main,desk",
    "coder,main,ops,desk",
  ]);
  await expect(openai().models.retrieve("ops")).rejects.toMatchObject({ status: 404 });
  expect(await openai().models.retrieve("Coder")).toMatchObject({ id: "coder" });
  await expect(create({ ...asking("hi"), model: "ops" })).rejects.toMatchObject({
    status: 404,
    code: "model_not_found",
  });
  const stranger = new OpenAI({ baseURL: `${api.url()}/v1`, apiKey: "wrong" });
  await expect(stranger.models.list()).rejects.toMatchObject({ status: 401, code: "invalid_api_key" });
  expect((await api.stranger.send("POST /v1/chat/completions", asking("hi"))).status).toBe(401);

  // An edited history replaces the earlier one, and a command is only text.
  for (const earlier of ["Blue.", "Green."]) {
    const messages = [
      { role: "system", content: "Be brief." },
      user("Colour?"),
      { role: "assistant", content: earlier },
    ];
    const { data, response } = await create({
      model: "main",
      temperature: 1,
      messages: [...messages, user("/new")],
    }).withResponse();
    expect(data.choices[0].message.content).toBe("re: /new");
    expect(data.usage.total_tokens).toBeGreaterThan(0);
    expect(response.headers.get("x-picofleet-ignored")).toBe("temperature");
    const texts = sent().messages.map(({ text }) => text);
    expect(texts.slice(1)).toEqual([
      "Colour?",
      earlier,
      expect.stringContaining("Be brief."),
      expect.stringMatching(/from "Ada"/),
    ]);
  }
  const many = Array.from({ length: 8 }, (_, index) => `side ${index}`);
  expect(await Promise.all(many.map((text) => answer(asking(text))))).toEqual(many.map((text) => `re: ${text}`));

  await answer(asking(call("memory", { action: "save", text: "Ada keeps bees" })));
  await answer(asking("What about bees?"));
  expect(sent().raw).toContain("Ada keeps bees");
  await other.answer(asking("What about bees?"));
  expect(sent().raw).not.toContain("Ada keeps bees");

  const streamed = (text: string, more = {}) => create({ ...asking(text), stream: true, ...more });
  const whole = await textOf(await streamed("slowly"), (text) => void (text === "First half," && release()));
  expect(whole).toBe("First half, second half.");
  const exec = call("exec", { command: "echo hi" });
  expect(await textOf(await streamed(exec))).toBe("Let me see.\n\noutput: hi");
  expect(await answer(asking(exec))).toBe("output: hi");
  const helper = openai().chat.completions.stream({ ...asking("hi"), stream_options: { include_usage: true } });
  expect((await helper.finalChatCompletion()).usage.prompt_tokens).toBeGreaterThan(0);

  const image = { type: "image_url", image_url: { url: `data:image/png;base64,${RED_SQUARE.base64}` } };
  await create({ model: "main", messages: [user([image]), { role: "assistant", content: "Red." }, user("Shape?")] });
  expect(sent().messages.flatMap(({ images = [] }) => images)).toHaveLength(1);
  const file = { filename: "../notes.txt", file_data: `data:text/plain;base64,${btoa("Quinces ripen late")}` };
  await create({ model: "main", messages: [user([{ type: "file", file }])] });
  expect(sent().raw).toContain("Quinces ripen late");
  expect(edge.scopeFiles("notes.txt")).toEqual(["Quinces ripen late"]);
  await create({ ...asking("hi"), tool_choice: "none" });
  expect(sent().tools).toEqual([]);
  const json = { response_format: { type: "json_object" } };
  expect(await textOf(await streamed('say ```json\n{"a":1}\n```', json))).toBe('{"a":1}');
  await expect(create({ ...asking("say no"), ...json })).rejects.toMatchObject({ status: 502, code: "invalid_json" });

  // Open WebUI offers its own tools with every chat, and LangChain asks for structure by a schema.
  const tools = [{ type: "function", function: { name: "app_clock" } }];
  const called = [
    { role: "assistant", content: null, tool_calls: [{ id: "1", type: "function", function: { name: "app_clock" } }] },
    { role: "tool", tool_call_id: "1", content: "Half past nine" },
    { role: "assistant", content: "It is late." },
  ];
  const offered = await create({
    model: "main",
    tools,
    messages: [user("Time?"), ...called, user("hi")],
  }).withResponse();
  expect(offered.data.choices[0].message.content).toBe("re: hi");
  expect(offered.response.headers.get("x-picofleet-ignored")).toBe("tools");
  expect(sent().raw).toContain("Half past nine");
  expect(sent().raw).not.toContain("app_clock");
  const schema = { type: "object", properties: { plums: { type: "integer" } }, required: ["plums"] };
  const response_format = { type: "json_schema", json_schema: { name: "count", strict: true, schema } } as const;
  const parse = (text: string) => openai().chat.completions.parse({ ...asking(text), response_format });
  expect((await parse('say {"plums":2}')).choices[0].message.parsed).toEqual({ plums: 2 });
  expect(sent().raw).toMatch(/JSON Schema[^{]*\{[^}]*plums[^}]*integer/);
  await expect(parse('say {"plums":"two"}')).rejects.toMatchObject({ status: 502, code: "invalid_json" });
  expect(await textOf(await streamed("say One. Observation: two", { stop: [" Observation:"] }))).toBe("One.");

  const calls = edge.model.requests.length;
  for (const [param, more] of [
    ["n", { n: 2 }],
    ["tool_choice", { tools, tool_choice: "required" }],
    ["response_format", { response_format: { type: "json_schema", json_schema: { schema: { $ref: "other.json" } } } }],
    ["messages", { messages: [user("hi"), { role: "tool", tool_call_id: "1", content: "9:00" }] }],
    ["messages", { messages: [user("hi"), { role: "assistant", content: "Well" }] }],
    ["messages[0]", { messages: [user([{ type: "image_url", image_url: { url: `${edge.model.url}/a.png` } }])] }],
  ] as const) {
    await expect(create({ ...asking("hi"), ...more })).rejects.toMatchObject({
      status: 400,
      message: expect.stringContaining(param),
    });
  }
  await expect(streamed("fail")).rejects.toMatchObject({ status: 502, code: "turn_failed" });
  expect(edge.model.requests).toHaveLength(calls + 1);

  const webChat = async () => JSON.stringify(await person.call("GET /api/chat/messages"));
  await answer({ ...asking(call("cron", { action: "add", at: "1s", message: "Stretch" })), model: "coder" });
  await expect.poll(webChat).toContain("Stretch");
  const approved = answer(asking(call("list_dir", { path: "." })));
  await expect.poll(webChat).toContain("/approve");
  await person.call("POST /api/chat/messages", {
    id: crypto.randomUUID(),
    text: /\/approve \d+/.exec(await webChat())[0],
  });
  expect(await approved).toMatch(/^output: /);

  const broken = await streamed("break");
  const mended = await textOf(broken, (text) => void (text === "A false start" && release()));
  expect(mended).toMatch(/^A false start\n\n.*starts again.*\n\nre: break$/);

  const waiting = await streamed(call("list_dir", { path: "." }));
  await textOf(waiting, (text) => void (text.includes("Waiting for an approval") && waiting.controller.abort()));
  const gone = new AbortController();
  const abandoned = create(asking("never"), { signal: gone.signal }).catch(() => "aborted");
  await expect.poll(() => lastSaid(sent())).toBe("never");
  gone.abort();
  expect(await abandoned).toBe("aborted");
  await expect.poll(() => sent().disconnected).toBe(true);
  await expect
    .poll(() => edge.sql("select id from sessions where side is not null union all select code from approvals"))
    .toEqual([]);
  expect(edge.sql("select * from blobs")).toEqual([]);
  expect(edge.sql("select * from session_log")).toEqual([]);

  await answer(asking("run echo plums > out.txt"));
  await answer(asking(call("send_file", { path: "out.txt" })));
  await expect.poll(webChat).toContain('"name":"out.txt"');
  const { id } = /"id":"(?<id>[^"]+)","name":"out.txt"/.exec(await webChat()).groups;
  expect(await (await person.send("GET /api/chat/files/:id", { id })).text()).toBe("plums\n");

  const crowd = new AbortController();
  const held = Array.from({ length: 16 }, () =>
    create(asking("never"), { signal: crowd.signal }).catch(() => "aborted"),
  );
  await expect.poll(() => edge.sql("select id from completions where result is null")).toHaveLength(16);
  await expect(create(asking("hi"), { maxRetries: 0 })).rejects.toMatchObject({ status: 429 });
  crowd.abort();
  await Promise.all(held);
  await expect.poll(() => edge.sql("select id from completions where result is null")).toEqual([]);
  expect(await answer(asking("hi"))).toBe("re: hi");

  // A chat with an agent outlasts the rule that led to it, and is no way back in.
  const jobAgents = async () => (await alice.call("GET /api/jobs")).chats.map(({ agent }) => agent);
  expect(await jobAgents()).toEqual(["ops"]);
  edge.configure({ config: { ...config, agents: { ...config.agents, routing: [] } } });
  await edge.restart("SIGTERM");
  expect([await models(alice), await jobAgents()]).toEqual(["main", []]);
  await edge.settled();
  expect(edge.sql(`select * from outbox where chat like '["api"%'`)).toEqual([]);
});

it("never runs a side effect twice for a retry, also after a crash, and keeps to limits", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.remove());
  const DATABASE_URL = await postgres.createDatabase();
  const { script, release } = scripted();
  const edge = await startEdge(script, { env: { DATABASE_URL } });
  const { create, answer } = await clientFor(edge, "Ada");
  const appending = (file: string) => asking(`run echo x >> ${file}; wc -l < ${file}`);
  const key = (value: string) => ({ headers: { "idempotency-key": value } });
  const retrying = { headers: { "x-stainless-retry-count": "1" } };
  const isHeld = (word: string) => () =>
    edge.model.requests.some((request) => lastSaid(request).includes(word) && request.messages.at(-1).role === "tool");

  const copies = await Promise.all([1, 2, 3].map(() => answer(appending("a"), key("one"))));
  expect([...copies, await answer(appending("a"), key("one"))]).toEqual(Array(4).fill("output: 1"));
  await expect(create(asking("else"), key("one"))).rejects.toMatchObject({ code: "idempotency_key_reused" });
  expect(await answer(appending("a"))).toBe("output: 2");
  expect(await answer(appending("a"), retrying)).toBe("output: 2");

  // The SDK's own timeout closes the connection, and its own retry follows.
  const timedOut = Promise.withResolvers<void>();
  const { token, api } = await clientFor(edge, "Bo");
  const dropping = (url, init) => {
    const cut = new AbortController();
    if (init.headers.get("x-stainless-retry-count") === "0")
      void timedOut.promise.then(() => cut.abort(new Error("cut")));
    return fetch(url, { ...init, signal: cut.signal });
  };
  const flaky = new OpenAI({ baseURL: `${api.url()}/v1`, apiKey: token, fetch: dropping });
  const cutOff = flaky.chat.completions.create(appending("hold-b")).catch((error) => error);
  await expect.poll(isHeld("hold-b")).toBe(true);
  timedOut.resolve();
  expect(await cutOff).toMatchObject({ status: 409, message: expect.stringContaining("had called tools") });
  expect(edge.scopeFiles("hold-b")).toEqual(["x\n"]);

  const sound = await startFakeSound(() => "Water the ferns");
  const model_list = ["main", "sound"].map((model_name) => ({
    ...{ model_name, model: "openai/test", api_key: MODEL_KEY },
    api_base: model_name === "main" ? edge.model.url : sound.url,
  }));
  const media = { transcription_model: "sound", speech_model: "sound" };
  const budgets = { roles: { member: { daily_tokens: 1e7 } } };
  edge.configure({ config: { model_list, media, budgets, limits: { messages_per_minute: 50 } } });
  for (const signal of ["SIGKILL", "SIGTERM"] as const) {
    const request = appending(`hold-${signal}`);
    const lost = create(request, { maxRetries: 0 }).catch(() => "lost");
    await expect.poll(isHeld(signal)).toBe(true);
    const asked = edge.model.requests.length;
    await edge.restart(signal);
    expect(await lost).toBe("lost");
    const again = answer(request, retrying);
    await expect.poll(() => edge.model.requests.length).toBeGreaterThan(asked);
    release();
    expect(await again).toBe("output: 1");
  }

  const fresh = await clientFor(edge, "Cy");
  const spoken = user([{ type: "input_audio", input_audio: { format: "wav", data: btoa("RIFF\0\0\0\0WAVEfmt ") } }]);
  const heard = async (...messages) => {
    await fresh.create({ model: "main", messages });
    return edge.model.requests.at(-1).raw;
  };
  expect(await heard(spoken)).toMatch(/own words.*Water the ferns/);
  expect(await heard(spoken, user("Thanks"))).toMatch(/a recording.*Water the ferns/);
  expect(sound.requests.map(({ endpoint }) => endpoint)).toEqual(["transcriptions", "transcriptions"]);
  await query(
    DATABASE_URL,
    `update usage_calls set input_tokens = 20000000 where person_id = '${fresh.person.id}'; update usage_totals set tokens = 20000000`,
  );
  await expect(fresh.create(asking("hi"))).rejects.toMatchObject({ status: 429, code: "insufficient_quota" });
  await query(DATABASE_URL, "update identities set window_count = 99, window_start = extract(epoch from now()) * 1000");
  await expect(fresh.create({ model: "main", messages: [spoken] }, { maxRetries: 0 })).rejects.toMatchObject({
    status: 429,
    code: "rate_limit_exceeded",
  });
  expect(await query(DATABASE_URL, "select id from blobs")).toEqual([]);
});

it.skipIf(!hasOracles)("gives bodies that OpenAI's own specification accepts", async () => {
  const edge = await startEdge(shell);
  const { operator, stranger } = consoleOf(edge);
  const spec = readFileSync(oraclePath("openai-openapi", "openapi.json"), "utf8");
  // It has both OpenAPI 3.1's null and 3.0's `nullable`.
  const { components } = JSON.parse(spec, (_, value) =>
    value?.nullable === true ? { anyOf: [{ ...value, nullable: undefined }, { type: "null" }] } : value,
  );
  const ajv = new Ajv2020({ strict: false, validateFormats: false, validateSchema: false }).addSchema(
    { components },
    "spec",
  );
  function check(name: string, body: unknown) {
    expect(ajv.validate(`spec#/components/schemas/${name}`, body) || ajv.errorsText()).toBe(true);
    expect(ajv.validate(`spec#/components/schemas/${name}`, {})).toBe(false);
  }
  const complete = (more = {}) => operator.send("POST /v1/chat/completions", { ...asking("hi"), ...more });

  check("ListModelsResponse", await operator.call("GET /v1/models"));
  check("Model", await operator.call("GET /v1/models/:id", { id: "main" }));
  check("CreateChatCompletionResponse", await (await complete()).json());
  for (const refused of [
    complete({ n: 2 }),
    complete({ messages: 1 }),
    stranger.send("GET /v1/models"),
    operator.send("GET /v1/other"),
  ])
    check("ErrorResponse", await (await refused).json());
  const stream = await (await complete({ stream: true, stream_options: { include_usage: true } })).text();
  const events = stream.match(/(?<=^data: ).*/gm);
  expect(events.pop()).toBe("[DONE]");
  expect(JSON.parse(events.at(-1)).choices).toEqual([]);
  for (const event of events) check("CreateChatCompletionStreamResponse", JSON.parse(event));
});
