import { FakeSlack } from "@picofleet/testkit/fake-slack";
import { SLACK } from "@picofleet/testkit/fake-slack/workspace";
import { expect, it } from "vitest";
import { lastSaid, startEdge } from "./deployment.ts";

it("answers a Slack mention once, in a stream in its thread, and goes on there", async () => {
  const slack = await FakeSlack.start();
  const tokens = { bot_token: "${SLACK_BOT_TOKEN}", app_token: "${SLACK_APP_TOKEN}" };
  const seen = Promise.withResolvers<void>();
  async function* slowly() {
    yield "Good morning, ";
    await seen.promise;
    yield "**Ada**.";
  }
  await startEdge((request) => (lastSaid(request) === "hello" ? slowly() : `re: ${lastSaid(request)}`), {
    config: { channels: { slack: { ...tokens, api_root: `${slack.url}/api`, allow_from: [SLACK.ada.toLowerCase()] } } },
    env: { SLACK_BOT_TOKEN: slack.botToken, SLACK_APP_TOKEN: slack.appToken },
  });
  const channel = { kind: "group" as const, id: SLACK.channel };
  const thread = { ...channel, thread: slack.say(channel, `<@${SLACK.bot}> hello`) };
  await expect.poll(() => slack.botMessages(thread)).toMatchObject([{ text: "Good", stream: "open" }]);
  seen.resolve();
  await expect.poll(() => slack.botMessages(thread)).toMatchObject([{ stream: "stopped" }]);
  slack.say(thread, "again");
  await expect.poll(() => slack.shown(thread)).toEqual(["Good morning, **Ada**.", "re: again"]);

  slack.say(thread, "!help");
  await expect.poll(() => slack.shown(thread)[2]).toContain("\n!new: ");
  expect(slack.shown(thread)[2]).not.toContain("/");
});
