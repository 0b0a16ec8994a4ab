import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { FakeSlack } from "@picofleet/testkit/fake-slack";
import { SLACK } from "@picofleet/testkit/fake-slack/workspace";
import OpenAI from "openai";
import { afterAll, expect, it } from "vitest";
import { consoleAt } from "../e2e/console-api.ts";
import { lastSaid, noonZone, shell } from "../e2e/deployment.ts";
import { createCleanUp, createProject } from "./compose-project.ts";
import { docker, exposeToContainers } from "./docker.ts";
import { PEOPLE, startOutside } from "./outside.ts";
import { answersTo, askOnWeb, expectPageAndScript, loginLinkIn, sayOnWeb } from "./web-app.ts";

const { defer, cleanUp } = createCleanUp();
afterAll(cleanUp);

it("serves a team of ten on Telegram, Slack and the web, with budgets and a morning digest", async () => {
  const consoleIsDead = Promise.withResolvers<string>();
  const outside = await startOutside((request) => {
    if (request.messages.at(-1)?.text.includes("Write the digest")) return "Good morning.";
    return lastSaid(request) === "take your time" ? consoleIsDead.promise : shell(request);
  }, defer);
  const { telegram } = outside;
  const slack = await FakeSlack.start();
  slack.url = await exposeToContainers(slack.url, defer);
  const team = PEOPLE.slice(0, 10);
  const [thrifty, ...others] = team;
  const [ada] = others;
  const config = {
    model_list: [{ model_name: "a", model: "openai/a", api_key: "${OPENAI_API_KEY}", api_base: "${OPENAI_BASE_URL}" }],
    channels: {
      telegram: { token: "${TELEGRAM_TOKEN}", api_root: "${TELEGRAM_API_ROOT}", allow_from: team },
      slack: { bot_token: "${SLACK_BOT_TOKEN}", app_token: "${SLACK_APP_TOKEN}", api_root: `${slack.url}/api` },
    },
    budgets: { time_zone: noonZone(), people: [{ account: "telegram", id: thrifty, daily_tokens: 1 }] },
  };
  const project = createProject(defer);
  writeFileSync(join(project.folder, "config.json"), JSON.stringify(config));
  project.writeEnv({
    ...{ ...outside.modelVariables, ...outside.telegramVariables },
    ...{ SLACK_BOT_TOKEN: slack.botToken, SLACK_APP_TOKEN: slack.appToken },
    ...{ PICOFLEET_CONFIG: "./config.json", COMPOSE_PROFILES: "slack" },
  });
  await project.up("--build");

  let url = await project.consoleUrl();
  const api = consoleAt(() => ({ url }));
  await expectPageAndScript(url);
  const owner = await api.follow(loginLinkIn(await project.compose("logs", "console")));
  expect(await askOnWeb(owner, "run echo on the web")).toBe("output: on the web");

  const notes = await Promise.all(others.map((person) => outside.ask(person, `run echo ${person} | tee note`)));
  expect(notes).toEqual(others.map((person) => `output: ${person}`));
  expect(await outside.ask(thrifty, "hello")).toBe("re: hello");
  telegram.userSays(thrifty, "more");
  await expect.poll(() => telegram.shown(thrifty).at(-1)).toContain("used up");

  telegram.userSays(ada, "/login");
  await expect.poll(() => telegram.shown(ada).at(-1)).toContain("/login#");
  const adaOnWeb = await api.follow(loginLinkIn(telegram.shown(ada).at(-1)));
  const direct = { kind: "direct" as const, id: SLACK.direct };
  const lastOnSlack = () => slack.shown(direct).at(-1);
  slack.say(direct, `!link ${(await adaOnWeb.call("POST /api/me/link-request")).code}`);
  await expect.poll(lastOnSlack).toContain("/link yes");
  slack.say(direct, `!${/link yes \w+/.exec(lastOnSlack())[0]}`);
  await expect.poll(() => slack.shown(direct)).toHaveLength(2);
  await adaOnWeb.call("POST /api/me/link-request/confirm", (await adaOnWeb.call("GET /api/me/links")).request);
  await expect.poll(lastOnSlack).toContain("Linked.");
  slack.say(direct, "run cat note");
  await expect.poll(lastOnSlack).toBe(`output: ${ada}`);

  slack.say(direct, "!cron add 30 8 * * 1-5 ask Write the digest");
  await expect.poll(lastOnSlack).toContain("8:30");
  const [digest] = (await adaOnWeb.call("GET /api/jobs")).jobs;
  await adaOnWeb.call("POST /api/jobs/:id/:change", { id: digest.id, change: "run" });
  await expect.poll(lastOnSlack).toContain("Good morning.");

  const { token: apiKey } = await adaOnWeb.call("POST /api/tokens", { name: "script" });
  const { completions } = new OpenAI({ baseURL: `${url}/v1`, apiKey, maxRetries: 0 }).chat;
  const { choices } = await completions.create({
    model: "main",
    messages: [{ role: "user", content: "run cat note" }],
  });
  expect(choices[0].message.content).toBe(`output: ${ada}`);

  await sayOnWeb(adaOnWeb, "take your time");
  await expect.poll(() => outside.model.requests.map(lastSaid)).toContain("take your time");
  await docker("kill", (await project.inspect("console"))[0].Id);
  consoleIsDead.resolve("worth the wait");
  await project.compose("up", "--detach", "--wait", "console");
  url = await project.consoleUrl();
  await expect.poll(() => answersTo(adaOnWeb)).toEqual(["worth the wait"]);

  const channels = async () => (await owner.call("GET /api/overview/services")).roll?.channels.map(({ type }) => type);
  await expect.poll(channels).toEqual(expect.arrayContaining(["slack", "telegram"]));
  const { today, attention } = await owner.call("GET /api/overview");
  expect([today.people, attention.deadLetters]).toEqual([team.length + 1, 0]);
});
