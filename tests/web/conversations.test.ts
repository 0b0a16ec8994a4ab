import { readFileSync } from "node:fs";
import type { FakeScript } from "@picofleet/testkit/fake-model";
import { expect, it } from "vitest";
import { consoleOf } from "../e2e/console-api.ts";
import { ALICE, BOB, lastSaid, startEdge } from "../e2e/deployment.ts";
import { checkLooks, openPage } from "./browser.ts";

const script: FakeScript = (request) => {
  if (request.messages.at(-1).role === "tool")
    return "The folder is **empty**. Send me:\n\n- the invoices\n- last year's `budget.csv`";
  return lastSaid(request).includes("folder") ? { calls: [{ name: "list_dir", arguments: { path: "." } }] } : "Noted.";
};

it("finds and exports one's own words, and opens another's only for an owner with a reason", async () => {
  const edge = await startEdge(script);
  const api = consoleOf(edge);
  for (const text of ["The offsite is in Lisbon, on the 14th of May.", "/new", "What is in my folder?"])
    await edge.ask(ALICE, text);
  await edge.ask(BOB, "My locker code is 4711.");
  const alice = await api.follow(/http\S+#\w+/.exec(await edge.ask(ALICE, "/login"))[0]);

  const page = await openPage(`${api.url()}/conversations`, alice);
  await page.getByText("What is in my folder?").waitFor();
  await checkLooks(page, "conversations");
  await page.getByRole("searchbox").fill("lisbon");
  await page.locator("mark").waitFor();
  await checkLooks(page, "conversations-search");
  await page.getByRole("link", { name: /The offsite/ }).click();
  await page.getByText("Called list_dir").click();
  await checkLooks(page, "conversation");
  async function saved(from: typeof page, role: "link" | "button") {
    const [download] = await Promise.all([
      from.waitForEvent("download"),
      from.getByRole(role, { name: "Markdown" }).click(),
    ]);
    return readFileSync(await download.path(), "utf8");
  }
  expect(await saved(page, "link")).toContain("Lisbon");

  const owner = await openPage(`${api.url()}/conversations`, { ...(await api.join("Olga", "owner")), locale: "zh-CN" });
  await owner.getByText("还没有对话").waitFor();
  await owner.getByText("所有人的").click();
  await owner.getByRole("table").waitFor();
  await checkLooks(owner, "conversations-everybody");
  await owner.getByRole("table").getByRole("link").first().click();
  await owner.getByRole("button", { name: "查看…" }).click();
  await owner.getByLabel("原因").fill("工单 12");
  await checkLooks(owner, "conversation-reason");
  const audited = () =>
    edge.sql("select action from audit where action like 'conversation.%' order by id").map(({ action }) => action);
  expect(audited()).toEqual([]);
  await owner.keyboard.press("Enter");
  await owner.getByText("4711").waitFor();
  expect(await saved(owner, "button")).toContain("4711");
  expect(audited()).toEqual(["conversation.read", "conversation.export"]);
});
