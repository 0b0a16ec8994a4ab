import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { FakeLine } from "@picofleet/testkit/fake-line";
import { LINE } from "@picofleet/testkit/fake-line/chats";
import { freePorts } from "@picofleet/testkit/ports";
import { afterAll, expect, it } from "vitest";
import { ALICE, echo } from "../e2e/deployment.ts";
import { createCleanUp, createProject } from "./compose-project.ts";
import { exposeToContainers } from "./docker.ts";
import { startOutside } from "./outside.ts";

const { defer, cleanUp } = createCleanUp();
afterAll(cleanUp);

it("runs a second channel by its profile, with its webhook, a reminder and a trigger", async () => {
  const outside = await startOutside(echo, defer);
  const [port] = await freePorts(1);
  const line = await FakeLine.start(`http://127.0.0.1:${port}/webhooks/line`);
  const project = createProject(defer);
  const secrets = { channel_secret: "${LINE_CHANNEL_SECRET}", channel_access_token: "${LINE_CHANNEL_ACCESS_TOKEN}" };
  const config = {
    model_list: [{ model_name: "a", model: "openai/a", api_key: "${OPENAI_API_KEY}", api_base: "${OPENAI_BASE_URL}" }],
    channels: {
      telegram: { token: "${TELEGRAM_TOKEN}", api_root: "${TELEGRAM_API_ROOT}", allow_from: [ALICE] },
      line: { ...secrets, api_root: await exposeToContainers(line.url, defer), allow_from: [LINE.ada] },
    },
    triggers: { ci: { secret: "${CI_SECRET}", prompt: "Report it.", account: "telegram", chat: ALICE } },
  };
  writeFileSync(join(project.folder, "config.json"), JSON.stringify(config));
  const own = { LINE_CHANNEL_SECRET: line.secret, LINE_CHANNEL_ACCESS_TOKEN: line.token, CI_SECRET: "hush-".repeat(8) };
  const settings = { PICOFLEET_CONFIG: "./config.json", COMPOSE_PROFILES: "line,webhooks", WEBHOOKS_PORT: `${port}` };
  project.writeEnv({ ...outside.modelVariables, ...outside.telegramVariables, ...own, ...settings });
  await project.up("--build");

  line.say(LINE.ada, "hello");
  await expect.poll(() => line.chats.sent).toMatchObject([{ text: "re: hello", by: "reply" }]);
  line.say(LINE.ada, "/cron add in 2s say Stretch");
  await expect.poll(() => line.chats.sent.slice(2)).toMatchObject([{ text: "Stretch", by: "push" }]);

  await outside.ask(ALICE, "hello");
  const hook = `${await project.consoleUrl()}/hooks/ci`;
  const headers = { authorization: `Bearer ${own.CI_SECRET}` };
  expect((await fetch(hook, { method: "POST", headers, body: "build 7 failed" })).status).toBe(202);
  await expect.poll(() => outside.telegram.shown(ALICE).at(-1)).toContain("From the trigger ci");
  expect(outside.model.requests.at(-1)?.raw).toContain("build 7 failed");

  expect(await project.exec("channel-line", "picofleet", "doctor")).toMatch(
    /skip +channel telegram +only channel-telegram.*\nok +channel line .*webhooks\/line/,
  );
  const held = await project.exec("channel-telegram", "sh", "-c", "cat /run/secrets/* /etc/picofleet/*");
  for (const secret of Object.values(own)) expect(held).not.toContain(secret);
});
