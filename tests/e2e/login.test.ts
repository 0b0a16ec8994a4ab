import { join } from "node:path";
import { accepted } from "@picofleet/api/calls";
import { expect, it } from "vitest";
import { consoleOf } from "./console-api.ts";
import { ALICE, BOB, echo, GROUP, STRANGER, startCluster, startEdge } from "./deployment.ts";
import { CLIENT, startProvider } from "./oidc-provider.ts";

const linkIn = (text = "") => /http\S+\/login#\w+/.exec(text)?.[0] ?? "";
const codeOf = (link: string) => ({ code: new URL(link).hash.slice(1) });
const statusOf = async (response: Promise<Response>) => (await response).status;

it("lets one claimer in as the terminal's person, and then keeps logins within their limits", async () => {
  const edge = await startEdge(echo, { config: { console: { port: 0, public_url: "https://bot.example.com" } } });
  const api = consoleOf(edge);
  const earlier = linkIn(edge.gateway.output.stderr);
  expect(earlier).toMatch(/^https:\/\/bot.example.com\/login#/);
  expect(edge.sql("select * from people")).toEqual([]);
  const claim = JSON.parse((await edge.cli("people", "login", "--json")).stdout).url;
  const post = (path: string, body: object, headers = {}) =>
    fetch(api.url() + path, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    });

  expect(await statusOf(post("/api/login", codeOf(claim), { origin: "https://other.example.com" }))).toBe(403);
  const claimed = await post("/api/login", { ...codeOf(claim), name: "Ada" }, { origin: "https://bot.example.com" });
  const [secure = ""] = claimed.headers.getSetCookie();
  expect(secure).toMatch(/^__Host-picofleet-login-\w+=pf_\w+;.*HttpOnly; Secure; SameSite=Strict/);
  const cookie = secure.split(";")[0];
  const me = (headers: object) =>
    fetch(`${api.url()}/api/me`, { headers: { "x-forwarded-proto": "https", ...headers } });
  expect(await (await me({ cookie })).json()).toEqual(await api.operator.call("GET /api/me"));
  expect(await (await me({ cookie, authorization: "Basic cHJveHk6cHJveHk=" })).json()).toMatchObject({ name: "Ada" });
  expect(await statusOf(me({ cookie: cookie.replace("__Host-", "") }))).toBe(401);
  expect(await statusOf(me({ cookie, "sec-fetch-site": "same-site" }))).toBe(403);
  expect(await statusOf(me({ "x-forwarded-for": "127.0.0.1" }))).toBe(401);
  for (const link of [claim, earlier]) expect(await statusOf(post("/api/login", codeOf(link)))).toBe(401);

  // Wrong guesses end the link that they are aimed at, and keep nobody else out.
  const invite = (name: string) => api.operator.call("POST /api/invitations", { name });
  const [guessed, good] = [await invite("Eve"), await invite("Bea")];
  const statuses = [];
  for (let guess = 0; guess < 11; guess++) {
    const proxied = { "x-forwarded-for": `10.0.0.${guess}, 203.0.113.7` };
    statuses.push(await statusOf(post("/api/login", { code: `${guessed.id}${guess}` }, proxied)));
  }
  expect(statuses).toEqual([...Array(10).fill(401), 429]);
  expect(await statusOf(post("/api/login", codeOf(guessed.url)))).toBe(401);
  expect(await statusOf(post("/api/login", codeOf(good.url), { "x-forwarded-for": "203.0.113.7" }))).toBe(200);

  // An invitation is worth what its maker's role is at the time.
  const admin = await api.join("Cy", "admin");
  expect(await statusOf(admin.send("POST /api/invitations", { name: "Di", role: "owner" }))).toBe(403);
  const forOwner = await api.operator.call("POST /api/invitations", { name: "Di", role: "owner" });
  expect(await statusOf(admin.send("DELETE /api/invitations/:id", forOwner))).toBe(403);
  await api.operator.call("DELETE /api/invitations/:id", { id: forOwner.id });
  const [orphan, old] = [await admin.call("POST /api/invitations", { name: "Di" }), await invite("Flo")];
  expect((await admin.call("GET /api/invitations")).items.map(({ by }) => by).sort()).toEqual(["Ada", "Cy"]);
  edge.sql(`update people set role = 'member' where id = '${admin.id}'`);
  edge.sql(`update login_links set expires_at = 1 where id = '${old.id}'`);
  expect((await api.operator.call("GET /api/invitations")).items).toEqual([]);
  for (const { url } of [forOwner, orphan, old]) await expect(api.follow(url)).rejects.toThrow(/used or has expired/);

  // A token makes no other way in, and ends when it is revoked or expires.
  const owner = await api.join("Gus", "owner");
  expect(edge.sql(`select id from login_links where id = '${old.id}'`)).toEqual([]);
  const [kept, brief] = [
    await owner.call("POST /api/tokens", { name: "kept" }),
    await owner.call("POST /api/tokens", { name: "brief", days: 1 }),
  ];
  const script = api.withToken(kept.token);
  for (const route of ["POST /api/tokens", "POST /api/logins/link", "POST /api/invitations", "POST /api/me/oidc"])
    expect(await statusOf(script.send(route, { name: "more" })), route).toBe(403);
  expect(JSON.stringify(edge.sql("select * from logins"))).not.toContain(kept.token.slice(3));
  const listed = async (name: string) => (await owner.call("GET /api/logins")).items.find((each) => each.name === name);
  expect(await listed("kept")).toMatchObject({ usedAt: expect.any(Number), expiresAt: null });
  expect(await listed("brief")).toMatchObject({ usedAt: null, expiresAt: expect.any(Number) });
  edge.sql(`update logins set expires_at = 1 where id = '${brief.id}'`);
  expect(await statusOf(api.withToken(brief.token).send("GET /api/me"))).toBe(401);
  expect(await statusOf(admin.send("DELETE /api/logins/:id", { id: kept.id }))).toBe(404);
  for (let count = 1; count < 20; count++) await owner.call("POST /api/tokens", { name: "many" });
  await expect(owner.call("POST /api/tokens", { name: "over" })).rejects.toThrow(/Revoke one first/);

  // Use extends a browser's login.
  const soon = Date.now() + 3_600_000;
  edge.sql(`update logins set used_at = 1, expires_at = ${soon} where kind = 'browser'`);
  const current = (await owner.call("GET /api/logins")).items.find(({ isCurrent }) => isCurrent);
  expect(current.expiresAt).toBeGreaterThan(soon + 29 * 86_400_000);

  // A restore brings back no token that was revoked since, and logs nobody out.
  const archive = join(edge.home, "backup.tar.gz");
  expect(await edge.cli("backup", archive)).toMatchObject({ code: 0 });
  await owner.call("DELETE /api/logins/:id", { id: kept.id });
  expect(await edge.cli("restore", "--replace", archive)).toMatchObject({ code: 0 });
  expect(await statusOf(script.send("GET /api/me"))).toBe(401);

  // Logging out ends the links that the browser made, and does not reopen the claim.
  const { url } = await owner.call("POST /api/logins/link");
  await owner.call("POST /api/logout");
  expect(await statusOf(owner.send("GET /api/me"))).toBe(401);
  await expect(api.follow(url)).rejects.toThrow();
  edge.sql("delete from logins");
  await edge.restart("SIGTERM");
  expect(linkIn(edge.gateway.output.stderr)).toBe("");
  expect(await api.follow(linkIn((await edge.cli("people", "login")).stdout))).toMatchObject({ name: "Ada" });
  expect(await api.follow(linkIn((await edge.cli("people", "login", "bea")).stdout))).toMatchObject({ name: "Bea" });
  expect(await edge.cli("people", "login", "nobody")).toMatchObject({ code: 1, stdout: "" });
});

it("sends a link for /login that nothing stores, and ends access with a person's last identity", async () => {
  const edge = await startEdge(echo);
  const api = consoleOf(edge);
  edge.telegram.userSays(ALICE, `/login@${edge.telegram.bot.username}`, { group: GROUP });
  await edge.shows(GROUP).toEqual([expect.stringMatching(/in a direct chat\.$/)]);

  const link = linkIn(await edge.ask(ALICE, "/login"));
  const { code } = codeOf(link);
  for (const method of ["GET", "HEAD"]) expect(await statusOf(fetch(link, { method }))).toBe(200);
  const offer = await api.stranger.call("POST /api/login/preview", { code });
  edge.telegram.userSays(ALICE, `What is ${link} for?`, { replyTo: edge.telegram.botMessages(ALICE)[0].id });
  await edge.shows(ALICE).toHaveLength(2);
  const seen = JSON.stringify([edge.model.requests, edge.sql("select * from session_log")]);
  expect(seen).toContain("This link logs in as you");
  expect(seen).not.toContain(code);
  const alice = await api.follow(link);
  expect(offer).toEqual({ kind: "login", name: alice.name, role: "member" });
  const bob = await api.follow(linkIn(await edge.ask(BOB, "/login")));

  const script = api.withToken((await bob.call("POST /api/tokens", { name: "script" })).token);
  const asked = { model: "main", messages: [{ role: "user", content: "/login" }] };
  expect(await statusOf(script.send("POST /v1/chat/completions", asked))).toBe(200);
  expect(edge.sql("select id from login_links where kind = 'login'")).toEqual([]);

  const heal = edge.telegram.fail(
    "sendMessage",
    { type: "error", code: 403, description: "Forbidden: bot was blocked" },
    9,
  );
  edge.telegram.userSays(BOB, "/login");
  await expect.poll(() => edge.sql("select id from outbox where due_at is null")).toHaveLength(1);
  heal();
  const unsent = linkIn(JSON.stringify(edge.telegram.callsTo("sendMessage").at(-1)));
  expect(JSON.stringify(edge.sql("select * from outbox")) + edge.gateway.output.stderr).not.toContain(
    codeOf(unsent).code,
  );

  // Both leave the list. Each has an identity in the web app too, but only Alice's was ever let in by itself.
  for (const [{ id }, pairedAt] of [
    [alice, 1],
    [bob, null],
  ]) {
    edge.sql(`insert into identities (account, sender_id, person_id, paired_at, window_start, window_count)
      values ('web', '${id}', '${id}', ${pairedAt}, 0, 0)`);
  }
  const [{ id: chat }] = (await alice.call("GET /api/jobs")).chats;
  const reminder = { chat, action: "message", text: "Stretch", at: "400 days" } as const;
  const job = await alice.call("POST /api/jobs", reminder);
  const rules = [
    { tools: ["*_file", "list_dir"], action: "deny" },
    { tools: ["cron"], action: "ask" },
    { tools: ["skills_install"], action: "ask", approver: "owner" },
  ];
  edge.configure({ account: { allow_from: [] }, config: { permissions: { rules } } });
  await edge.restart("SIGTERM");
  expect(await statusOf(alice.send("GET /api/me"))).toBe(200);
  expect(await statusOf(bob.send("GET /api/me"))).toBe(401);
  await expect(api.follow(unsent)).rejects.toThrow(/used or has expired/);

  // A login gives no more than the rules for tools do.
  for (const route of ["GET /api/files", "GET /api/files/content", "DELETE /api/files"])
    expect(await statusOf(alice.send(route, { path: "notes" })), route).toBe(403);
  expect(await statusOf(api.operator.send("GET /api/files"))).toBe(200);
  await expect(alice.call("POST /api/jobs", reminder)).rejects.toThrow("needs approval");
  const change = (change: string) => statusOf(alice.send("POST /api/jobs/:id/:change", { id: job.id, change }));
  expect([await change("run"), await change("pause"), await change("resume")]).toEqual([403, 200, 403]);
  const admin = await api.join("Cy", "admin");
  await expect(admin.call("POST /api/jobs", reminder)).rejects.toThrow("no such chat");
  await expect(admin.call("POST /api/skills", { source: "any", sha256: "any" })).rejects.toThrow("needs approval");
});

it("lets in through OIDC only those who are allowed, or who have attached it", async () => {
  const accounts = {
    staff: { name: "Sam", email: "Sam@Example.com", email_verified: true },
    unverified: { email: "sam@example.com", email_verified: false },
    outsider: { email: "olga@notexample.com", email_verified: true },
    grouped: { name: "Gil", groups: ["other", "bot-users"] },
  };
  const provider = await startProvider(accounts);
  const allowed = { allow_domains: "@example.com", allow_groups: "bot-users" };
  const oidc = { issuer: provider.issuer, ...CLIENT, label: "Example ID", role: "guest", ...allowed };
  const edge = await startEdge(echo, { config: { console: { port: 0, oidc } } });
  const api = consoleOf(edge);
  provider.register(`${api.url()}/login`);
  const browser = (...cookies: string[]) => api.withHeaders({ origin: api.url(), cookie: cookies.join("; ") });
  const cookieOf = ({ headers }: Response) => headers.getSetCookie().at(-1)?.split(";")[0] ?? "";

  /** Given a login's cookie, it attaches the account to that login. */
  async function through(subject: string, login = "") {
    const begun = await browser(login).send(login ? "POST /api/me/oidc" : "POST /api/login/oidc");
    const query = await provider.answer((await begun.json()).url, subject);
    const finished = await browser(login, cookieOf(begun)).send("POST /api/login/oidc/finish", { query });
    return browser(cookieOf(await accepted(finished)));
  }
  const whoIs = async (subject: string) => (await through(subject)).call("GET /api/me");

  await expect(through("Cancel")).rejects.toThrow("did not allow");
  await expect(through("unverified")).rejects.toThrow("no verified email");
  await expect(through("outsider")).rejects.toThrow("no access here.");
  const query = await provider.answer((await api.stranger.call("POST /api/login/oidc")).url, "staff");
  const other = browser(cookieOf(await api.stranger.send("POST /api/login/oidc")));
  await expect(other.call("POST /api/login/oidc/finish", { query })).rejects.toThrow("began in another browser");
  expect(edge.sql("select * from people")).toEqual([]);

  const sam = await whoIs("staff");
  expect(sam).toMatchObject({ name: "Sam", role: "guest" });
  await expect((await through("staff")).call("DELETE /api/me/oidc")).rejects.toThrow("your only access");
  accounts.staff.email = "renamed@example.com";
  expect(await whoIs("staff")).toEqual(sam);

  // The provider's word runs out, for a token and a linked chat too, and another login renews it.
  const gil = await through("grouped");
  const { id, name } = await gil.call("GET /api/me");
  expect(name).toBe("Gil");
  await api.operator.call("PUT /api/people/:id/role", { id, role: "member" });
  const script = api.withToken((await gil.call("POST /api/tokens", { name: "CI" })).token);
  const question = await edge.ask(STRANGER, `/link ${(await gil.call("POST /api/me/link-request")).code}`);
  await edge.ask(STRANGER, /\/link yes \w+/.exec(question)[0]);
  await gil.call("POST /api/me/link-request/confirm", (await gil.call("GET /api/me/links")).request);
  await edge.shows(STRANGER).toContainEqual(expect.stringContaining("Linked."));
  edge.sql(`update identities set paired_at = paired_at - 30 * 86400000 where person_id = '${id}'`);
  await expect(script.call("GET /api/me")).rejects.toThrow("with Example ID again");
  expect(await edge.ask(STRANGER, "hello")).toContain("with Example ID again");
  await through("grouped");
  expect(await script.call("GET /api/me")).toMatchObject({ id });
  expect(await edge.ask(STRANGER, "hello")).toBe("re: hello");

  // Leaving the group ends the logins that it gave.
  accounts.grouped.groups = ["other"];
  await expect(through("grouped")).rejects.toThrow("no access here");
  expect(await statusOf(gil.send("GET /api/me"))).toBe(401);

  const bea = await api.join("Bea");
  await expect(through("staff", bea.cookie)).rejects.toThrow("belongs to another person");
  await through("outsider", bea.cookie);
  expect(await whoIs("outsider")).toMatchObject({ id: bea.id, role: "member" });
  const settings = JSON.stringify(await api.operator.call("GET /api/settings"));
  expect(settings).toContain("Example ID");
  expect(settings + edge.gateway.output.stderr).not.toContain(CLIENT.client_secret);
});

it("has one owner from two replicas' links on Postgres, whose cookie both accept", async () => {
  const cluster = await startCluster(echo, {}, ["console"]);
  const links = [cluster.services.console, await cluster.start("console")].map(({ output }) => linkIn(output.stderr));
  const claims = await Promise.all(
    links.map((link) =>
      fetch(new URL("/api/login", link), {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(codeOf(link)),
      }),
    ),
  );
  expect(claims.map(({ status }) => status).sort()).toEqual([200, 401]);
  const cookie = claims.flatMap(({ headers }) => headers.getSetCookie())[0].split(";")[0];
  for (const link of links) expect(await statusOf(fetch(new URL("/api/me", link), { headers: { cookie } }))).toBe(200);

  const api = consoleOf(cluster);
  const member = await api.join("Bea");
  const other = await api.follow((await member.call("POST /api/logins/link")).url);
  const { id } = await member.call("POST /api/tokens", { name: "CI", days: 3650 });
  await member.call("POST /api/tokens", { name: "For good" });
  await other.call("DELETE /api/logins/:id", { id });
  expect((await other.call("GET /api/logins")).items.map(({ kind }) => kind).sort()).toEqual([
    "browser",
    "browser",
    "token",
  ]);
  expect((await api.operator.call("GET /api/invitations")).items).toEqual([]);
});
