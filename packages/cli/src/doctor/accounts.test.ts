import { parseConfig } from "@picofleet/config";
import { startFakeTelegram } from "@picofleet/testkit/fake-telegram";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it } from "vitest";
import { accountChecks } from "./accounts.ts";

it("in a separate service, tries the accounts whose secrets it has, and fails none for lack of them", async () => {
  const telegram = await startFakeTelegram();
  const on = (token: string) => ({ type: "telegram", token, api_root: telegram.url });
  const channels = { own: on(telegram.token), other: on("${UNSET}"), wechat: { base_url: telegram.url } };
  const machine = { home: tempFolder(), env: { NATS_URL: "nats://unused" } };
  const text = JSON.stringify({ model_list: { model_name: "a", model: "openai/a" }, channels });
  const checks = accountChecks(parseConfig(text, { file: "config.json", ...machine }));
  expect(await Promise.all(checks.map(({ run }) => run(machine)))).toEqual([
    `@${telegram.bot.username}`,
    { state: "skipped", detail: "only channel-telegram has its secrets" },
    { state: "skipped", detail: "only a worker can read its login" },
  ]);
});
