import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { parseConfig } from "@picofleet/config";
import { chatKey, noSignals } from "@picofleet/protocol";
import * as q from "@picofleet/store";
import { listOutbox, setRole } from "@picofleet/store/test-support";
import { testLogger } from "@picofleet/testkit/log";
import { startNats } from "@picofleet/testkit/nats";
import { startPostgres, type TestPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { routeMessage } from "../inbound/route-message.ts";
import { expireApprovals } from "../upkeep/expire-approvals.ts";
import { commandIn } from "./index.ts";

const abilities = { maxLength: 4096, lengthUnit: "utf16", markup: "plain", media: false, threads: false };
const routeOf = (id: string) => ({
  account: "telegram",
  chat: { kind: id.startsWith("-") ? "group" : "direct", id },
  abilities,
});
const [MEMBER, ADMIN, OWNER, STRANGER, GROUP] = ["1", "2", "3", "9", "-5"];

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.remove());

describe.each(["SQLite", "Postgres"])("requests for approval on %s", (dialect) => {
  async function open() {
    const url = dialect === "Postgres" ? await postgres.createDatabase() : undefined;
    const { log } = testLogger();
    const store = await q.openStore({ url, file: join(tempFolder(), "db") }, log);
    onTestFinished(() => store.close());
    const settings = {
      model_list: [{ model_name: "main", model: "openai/m" }],
      channels: { telegram: { token: "1:a", allow_from: [MEMBER, ADMIN, OWNER] } },
      permissions: { expire_seconds: 0.2 },
    };
    const config = parseConfig(JSON.stringify(settings), { file: "config.json", home: "/", env: {} });
    const shown = async (chat: string) =>
      (await store.transaction(listOutbox)).flatMap(({ reply }) =>
        reply.route.chat.id === chat ? reply.markdown : [],
      );

    async function say(id: string, text: string, chat = id, sentAt = Date.now()) {
      const sender = { id, name: `P${id}` };
      const envelope = {
        route: routeOf(chat),
        sender,
        messageId: randomUUID(),
        sentAt,
        parts: [{ type: "text", text }],
      };
      const asked = await commandIn(envelope);
      await store.transaction((tx) =>
        routeMessage({ tx, config, envelope, asked, signals: noSignals(), record: q.newRecordId() }),
      );
      return (await shown(chat)).at(-1);
    }
    for (const [id, role] of Object.entries({ [MEMBER]: "member", [ADMIN]: "admin", [OWNER]: "owner" })) {
      await say(id, "/status");
      await store.transaction((tx) => setRole(tx, "telegram", id, role));
    }

    async function request(code: string, { by = MEMBER, chat = by, expireMs = 60_000, ...fields } = {}) {
      const sessionId = await store.transaction(async (tx) => {
        const person = await q.countMessage(tx, "telegram", by);
        const route = routeOf(chat);
        const { id } = await q.lockSession(tx, { agent: "main", route, person }, 1);
        const sentTo = [ADMIN, OWNER].map((each) => chatKey("telegram", routeOf(each).chat));
        const call = { tool: "exec", arguments: { command: "a\0b" }, approver: "admin", route, sentTo };
        await q.openApproval(tx, { code, sessionId: id, ...person, ...call, ...fields }, expireMs);
        return id;
      });
      return async () => (await store.transaction((tx) => q.readInbox(tx, sessionId))).map(({ item }) => item);
    }
    const audit = async () =>
      (await store.transaction((tx) => q.readAudit(tx, 1e9, 100))).map(
        ({ event, by }) => `${event} ${by?.name ?? "-"}`,
      );
    return { store, config, log, say, shown, request, audit };
  }

  it("runs the call once when two people answer at once, and tells the asker", async () => {
    const { say, shown, request, audit } = await open();
    const inbox = await request("111111");
    const answers = await Promise.all([say(ADMIN, "/approve 111111"), say(OWNER, "/approve")]);
    expect(answers.filter((answer) => answer.includes("approved `exec`"))).toHaveLength(1);
    const approved = { name: "exec", arguments: '{"command":"a\\u0000b"}' };
    expect(await inbox()).toMatchObject([{ event: { key: "approval:111111", approved }, person: { role: "member" } }]);
    expect((await shown(MEMBER)).at(-1)).toContain("approved `exec`");
    expect(await audit()).toEqual([expect.stringMatching(/approved P[23]/), "requested P1"]);
  });

  it("tells somebody who may not answer what it tells them of a code that does not exist", async () => {
    const { say, request, audit } = await open();
    const inbox = await request("111111", { chat: GROUP, approver: "owner" });
    const unknown = await say(MEMBER, "/approve 222222");
    for (const text of ["/approve 111111", "/approve", "/deny 111111", "/deny no"]) {
      expect([await say(MEMBER, text, GROUP), await say(ADMIN, text)]).toEqual([unknown, unknown]);
    }
    expect(await say(STRANGER, "/approve 111111")).toContain("pairing code");
    expect(await say(OWNER, "/approve 111111", "-6")).toBe(unknown);
    expect([await inbox(), await audit()]).toEqual([[], ["requested P1"]]);
  });

  it("keeps a request that the asker can answer to their own chat", async () => {
    const { say, request } = await open();
    await request("111111", { by: OWNER, sentTo: undefined });
    expect(await say(ADMIN, "/approve 111111")).toContain("No such request");
    expect(await say(OWNER, "/APPROVE `111111`")).toContain("approved");
  });

  it("asks which is meant if there are two, or the answer is older than the request", async () => {
    const { say, request } = await open();
    const inbox = await request("111111");
    expect(await say(ADMIN, "/approve", ADMIN, Date.now() - 60_000)).toContain("Say which");
    await request("222222");
    expect(await say(ADMIN, "/approve")).toMatch(/Say which.*111111.*222222/s);
    expect(await say(ADMIN, "/approve 111111 but only half")).toContain("Nothing was approved");
    expect(await inbox()).toEqual([]);
  });

  it("takes no bare answer to a request that has not reached the chat", async () => {
    const { store, say, request } = await open();
    await request("111111");
    const buttons = [{ label: "Approve", command: "/approve 111111" }];
    await store.transaction((tx) =>
      q.addReply(tx, { route: routeOf(ADMIN), markdown: "?", answers: [], buttons }, null),
    );
    expect(await say(ADMIN, "/approve")).toContain("Say which");
    expect(await say(OWNER, "/approve")).toContain("approved");
  });

  it("passes a denial's reason on, with or without a code", async () => {
    const { say, request } = await open();
    await request("111111");
    await say(ADMIN, "/deny 111111 not on\nFridays");
    const inbox = await request("222222");
    await say(ADMIN, "/deny too risky");
    const items = await inbox();
    expect(items.map(({ event }) => event)).toEqual([{ key: "approval:111111" }, { key: "approval:222222" }]);
    expect(items.map(({ text }) => text.split("reason: ")[1])).toEqual(['"not on\\nFridays"', '"too risky"']);
  });

  it("makes the call with the asker's new role if they were demoted meanwhile", async () => {
    const { store, say, request } = await open();
    const inbox = await request("111111");
    await store.transaction((tx) => setRole(tx, "telegram", MEMBER, "guest"));
    await say(ADMIN, "/approve");
    expect(await inbox()).toMatchObject([{ person: { role: "guest" } }]);
  });

  it("keeps who asked for what tool after /forget-me, but none of their words", async () => {
    const { store, say, request } = await open();
    await request("111111");
    await say(ADMIN, "/deny too risky");
    await say(MEMBER, /\/forget-me \w+/.exec(await say(MEMBER, "/forget-me"))[0]);
    const [denial, asked] = await store.transaction((tx) => q.readAudit(tx, 1e9, 100));
    expect(denial).toMatchObject({ tool: "exec", asker: { id: MEMBER }, by: { id: ADMIN }, reason: "too risky" });
    expect([denial.arguments, asked.arguments]).toEqual([undefined, undefined]);
  });

  it("ends at /stop", async () => {
    const { say, request, audit } = await open();
    await request("111111");
    expect(await say(MEMBER, "/stop")).toBe("Stopped.");
    expect(await say(ADMIN, "/approve 111111")).toContain("No such request");
    expect(await audit()).toEqual([expect.stringMatching(/^cancelled/), "requested P1"]);
  });

  it("expires once with several routers, and takes no answer after its time", async () => {
    const { store, config, log, say, shown, request, audit } = await open();
    const inbox = await request("111111", { expireMs: 0 });
    expect(await say(ADMIN, "/approve 111111")).toContain("No such request");
    const [bus, stopping] = [await (await startNats()).connect(), new AbortController()];
    onTestFinished(() => stopping.abort());
    for (const _ of [1, 2, 3]) expireApprovals({ store, bus, config, log }, stopping.signal);
    await expect.poll(inbox).toHaveLength(1);
    await request("222222", { expireMs: 300 });
    await request("333333");
    await expect.poll(inbox).toHaveLength(2);
    expect((await audit()).filter((entry) => entry === "expired -")).toHaveLength(2);
    expect((await shown(MEMBER)).filter((text) => text.includes("has expired"))).toHaveLength(2);
    expect(await store.transaction(q.listApprovals)).toMatchObject([{ code: "333333" }]);
  });

  it("knows a person's direct chat, and how a chat stands", async () => {
    const { store, say, request } = await open();
    await say(ADMIN, "hello", GROUP);
    const { personId } = await store.transaction((tx) => q.countMessage(tx, "telegram", ADMIN));
    expect(await store.transaction((tx) => q.directRouteOf(tx, personId))).toEqual(routeOf(ADMIN));
    await request("111111", { chat: "-7" });
    const states = [GROUP, "-7"].map((chat) => store.transaction((tx) => q.chatState(tx, routeOf(chat))));
    expect(await Promise.all(states)).toEqual(["working", "idle"]);
  });

  it("promotes no guest when their pairing is undone", async () => {
    const { store } = await open();
    const roles = await store.transaction(async (tx) => {
      for (const role of ["guest", "admin"]) {
        await q.pairPerson(tx, "other", { id: role, name: role }, role);
        await q.unpairPerson(tx, "other", role);
      }
      return (await q.listPeople(tx)).flatMap(({ account, role }) => (account === "other" ? role : []));
    });
    expect(roles.sort()).toEqual(["guest", "member"]);
  });
});
