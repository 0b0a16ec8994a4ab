import { expect, it } from "vitest";
import { consoleOf } from "./console-api.ts";
import {
  ALICE,
  BOB,
  GROUP,
  lastSaid,
  launch,
  never,
  prepare,
  running,
  STRANGER,
  shell,
  startEdge,
} from "./deployment.ts";

it("lets admins manage people up to their own role, and records it", async () => {
  const permissions = { rules: [{ tools: ["exec"], roles: ["member"], action: "ask" }] };
  const edge = await startEdge((request) => (lastSaid(request) === "hang" ? never() : shell(request)), {
    config: { permissions },
  });
  const api = consoleOf(edge);
  const [owner, admin] = [await api.join("Olga", "owner"), await api.join("Adam", "admin")];
  const idOf = async (search: string) => (await admin.call("GET /api/people", { search })).items[0].id;
  const status = async (who, route, input) => (await who.send(route, input)).status;
  await edge.ask(ALICE, "hello");
  await edge.ask(BOB, "hello");
  const [alice, bob, operator] = [
    await idOf(`telegram:${ALICE}`),
    await idOf(`${BOB}`.padStart(4, ":")),
    await idOf("OPERATOR"),
  ];

  const names = [];
  for (let page = await admin.call("GET /api/people", { limit: 2 }); ; ) {
    names.push(...page.items.map(({ name }) => name));
    if (!page.next) break;
    page = await admin.call("GET /api/people", { limit: 2, cursor: page.next });
  }
  expect(names).toEqual([
    "Adam",
    "Olga",
    "Operator",
    expect.stringContaining(`${ALICE}`),
    expect.stringContaining(`${BOB}`),
  ]);
  expect((await admin.call("GET /api/people", { search: "%" })).items).toEqual([]);
  expect((await admin.call("GET /api/people", { search: "oLG" })).items).toMatchObject([{ name: "Olga" }]);
  expect(await idOf(`TELEGRAM:${ALICE}`)).toBe(alice);

  const ROLE = "PUT /api/people/:id/role";
  expect(await status(admin, ROLE, { id: alice, role: "owner" })).toBe(403);
  expect(await status(admin, ROLE, { id: owner.id, role: "guest" })).toBe(403);
  expect(await status(admin, "POST /api/people/:id/remove", { id: owner.id })).toBe(403);
  expect(await status(admin, "PUT /api/people/:id/budget", { id: admin.id, budget: {} })).toBe(403);
  expect(await status(owner, ROLE, { id: operator, role: "admin" })).toBe(409);
  expect(await status(owner, "POST /api/people/:id/remove", { id: operator })).toBe(409);
  await expect(owner.call(ROLE, { id: owner.id, role: "admin" })).rejects.toThrow("last owner");

  // The config has no budgets at all.
  expect((await edge.cli("people", "budget", `${BOB}`, "--daily-tokens", "1")).stdout).toMatch(
    /daily_tokens +\d+ +1 +own/,
  );
  const calls = edge.model.requests.length;
  expect(await edge.ask(BOB, "more")).toContain("1 tokens");
  edge.telegram.userSays(BOB, `@${edge.telegram.bot.username} more`, { group: GROUP });
  await edge.shows(GROUP).toHaveLength(1);
  expect(edge.model.requests).toHaveLength(calls);
  await admin.call("PUT /api/people/:id/budget", { id: bob, budget: {} });
  expect(await edge.ask(BOB, "more")).toBe("re: more");

  await edge.ask(BOB, "run echo private-words");
  edge.telegram.userSays(ALICE, "hang");
  await expect.poll(() => edge.model.requests.map(lastSaid)).toContain("hang");
  await admin.call("POST /api/people/:id/remove", { id: alice });
  await expect.poll(() => edge.model.requests.at(-1).disconnected).toBe(true);
  expect(await edge.ask(ALICE, "I am in allow_from")).toContain("pairing code");
  await admin.call("POST /api/people/:id/restore", { id: alice });
  expect(await edge.ask(ALICE, "back")).toBe("re: back");

  const code = /approve (\w+)/.exec(await edge.ask(STRANGER, "hello"))?.[1];
  expect(await status(admin, "POST /api/pairings/:code/approve", { code, role: "owner" })).toBe(403);
  expect((await admin.call("GET /api/pairings")).items).toMatchObject([{ code, senderId: `${STRANGER}` }]);
  await admin.call("POST /api/pairings/:code/decline", { code });
  edge.telegram.userSays(STRANGER, "please");
  await edge.settled();
  expect([edge.telegram.shown(STRANGER).length, (await admin.call("GET /api/pairings")).items]).toEqual([1, []]);

  const entries = [];
  for (let cursor: string | undefined, first = true; first || cursor; first = false) {
    const page = await admin.call("GET /api/audit", {
      limit: 2,
      cursor,
      actions: "person.re*,person.budget,approval.*",
    });
    entries.push(...page.items);
    cursor = page.next;
  }
  const actions = ["person.restore", "person.remove", "approval.requested", "person.budget", "person.budget"];
  expect(entries.map(({ action }) => action)).toEqual(actions);
  expect(JSON.stringify(entries)).not.toContain("private-words");
  expect(await status(admin, "POST /api/audit/approvals/read", {})).toBe(403);
  expect(JSON.stringify(await owner.call("POST /api/audit/approvals/read"))).toContain("private-words");
  const asBob = await api.follow((await edge.cli("people", "login", `${BOB}`)).stdout.trim());
  expect((await asBob.call("GET /api/me/readings")).items).toMatchObject([
    { action: "approval.read", actor: { name: "Olga" } },
  ]);
  expect((await admin.call("GET /api/me/readings")).items).toEqual([]);

  const { token } = await asBob.call("POST /api/tokens", { name: "script" });
  expect(await status(api.withToken(token), "POST /api/me/link-request", {})).toBe(403);
  expect((await edge.cli("people", "remove", `telegram:${BOB}`)).code).toBe(0);
  for (const client of [asBob, api.withToken(token)]) expect(await status(client, "GET /api/me", {})).toBe(401);
  const listed = JSON.parse((await edge.cli("people", "--json")).stdout);
  expect(listed.people.find(({ id }) => id === bob).access).toBe("removed");
});

it("answers a role only with its own models, whatever a chat, an expert or a fallback names", async () => {
  const edge = await prepare((request) =>
    lastSaid(request) === "fail" ? { status: 400 } : `by ${request.body.model}`,
  );
  const entry = (name: string) => ({
    model_name: name,
    model: `openai/${name}`,
    api_base: edge.model.url,
    api_key: "${MODEL_KEY}",
  });
  edge.configure({
    config: {
      model_list: ["main", "dear", "cheap"].map(entry),
      agents: { defaults: { model: "main", fallbacks: ["dear"] } },
      permissions: { models: { member: ["Cheap"] } },
    },
  });
  await running(launch(["gateway"], edge.env));
  expect(await edge.ask(BOB, "hello")).toBe("by cheap");
  expect(await edge.ask(BOB, "/model dear")).toMatch(/no model of that name for your role[^,]*cheap[^,]*, in use$/);
  await edge.ask(BOB, "fail");
  expect(new Set(edge.model.requests.map(({ body }) => body.model))).toEqual(new Set(["cheap"]));

  await edge.ask(ALICE, "/status");
  await edge.cli("people", "role", "telegram", `${ALICE}`, "admin");
  const said = [
    [ALICE, "/model dear"],
    [ALICE, "hello"],
    [BOB, "hello"],
  ] as const;
  for (const [index, [user, text]] of said.entries()) {
    edge.telegram.userSays(user, `@${edge.telegram.bot.username} ${text}`, { group: GROUP });
    await edge.shows(GROUP).toHaveLength(index + 1);
  }
  expect(edge.telegram.shown(GROUP).slice(1)).toEqual(["by dear", "by cheap"]);
});
