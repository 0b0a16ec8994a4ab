import { expect, it } from "vitest";
import { consoleOf } from "../e2e/console-api.ts";
import { ALICE, BOB, echo, STRANGER, startEdge } from "../e2e/deployment.ts";
import { checkLooks, openPage } from "./browser.ts";

it("links a chat account, manages people and shows that in the audit log", async () => {
  const edge = await startEdge(echo, { config: { budgets: { roles: { member: { monthly_tokens: 2_000_000 } } } } });
  const api = consoleOf(edge);
  await edge.ask(ALICE, "/memory add Drinks tea");
  await edge.ask(BOB, "hello");
  await edge.ask(STRANGER, "hello");
  const owner = await api.join("Alice", "owner");
  const page = await openPage(`${api.url()}/account`, owner);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).last().click();

  await press("Link an account");
  const question = await edge.ask(ALICE, await page.getByText(/^\/link \w{8}$/).innerText());
  expect(question).toContain("Alice");
  await edge.ask(ALICE, /\/link yes \w+/.exec(question)[0]);
  await page.getByText(/^Is .*telegram 101.* you\?$/).waitFor();
  await checkLooks(page, "account-linking");
  await press("That is me: link it");
  await page.getByRole("table", { name: "Chat accounts" }).getByText(`telegram ${ALICE}`).waitFor();
  expect(JSON.stringify(await owner.call("GET /api/memory", {}))).toContain("Drinks tea");

  await page.getByRole("link", { name: "People" }).click();
  await page.getByRole("button", { name: "Decline" }).waitFor();
  await checkLooks(page, "people");
  await press("Let in");
  await page.getByRole("dialog").getByLabel("Role").selectOption("guest");
  await press("Let in");
  await edge.shows(STRANGER).toContain("You are in. What can I do for you?");
  await page.getByText("What roles may do").click();
  await page.getByText("Tokens a month").waitFor();
  await checkLooks(page, "people-roles");

  await page.getByText("Everybody").click();
  await page.getByRole("searchbox").fill(`:${BOB}`);
  const found = page.getByRole("table", { name: "People" }).getByRole("link");
  await expect.poll(() => found.count()).toBe(1);
  await found.click();
  await press("Set a budget");
  await page.getByRole("textbox", { name: "Tokens a day" }).fill("1,5");
  await press("Save");
  await page.getByText(/must be a whole number/).waitFor();
  await page.getByRole("textbox", { name: "Tokens a day" }).fill("5,000");
  await press("Save");
  await page.getByRole("cell", { name: "5,000 Own" }).waitFor();
  await press("Remove access");
  await press("Remove access");
  await page.getByRole("button", { name: "Restore" }).waitFor();
  await checkLooks(page, "person");

  await page.getByRole("main").getByRole("link", { name: "Audit log" }).click();
  await page.getByText(/^Removed the access of/).waitFor();
  expect(await page.getByRole("row").count()).toBe(3);
  await page.getByRole("button", { name: /^Only / }).click();
  await page.getByText("Linked an account on telegram").waitFor();
  await checkLooks(page, "audit");
  await press("切换到中文");
  await page.getByText(/角色为访客/).waitFor();
  if (process.env.SCREENSHOTS) await checkLooks(page, "audit-chinese");
});
