import { readFileSync } from "node:fs";
import { join } from "node:path";
import { channelLogins } from "@picofleet/protocol";
import { startFakeWeChat, WECHAT_USER } from "@picofleet/testkit/fake-wechat";
import { query } from "@picofleet/testkit/postgres";
import { expect, it } from "vitest";
import { CredentialCipher } from "../../packages/store/src/queries/credentials/cipher.ts";
import { echo, launch, prepare, running, startCluster } from "./deployment.ts";

it("answers whoever scanned, across a new login and a logout, with no restart", async () => {
  const wechat = await startFakeWeChat();
  const { home, env, cli } = await prepare(echo, { config: { channels: { wechat: wechat.keys } } });
  expect(await cli("channels", "login", "WeChat")).toMatchObject({ code: 0, stdout: expect.stringContaining("█") });
  const gateway = await running(launch(["gateway"], env));
  const log = () => gateway.output.stderr;
  wechat.userSays("who is this?", { from_user_id: "stranger@im.wechat" });
  wechat.userSays("hello");
  await expect.poll(() => wechat.shown()).toEqual(["re: hello"]);
  const stored = ["picofleet.db", "picofleet.db-wal"].map((file) => readFileSync(join(home, file), "latin1"));
  expect(stored.join() + log()).not.toContain(wechat.token);

  await cli("people", "role", "wechat", WECHAT_USER, "owner");
  wechat.replaceBot();
  expect((await cli("channels", "login", "wechat")).stdout).toContain("as owner");
  wechat.dropConnections();
  await expect.poll(log).toContain(wechat.botId);
  wechat.userSays("again");
  await expect.poll(() => wechat.shown()).toEqual(["re: hello", "re: again"]);

  expect(await cli("channels", "logout", "wechat")).toMatchObject({ code: 0 });
  const before = log().length;
  wechat.userSays("anybody?");
  await expect.poll(() => log().slice(before)).toContain("not logged in");
  expect(wechat.texts).toHaveLength(2);
});

it("has a worker give out a channel's login, and no other credential", async () => {
  const wechat = await startFakeWeChat();
  const cluster = await startCluster(echo, { config: { channels: { wechat: wechat.keys } } }, []);
  const own = { PICOFLEET_MASTER_KEY: "k".repeat(32), DATABASE_URL: await cluster.postgres.createDatabase() };
  const login = launch(["channels", "login", "wechat"], { ...cluster.env, ...own, NATS_URL: cluster.nats.server.url });
  expect(await login.ended).toMatchObject({ code: 0 });
  await cluster.start("worker", own);
  const bus = await cluster.nats.connect();
  const ask = async () => (await bus.request(channelLogins, { account: "wechat" }, 5000)).value;
  await expect.poll(ask).toContain(wechat.token);

  const id = { kind: "model-key", name: "wechat" };
  const sealed = new CredentialCipher(own.PICOFLEET_MASTER_KEY).seal(id, "a model's key");
  await query(own.DATABASE_URL, `update credentials set kind = '${id.kind}', sealed = '${sealed}'`);
  expect(await ask()).toBeUndefined();
});
