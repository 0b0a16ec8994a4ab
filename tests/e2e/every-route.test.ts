// Generated from the declared endpoints, so that a new route is tried without anybody having to remember it.
import * as declarations from "@picofleet/api";
import type { Endpoint } from "@picofleet/api/endpoint";
import { ROLES } from "@picofleet/protocol";
import { startPostgres } from "@picofleet/testkit/postgres";
import { expect, it, onTestFinished } from "vitest";
import { startFakeHub } from "../../packages/skills/src/install/fake-hub.test-support.ts";
import { consoleOf, type Person } from "./console-api.ts";
import { ALICE, echo, shell, startEdge } from "./deployment.ts";
import { urlOf } from "./probes.ts";

const ENDPOINTS = Object.values(declarations).filter((each) => "route" in Object(each)) as Endpoint[];
const GUARDED = ENDPOINTS.filter(({ access }) => access !== "public");

const VALUES = ["0123456789abcdef", "main", "member", 0, [{ role: "user", content: "hi" }], [], {}];

/** The least that an endpoint takes. */
function inputFor({ input }: Endpoint) {
  const filled = Object.entries(input.shape).map(([name, field]) => {
    const fitting = [undefined, ...(field.options ?? []), ...(name === "agent" ? ["main"] : []), ...VALUES];
    return [name, fitting.find((value) => field.safeParse(value).success)];
  });
  return Object.fromEntries(filled);
}

/** Each of `ids` in each field that takes it, under each choice that the endpoint offers. */
function inputsWith(ids: string[], endpoint: Endpoint) {
  const fields = Object.entries(endpoint.input.shape);
  const least = inputFor(endpoint);
  const choices = fields.flatMap(([name, field]) =>
    ((field.unwrap?.() ?? field).options ?? [])
      .filter((each) => typeof each === "string")
      .map((each) => ({ [name]: each })),
  );
  const aimed = fields.flatMap(([name]) => ids.flatMap((id) => [{ [name]: id }, { [name]: [id] }]));
  const inputs = [{}, ...aimed].flatMap((one) => [{}, ...choices].map((choice) => ({ ...least, ...choice, ...one })));
  const distinct = [...new Map(inputs.map((input) => [JSON.stringify(input), input])).values()];
  const valid = distinct.filter((input) => endpoint.input.safeParse(input).success);
  expect(valid, `This test cannot make an input for ${endpoint.route}`).not.toEqual([]);
  return valid;
}

async function bodyOf(response: Response) {
  if (!response.headers.get("content-type")?.includes("event-stream")) return response.text();
  await response.body?.cancel();
  return "";
}

it("refuses strangers, other sites and lesser roles on every route", async () => {
  const edge = await startEdge(echo);
  const api = consoleOf(edge);
  const [owner, ...others] = await Promise.all(ROLES.map((role) => api.join(role, role)));
  const gone = await api.join("Gone", "admin");
  const { token: revoked, id } = await owner.call("POST /api/tokens", { name: "Old" });
  await owner.call("DELETE /api/logins/:id", { id });
  await owner.call("POST /api/people/:id/remove", { id: gone.id });

  const { paths } = await (await owner.send("GET /api/openapi.json")).json();
  const served = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replaceAll(/\{(\w+)\}/g, ":$1")}`),
  );
  expect(served.sort()).toEqual(ENDPOINTS.map(({ route }) => route).sort());
  expect(ENDPOINTS.filter(({ access, route }) => access === "public" && !route.includes(" /api/login"))).toEqual([]);

  const fromElsewhere = api.withHeaders({ cookie: owner.cookie, origin: "http://127.0.0.1:1" });
  const strangers = [api.stranger, api.withToken("pf_guess"), api.withToken(revoked), gone];
  const wrong: string[] = [];
  for (const endpoint of GUARDED) {
    const { route, access } = endpoint;
    const lesser = [owner, ...others].filter(
      ({ role }) => access === "operator" || ROLES.indexOf(role) > ROLES.indexOf(access),
    );
    const cases = [
      ...strangers.map((client) => [client, 401] as const),
      ...lesser.map((client) => [client, access === "operator" ? 401 : 403] as const),
      [fromElsewhere, 403] as const,
    ];
    for (const [index, [client, expected]] of cases.entries()) {
      const response = await client.send(route, inputFor(endpoint));
      await bodyOf(response);
      if (response.status !== expected) wrong.push(`${route}, caller ${index}: ${response.status}`);
    }
  }
  expect(wrong).toEqual([]);
  const page = await fetch(`${urlOf(edge.gateway)}/?server=http://127.0.0.1:1`);
  expect(page.headers.get("content-security-policy").split("; ")).toContain("connect-src 'self'");
});

it("keeps a person's data from other members, and their words from admins, on every route", async () => {
  const [postgres, hub] = await Promise.all([startPostgres(), startFakeHub([])]);
  onTestFinished(() => postgres.remove());
  const config = { limits: { messages_per_minute: 0 }, skills: { registries: { hub: { url: hub.url } } } };
  const edge = await startEdge(shell, { config, env: { DATABASE_URL: await postgres.createDatabase() } });
  const api = consoleOf(edge);

  // Each of Alice's secrets ends in "kumquat", and can be searched for by "about".
  await edge.ask(ALICE, "about telegram-kumquat");
  const alice = await api.follow(/http\S+#\w+/.exec((await edge.ask(ALICE, "/login")) ?? "")?.[0] ?? "");
  const memory = await alice.call("POST /api/memory", { text: "about memory-kumquat" });
  const token = await alice.call("POST /api/tokens", { name: "token-kumquat" });
  const text = "run echo file-kumquat > notes.txt";
  const { topic } = await alice.call("POST /api/chat/messages", { id: crypto.randomUUID(), text });
  await expect.poll(async () => (await alice.call("GET /api/chat")).messages).toHaveLength(2);
  const upload = await (await alice.send("POST /api/chat/files", { name: "a.txt" }, "upload-kumquat")).json();
  const [chat] = (await alice.call("GET /api/jobs")).chats;
  const job = await alice.call("POST /api/jobs", {
    chat: chat.id,
    action: "message",
    text: "job-kumquat",
    at: "9 days",
  });
  const sessions = (await alice.call("GET /api/sessions")).items.map(({ id }) => id);
  const turns = (await api.operator.call("GET /api/turns")).items.map(({ id }) => `${id}`);
  const ids = [
    ...new Set([
      alice.id,
      `${memory.id}`,
      token.id,
      topic,
      upload.id,
      job.id,
      ...sessions,
      ...turns,
      "notes.txt",
      "telegram",
      "about",
    ]),
  ];

  async function secretsSeenBy(person: Person, endpoints: Endpoint[]) {
    const seen = new Set<string>();
    for (const endpoint of endpoints.filter(({ access }) => ROLES.indexOf(person.role) <= ROLES.indexOf(access))) {
      const tries = inputsWith(ids, endpoint).map(async (input) => {
        const response = await person.send(endpoint.route, input, endpoint.upload && "content");
        const body = await bodyOf(response);
        expect(response.status, `${endpoint.route} ${JSON.stringify(input)}: ${body}`).toBeLessThan(500);
        for (const [secret] of body.matchAll(/\w+-kumquat/g)) seen.add(`${secret} in ${endpoint.route}`);
      });
      await Promise.all(tries);
    }
    return [...seen].sort();
  }

  const reads = GUARDED.filter(({ route }) => route.startsWith("GET"));
  const before = await secretsSeenBy(alice, reads);
  for (const kind of ["telegram", "memory", "token", "file", "upload", "job"])
    expect(before.join()).toContain(`${kind}-kumquat`);

  // What Bob writes could bring something into his own chat, so he reads last.
  const bob = await api.join("Bob");
  const writes = GUARDED.filter((each) => !reads.includes(each) && each.route !== "POST /api/logout");
  await bob.call("POST /api/chat/messages", { id: crypto.randomUUID(), text: "run cat notes.txt" });
  const asked = edge.model.requests.length;
  expect(await secretsSeenBy(bob, [...writes, ...reads])).toEqual([]);
  expect(JSON.stringify(edge.model.requests.slice(asked))).not.toContain("kumquat");
  expect(await secretsSeenBy(await api.join("Carol", "admin"), reads)).toEqual([]);

  expect(await secretsSeenBy(alice, reads)).toEqual(expect.arrayContaining(before));
  expect((await alice.call("GET /api/chat")).messages).toHaveLength(2);
  expect((await alice.call("GET /api/jobs")).jobs).toMatchObject([{ state: "active" }]);
  expect((await alice.call("GET /api/jobs/:id/runs", { id: job.id })).runs).toEqual([]);
}, 180_000);
