import { WECOM_USER } from "@picofleet/testkit/fake-wecom";
import { startFakeWeComApp } from "@picofleet/testkit/fake-wecom/app";
import { startFakeWeComBot } from "@picofleet/testkit/fake-wecom/bot";
import { freePorts } from "@picofleet/testkit/ports";
import { expect, it } from "vitest";
import { echo, launch, prepare, running } from "./deployment.ts";

it("answers through WeCom's bot and its app, beside an account with a wrong secret", async () => {
  const [port] = await freePorts(1);
  const [bot, app] = await Promise.all([
    startFakeWeComBot(),
    startFakeWeComApp(`http://127.0.0.1:${port}/webhooks/app`),
  ]);
  const allow_from = [WECOM_USER.toUpperCase()];
  const channels = {
    wecom: { ...bot.keys, allow_from },
    app: { type: "wecom", ...app.keys, allow_from },
    broken: { type: "wecom", ...bot.keys, bot_id: "other", secret: "not-the-secret" },
  };
  const { env, cli } = await prepare(echo, { config: { channels, webhooks: { port } } });
  const { output } = await running(launch(["gateway"], env));
  await expect.poll(() => output.stderr).toContain("Connected to WeCom");
  bot.userSays("hello");
  app.userSays("你好");
  await expect.poll(() => [bot.screens.shown(), app.screens.shown()]).toEqual([["re: hello"], ["re: 你好"]]);
  await expect.poll(() => output.stderr).toContain("Check bot_id and secret");
  for (const secret of ["not-the-secret", bot.keys.secret, app.keys.corp_secret, app.accessToken]) {
    expect(output.stderr).not.toContain(secret);
  }
  const { stdout } = await cli("doctor");
  expect(stdout).toMatch(/^ok +channel wecom +aibTest$/m);
  expect(stdout).toMatch(/^FAILED +channel broken .*Check bot_id and secret/m);
  expect(bot.subscriptions).toBe(1);
});
