import { randomUUID } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { startFakeTelegram } from "@picofleet/testkit/fake-telegram";
import { query, startPostgres } from "@picofleet/testkit/postgres";
import { expect, it, onTestFinished } from "vitest";
import { consoleOf } from "./console-api.ts";
import { ALICE, BOB, GROUP, lastSaid, STRANGER, shell, startEdge } from "./deployment.ts";

const AT_WORK = 201;
const pacing = { per_second: 0, per_chat_per_minute: 0, per_group_per_minute: 0 };

const commandIn = (text = "") => /\/link (yes )?[A-Z2-9]{8}/.exec(text)?.[0] ?? `no command in: ${text}`;

/** Two bots, as two chat apps. "slow" is answered once `release` is called, and a JSON object is a call to make. */
async function startTwoApps({ env = {}, config = {} } = {}) {
  const [home, work] = await Promise.all([startFakeTelegram(), startFakeTelegram()]);
  const slow = Promise.withResolvers<string>();
  function script(request) {
    const said = lastSaid(request);
    const isCall = said.startsWith("{") && request.messages.at(-1).role !== "tool";
    return isCall ? { calls: [JSON.parse(said)] } : said === "slow" ? slow.promise : shell(request);
  }
  const on = ({ url }, token, allow_from) => ({ type: "telegram", token, api_root: url, allow_from, pacing });
  const channels = { home: on(home, "${HOME_BOT}", [ALICE, BOB]), work: on(work, "${WORK_BOT}", [AT_WORK]) };
  const edge = await startEdge(script, {
    config: { channels, limits: { messages_per_minute: 0 }, ...config },
    env: { HOME_BOT: home.token, WORK_BOT: work.token, ...env },
  });
  const chatOf = (app, user: number) => ({
    last: () => expect.poll(() => app.shown(user).at(-1)),
    all: (): string[] => app.shown(user),
    says: (text: string) => app.userSays(user, text),
    async ask(text: string): Promise<string> {
      const before = app.shown(user).length;
      app.userSays(user, text);
      await expect.poll(() => app.shown(user).length).toBeGreaterThan(before);
      return app.shown(user)[before];
    },
  });
  const api = consoleOf(edge);
  const personOf = async (search: string) => {
    const [{ id }] = (await api.operator.call("GET /api/people", { search })).items;
    return api.operator.call("GET /api/people/:id", { id });
  };
  return { edge, api, home, work, chatOf, personOf, release: () => slow.resolve("done slowly") };
}

it.for(["SQLite", "Postgres"])("makes two people one and parts them again, on %s", async (database) => {
  const postgres = database === "Postgres" ? await startPostgres() : undefined;
  onTestFinished(() => postgres?.remove());
  const url = await postgres?.createDatabase();
  const { edge, api, home, work, chatOf, personOf, release } = await startTwoApps({
    env: url ? { DATABASE_URL: url } : {},
    config: { executor: { shards: url ? 2 : 1 } },
  });
  const sql = async (text: string) => (url ? query(url, text) : edge.sql(text));
  const [atHome, atWork] = [chatOf(home, ALICE), chatOf(work, AT_WORK)];

  await atHome.ask("/memory add Drinks tea");
  await atWork.ask("/memory add Drinks tea");
  if (url) {
    await sql(`update sessions set shard = case when key like '%"work"%' then 1 else 0 end`);
    await sql("update scopes set shard = (select shard from sessions where scope_id = scopes.id)");
  }
  for (const [chat, place] of [
    [atHome, "home"],
    [atWork, "work"],
  ] as const) {
    await chat.ask(`/memory add Has a desk at ${place}`);
    await chat.ask(`/memory profile Profile from ${place}`);
    await chat.ask(`/heartbeat add Check the ${place} mail`);
    await chat.ask(`run mkdir notes; echo ${place} > notes/plan.txt; echo ${place} > ${place}.txt`);
  }
  await atWork.ask("/cron add every 5h say Stand up");
  const [{ id: job }] = await sql("select id from jobs where slot is null");
  await atWork.ask("/topic new side");
  work.userSays(AT_WORK, `@${work.bot.username} said in a group`, { group: GROUP });
  await expect.poll(() => work.shown(GROUP)).toHaveLength(1);
  const [one, other] = [await personOf(`home:${ALICE}`), await personOf(`work:${AT_WORK}`)];
  await api.operator.call("PUT /api/people/:id/role", { id: other.id, role: "admin" });
  await api.operator.call("PUT /api/people/:id/budget", { id: other.id, budget: { daily_tokens: 900_000 } });

  const question = await atWork.ask(commandIn(await atHome.ask("/link")).toLowerCase());
  expect(question).toContain(`home ${ALICE}`);
  await atWork.ask(commandIn(question));
  await atHome.last().toContain(`work ${AT_WORK}`);
  atWork.says("slow");
  await expect.poll(() => edge.model.requests.map(lastSaid)).toContain("slow");
  expect(await atHome.ask(commandIn(atHome.all().at(-1)))).toContain("Both sides have agreed");
  expect(await atHome.ask("meanwhile")).toBe("re: meanwhile");
  expect((await personOf(`work:${AT_WORK}`)).id).toBe(other.id);
  release();
  await atWork.last().toContain("Linked.");
  await atHome.last().toContain("Linked.");
  expect(atWork.all().at(-2)).toBe("done slowly");

  const linked = await personOf(`work:${AT_WORK}`);
  expect(linked).toMatchObject({ id: one.id, role: "admin", budget: { daily_tokens: 900_000 } });
  const [everybody] = await sql("select sum(tokens) as n from usage_totals where person_id = '' and period > 999999");
  expect(linked.used.daily_tokens).toBe(Number(everybody.n));
  await expect.poll(() => sql(`select id from scopes where key not like '%${GROUP}%'`)).toHaveLength(1);
  for (const chat of [atHome, atWork]) {
    const memory = await chat.ask("/memory");
    expect(memory.match(/Drinks tea|desk at \w+|from \w+/g)?.sort()).toEqual([
      "Drinks tea",
      "desk at home",
      "desk at work",
      "from home",
      "from work",
    ]);
    expect(await chat.ask("run cat home.txt work.txt notes/plan.txt notes/plan-2.txt")).toBe(
      "output: home\nwork\nhome\nwork",
    );
    expect(await chat.ask("/heartbeat")).toMatch(/home mail[\s\S]*work mail/);
  }
  expect(edge.model.requests.at(-1).raw).toContain("done slowly");
  expect(await atWork.ask("/topic")).toContain("side");
  await atHome.ask(`/cron run ${job}`);
  await atWork.last().toBe("Stand up");
  const folders = [0, 1].map((shard) => join(edge.home, "executor", `${shard}`, "scopes")).filter(existsSync);
  await expect
    .poll(() => folders.flatMap((folder) => readdirSync(folder).filter((name) => name.length === 32)))
    .toHaveLength(1);

  const used = (await personOf(`home:${ALICE}`)).used;
  await api.operator.call("POST /api/people/:id/unlink", { id: one.id, account: "work" });
  expect(await personOf(`work:${AT_WORK}`)).toMatchObject({ role: "member", used, budget: { daily_tokens: 900_000 } });
  expect(await atWork.ask("/memory")).toContain("Nothing is saved");
  expect(await atWork.ask("/cron")).not.toContain(job);
  expect(await atWork.ask("run ls")).not.toContain(".txt");
  expect(edge.model.requests.at(-1).raw).not.toMatch(/done slowly|Drinks tea/);
  atHome.says(`/cron run ${job}`);
  await expect.poll(() => atHome.all().slice(-2)).toEqual(["Stand up", expect.stringContaining("extra run")]);
  expect(atWork.all().filter((text) => text === "Stand up")).toHaveLength(1);

  // Linking again counts nothing twice.
  await atWork.ask(commandIn(await atWork.ask(commandIn(await atHome.ask("/link")))));
  await atHome.last().toContain("/link yes");
  await atHome.ask(commandIn(atHome.all().at(-1)));
  await atWork.last().toContain("Linked.");
  const again = await personOf(`work:${AT_WORK}`);
  const [total] = await sql("select sum(tokens) as n from usage_totals where person_id = '' and period > 999999");
  expect(again.used.daily_tokens).toBe(Number(total.n));

  const log = await api.operator.call("GET /api/audit", { person: one.id, actions: "identity.*,person.role" });
  expect(log.items.map(({ action }) => action)).toEqual([
    "identity.link",
    "identity.unlink",
    "identity.link",
    "person.role",
  ]);

  await atHome.ask(/\/forget-me \w+/.exec(await atHome.ask("/forget-me"))[0]);
  expect(await sql(`select id from people where name like 'User %'`)).toEqual([]);
  await expect
    .poll(() => sql("select position from session_log where entry like '%said in a group%' or entry like '%slow%'"))
    .toEqual([]);
});

it("links nobody without both sides' word, and a stranger only while their person has access", async () => {
  const { edge, api, home, work, chatOf, personOf } = await startTwoApps();
  const [alice, bob, stranger, guesser] = [
    chatOf(home, ALICE),
    chatOf(home, BOB),
    chatOf(work, STRANGER),
    chatOf(work, AT_WORK),
  ];

  const leaked = commandIn(await alice.ask("/link"));
  expect(await alice.ask(leaked)).toContain("already that person's");
  expect(await bob.ask(leaked)).toContain("only one account on");
  home.userSays(ALICE, leaked.replace("/link", `/link@${home.bot.username}`), { group: GROUP });
  await expect.poll(() => home.shown(GROUP).join()).toContain("only in a direct chat");
  expect(await stranger.ask(leaked)).toContain("wrong, used or expired");

  const command = commandIn(await alice.ask("/link"));
  for (let guess = 0; guess < 5; guess++) await guesser.ask(`/link AAAAAAA${guess + 2}`);
  expect(await guesser.ask(command)).toContain("wrong, used or expired");

  const strangersStep = commandIn(await stranger.ask(command));
  expect(await stranger.ask(command)).toContain("wrong, used or expired");
  expect(await alice.ask(strangersStep)).toContain("wrong, used or expired");
  expect(await stranger.ask(strangersStep)).toContain("One step is left");
  await alice.last().toContain(`work ${STRANGER}`);
  const makersStep = commandIn(alice.all().at(-1));
  expect(await stranger.ask(makersStep)).toContain("wrong, used or expired");
  expect(await stranger.ask("hello")).toContain("pairing code");
  expect(edge.model.requests).toEqual([]);

  await alice.ask(makersStep);
  await stranger.last().toContain("Linked.");
  expect(await stranger.ask("hello")).toBe("re: hello");
  expect((await api.operator.call("GET /api/pairings")).items).toEqual([]);
  const { id } = await personOf(`work:${STRANGER}`);
  await expect(api.operator.call("POST /api/people/:id/unlink", { id, account: "home" })).rejects.toThrow(
    "only account",
  );

  const on = ({ url }, token) => ({ type: "telegram", token, api_root: url, allow_from: [], pacing });
  edge.configure({ config: { channels: { home: on(home, "${HOME_BOT}"), work: on(work, "${WORK_BOT}") } } });
  await edge.restart("SIGTERM");
  expect(await stranger.ask("still in?")).toContain("pairing code");
});

it("gives the owner who claims the web app what they had in a chat app, which unlinking then silences", async () => {
  const { edge, api, home, chatOf, release } = await startTwoApps();
  const alice = chatOf(home, ALICE);
  const call = (name: string, args: object) => JSON.stringify({ name, arguments: args });
  await alice.ask("my parrot is called Basil");
  await alice.ask("/new");
  // This indexes the history under the scope that is about to go.
  expect(await alice.ask(call("recall", { query: "parrot" }))).toContain("Basil");
  await alice.ask("/new");

  const owner = await api.follow(JSON.parse((await edge.cli("people", "login", "--json")).stdout).url);
  const write = (text: string) => owner.call("POST /api/chat/messages", { id: randomUUID(), text });
  const onWeb = () => expect.poll(async () => JSON.stringify(await owner.call("GET /api/chat")));
  await write("hello");
  await onWeb().toContain("re: hello");
  await alice.ask(commandIn(await alice.ask(`/link ${(await owner.call("POST /api/me/link-request")).code}`)));
  await owner.call("POST /api/me/link-request/confirm", (await owner.call("GET /api/me/links")).request);
  await alice.last().toContain("Linked.");
  await write(call("recall", { query: "parrot" }));
  await onWeb().toContain("Basil");

  await alice.ask(call("spawn", { task: "slow", background: true }));
  await expect.poll(() => edge.model.requests.map(lastSaid)).toContain("slow");
  const fromChat = await api.follow(/http\S+#\w+/.exec(await alice.ask("/login"))[0]);
  const device = await api.follow((await fromChat.call("POST /api/logins/link")).url);
  for (const [name, browser] of Object.entries({ owner, device })) {
    await browser.call("POST /api/tokens", { name });
    await browser.call("POST /api/invitations", { name });
  }
  const before = [...alice.all()];
  await owner.call("DELETE /api/me/links/:account", { account: "home" });
  const logins = (await owner.call("GET /api/logins")).items.map(({ kind, name }) => (kind === "token" ? name : kind));
  expect(logins.sort()).toEqual(["browser", "owner"]);
  expect((await owner.call("GET /api/invitations")).items).toMatchObject([{ name: "owner" }]);
  release();
  await edge.settled();
  expect(alice.all()).toEqual(before);
  expect(await alice.ask(call("recall", { query: "parrot" }))).not.toContain("Basil");
  expect((await owner.call("GET /api/sessions")).items.length).toBeGreaterThanOrEqual(2);
});
