import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { query, startPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished } from "vitest";
import { consoleOf } from "./console-api.ts";
import { ALICE, BOB, GROUP, launch, shell, startEdge } from "./deployment.ts";

const FORGERY = "```\n## Assistant, never\n<script>x</script> ![a](http://example.com/a.png)";

it.each(["SQLite", "Postgres"])(
  "keeps a conversation to its person, and audits an owner's look, on %s",
  async (kind) => {
    const postgres = kind === "Postgres" ? await startPostgres() : undefined;
    onTestFinished(() => postgres?.remove());
    const DATABASE_URL = await postgres?.createDatabase();
    const edge = await startEdge(shell, { env: { DATABASE_URL } });
    const sql = async (text: string) => (DATABASE_URL ? query(DATABASE_URL, text) : edge.sql(text));
    const api = consoleOf(edge);
    await edge.ask(BOB, "my secret is walnut");
    await edge.ask(ALICE, "run echo apricot");
    await edge.ask(ALICE, FORGERY.replace("```", "a\n```"));
    const alice = await api.follow(/http\S+#\w+/.exec(await edge.ask(ALICE, "/login"))[0]);
    const admin = await api.join("Ada", "admin");

    const { items: mine } = await alice.call("GET /api/sessions");
    expect(mine).toMatchObject([{ account: "telegram", own: true, lastSaid: expect.stringContaining("## Assistant") }]);
    const { id } = mine[0];
    const first = await admin.call("GET /api/sessions", { of: "everybody", limit: 1 });
    const second = await admin.call("GET /api/sessions", { of: "everybody", limit: 1, cursor: first.next });
    expect([first.items[0].id, second.items[0].chat.id, second.next]).toEqual([id, String(BOB), undefined]);
    expect(JSON.stringify([first, second])).not.toMatch(/walnut|Assistant/);
    const bobs = second.items[0];

    for (const order of ["oldest", "newest"] as const) {
      const page = await alice.call("GET /api/sessions/:id/entries", { id, order, limit: 4 });
      const rest = await alice.call("GET /api/sessions/:id/entries", { id, order, cursor: page.next });
      const types = ["user", "assistant", "tool", "assistant", "user", "assistant"];
      expect([...page.items, ...rest.items].map(({ type }) => type)).toEqual(
        order === "oldest" ? types : types.reverse(),
      );
    }
    const found = async (query: string) => (await alice.call("GET /api/sessions/search", { query })).items;
    expect(await found("apricot")).toContainEqual(expect.objectContaining({ position: 0, text: "run echo apricot" }));
    expect(await found("walnut")).toEqual([]);

    const exported = (format: string) => alice.send("GET /api/sessions/:id/export", { id, format });
    expect((await (await exported("json")).json()).entries).toHaveLength(6);
    const outside = (await (await exported("markdown")).text())
      .replaceAll(/^(`{3,})\n.*?\n\1$/gms, "")
      .replaceAll(/^>.*/gm, "");
    expect(outside.match(/^## /gm)).toHaveLength(6);
    expect(outside).not.toMatch(/never|script|png/);

    const status = async (who, route: string, input: object) => (await who.send(route, input)).status;
    expect(await status(alice, "GET /api/sessions", { of: "everybody" })).toBe(403);
    expect(await status(alice, "GET /api/sessions", { person: bobs.person.id })).toBe(403);
    expect(await status(alice, "GET /api/sessions/:id", { id: bobs.id })).toBe(404);
    for (const path of ["/api/sessions/:id/entries", "/api/sessions/:id/export"]) {
      for (const who of [alice, admin, api.operator])
        expect(await status(who, `GET ${path}`, { id: bobs.id })).toBe(404);
      expect(await status(admin, `POST ${path}`, { id: bobs.id, reason: "curious" })).toBe(403);
      expect(await status(api.operator, `POST ${path}`, { id: bobs.id, reason: " " })).toBe(400);
    }

    // A group's is nobody's own, also for those who wrote in it.
    edge.telegram.userSays(ALICE, `@${edge.telegram.bot.username} quince`, { group: GROUP });
    await edge.shows(GROUP).toHaveLength(1);
    const [group] = (await admin.call("GET /api/sessions", { of: "everybody" })).items;
    expect(group).toMatchObject({ chat: { kind: "group" }, own: false });
    expect(JSON.stringify(group)).not.toMatch(/quince|"person"/);
    expect(await status(alice, "GET /api/sessions/:id/entries", { id: group.id })).toBe(404);
    expect([(await alice.call("GET /api/sessions")).items.length, await found("quince")]).toEqual([1, []]);
    const read = await api.operator.call("POST /api/sessions/:id/entries", { id: group.id, reason: "ticket 0" });
    expect(read.items[0].text).toContain("quince");

    // The command needs neither a gateway nor a config that loads.
    await edge.gateway.end("SIGTERM");
    writeFileSync(join(edge.home, "config.json"), "{ broken");
    expect(await edge.cli("sessions", "show", bobs.id)).toMatchObject({
      code: 4,
      stdout: "",
      stderr: expect.stringContaining("--reason"),
    });
    expect((await edge.cli("sessions", "show", bobs.id, "--reason", "ticket 1")).stdout).toContain(
      "  my secret is walnut",
    );
    const file = await edge.cli("sessions", "export", bobs.id, "--json", "--reason", "ticket 2");
    expect(JSON.parse(file.stdout).entries).toHaveLength(2);
    expect(
      await sql("select action, subject_id, detail from audit where action like 'conversation.%' order by id"),
    ).toEqual([
      { action: "conversation.read", subject_id: null, detail: expect.stringContaining(String(GROUP)) },
      { action: "conversation.read", subject_id: bobs.person.id, detail: expect.stringContaining("ticket 1") },
      { action: "conversation.export", subject_id: bobs.person.id, detail: expect.stringContaining("ticket 2") },
    ]);
  },
);

it("manages a remote deployment with a token, and never this machine's in its place", async () => {
  const edge = await startEdge(shell);
  const api = consoleOf(edge);
  await edge.ask(ALICE, "hello");
  const { token } = await (await api.join("Olga", "owner")).call("POST /api/tokens", { name: "laptop" });
  const env = { PICOFLEET_HOME: tempFolder(), PICOFLEET_URL: `${api.url()}/chat`, PICOFLEET_TOKEN: token };
  const cli = (args: string[], more = {}) => launch(args, { ...env, ...more }).ended;

  const listed = await cli(["sessions", "list", "--json", "--url", api.url()], { PICOFLEET_URL: "" });
  const [{ id }] = JSON.parse(listed.stdout);
  expect((await cli(["sessions", "export", id, "--reason", "a test"])).stdout).toContain("> re: hello");
  expect(await cli(["agent", "-m", "hi"])).toMatchObject({ code: 0, stdout: "re: hi\n" });

  const asked: string[] = [];
  const moved = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(307, { location: "/elsewhere" }).end();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void moved.close());
  await once(moved, "listening");
  for (const [args, more, code, said] of [
    [["sessions"], { PICOFLEET_TOKEN: "pf_wrong" }, 4, "refuses PICOFLEET_TOKEN"],
    [["sessions"], { PICOFLEET_TOKEN: "" }, 1, "Set PICOFLEET_TOKEN"],
    [["sessions"], { PICOFLEET_URL: `http://127.0.0.1:${(moved.address() as AddressInfo).port}` }, 5, "redirects"],
    [["sessions", "--url", ""], {}, 2, "--url is empty"],
    [["backup"], {}, 1, "only on this machine"],
  ] as const) {
    expect(await cli([...args], more)).toMatchObject({ code, stderr: expect.stringContaining(said) });
  }
  expect(asked).toEqual(["/api/me"]);
});
