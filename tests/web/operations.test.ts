import { expect, it } from "vitest";
import { ALICE, BOB, STRANGER } from "../e2e/deployment.ts";
import { BLOCKED, startTurns } from "../e2e/turns-rig.ts";
import { checkLooks, openPage } from "./browser.ts";

it("leads from the overview to why a message got no reply, and to sending it again", async () => {
  const { edge, api, say } = await startTurns();
  const owner = await api.join("Olga", "owner");
  const page = await openPage(`${api.url()}/admin/turns`, owner);
  await page.getByText("No turns yet").waitFor();

  await say(STRANGER, "hello", { delivery: "sent" });
  await say(BOB, "flaky", { delivery: "sent" });
  await say(ALICE, "run echo hi", { state: "awaiting-approval" });
  await edge.settled();
  edge.telegram.fail("sendMessage", BLOCKED);
  await say(BOB, "the secret plan", { delivery: "dead" });
  const failed = await say(BOB, "broke", { state: "model", delivery: "sent" });

  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByText("1 stranger is asking to be let in").waitFor();
  await page.getByText("Runs turns").waitFor();
  await checkLooks(page, "overview");
  await page.getByRole("link", { name: /waiting for approval/ }).click();
  await expect
    .poll(() => page.getByRole("row").allInnerTexts())
    .toEqual([expect.anything(), expect.stringContaining("Awaiting approval")]);
  await page.getByLabel("Outcome", { exact: true }).selectOption("All outcomes");
  await expect.poll(() => page.getByRole("row").count()).toBe(6);
  await checkLooks(page, "turns");

  await page
    .getByRole("row", { name: /Dead letter/ })
    .getByRole("link")
    .click();
  await page.getByText("could not be delivered on telegram, and is now a dead letter").waitFor();
  await checkLooks(page, "turn");
  await page.getByRole("link", { name: "Open Dead letters" }).click();
  await page.getByRole("button", { name: "Retry all" }).waitFor();
  await checkLooks(page, "dead-letters");
  expect(await page.content()).not.toContain("secret plan");
  await page.getByRole("button", { name: "Read" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Read" }).click();
  await page.getByText("re: the secret plan").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Retry", exact: true }).click();
  await page.getByText("No dead letters").waitFor();
  await edge.shows(BOB).toContain("re: the secret plan");

  const chinese = await openPage(`${api.url()}/admin/turns/${failed.id}`, { ...owner, locale: "zh-CN" });
  await chinese.getByText("所有模型都失败了，原因是服务商拒绝了 API 密钥").waitFor();
  if (process.env.SCREENSHOTS) await checkLooks(chinese, "turn-chinese");
});
