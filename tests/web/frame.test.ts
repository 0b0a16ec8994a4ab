import { expect, it } from "vitest";
import { consoleOf } from "../e2e/console-api.ts";
import { echo, startEdge } from "../e2e/deployment.ts";
import { checkLooks, openPage } from "./browser.ts";

it("shows each role its own pages, in either language and theme, by keyboard and on a phone", async () => {
  const api = consoleOf(await startEdge(echo));
  const owner = await openPage(`${api.url()}/nowhere`, await api.join("Alice", "owner"));
  await owner.getByRole("heading", { name: "Page not found" }).waitFor();
  await owner.getByRole("link", { name: "Settings" }).waitFor();
  await checkLooks(owner, "not-found");

  await owner.keyboard.press("Tab");
  await owner.keyboard.press("Enter");
  expect(await owner.evaluate("document.activeElement.tagName")).toBe("MAIN");

  const background = () => owner.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await background();
  await owner.getByRole("button", { name: "Theme: as the system" }).click();
  await owner.getByRole("button", { name: "Theme: light" }).click();
  await owner.getByRole("button", { name: "切换到中文" }).click();
  await owner.getByRole("heading", { name: "页面不存在" }).waitFor();
  expect(await background()).not.toBe(light);

  const member = await openPage(`${api.url()}/admin/people`, await api.join("Bob"));
  await member.getByRole("heading", { name: "Page not found" }).waitFor();
  await member.setViewportSize({ width: 390, height: 800 });
  await member.getByRole("button", { name: "Menu" }).click();
  expect(await member.getByRole("link", { name: "People" }).count()).toBe(0);
  await member.getByRole("link", { name: "Memory" }).click();
  await member.getByRole("heading", { name: "Memory", level: 1 }).waitFor();
  await member.getByRole("button", { name: "Menu" }).click();
  await member.getByRole("button", { name: "Log out" }).click();
  await member.getByRole("heading", { name: "Log in", level: 1 }).waitFor();
});
