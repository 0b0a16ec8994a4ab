import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { consoleOf } from "../e2e/console-api.ts";
import { echo, startEdge } from "../e2e/deployment.ts";
import { CLIENT, startProvider } from "../e2e/oidc-provider.ts";
import { checkLooks, openPage } from "./browser.ts";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).last().click();
const whoIs = async (page: Page) => {
  await page.getByRole("link", { name: "Account", exact: true }).waitFor();
  return page.evaluate("fetch('/api/me').then((response) => response.json())");
};

it("is claimed, and then takes a second device, a token, an invitation and single sign-on", async () => {
  const provider = await startProvider({ bea: {} });
  const oidc = { issuer: provider.issuer, ...CLIENT, label: "Example ID", allow_domains: "example.com" };
  const edge = await startEdge(echo, { config: { console: { port: 0, oidc } } });
  const api = consoleOf(edge);
  provider.register(`${api.url()}/login`);
  const page = await openPage(`${api.url()}/memory`);
  await page.getByText("has no owner yet").waitFor();
  await checkLooks(page, "login");
  // As a terminal picks it out of a line of JSON.
  await page.goto(`${/http\S+\/login#\w+/.exec(edge.gateway.output.stderr)[0]}"}`);
  await page.getByLabel("Your name").fill("Ada");
  await page.getByLabel("Your name").press("Enter");
  expect(await whoIs(page)).toEqual(await api.operator.call("GET /api/me"));

  await page.getByRole("link", { name: "Account", exact: true }).click();
  await page.getByLabel("Your name").fill("Ada L.");
  await page.getByLabel("Time zone").selectOption("Asia/Shanghai");
  await press(page, "Save");
  await page.getByText("Saved").waitFor();
  expect(edge.sql("select name, zone from people")).toEqual([{ name: "Ada L.", zone: "Asia/Shanghai" }]);

  await press(page, "Add a device");
  const link = await page.getByRole("dialog").locator("pre").innerText();
  const phone = await api.follow(link);
  await page.keyboard.press("Escape");

  await press(page, "New token");
  await page.getByLabel("Name", { exact: true }).fill("Laptop");
  await press(page, "Create");
  const script = api.withToken(await page.getByRole("dialog").locator("pre").first().innerText());
  expect(await script.call("GET /api/me")).toMatchObject({ name: "Ada L." });
  await page.keyboard.press("Escape");
  await checkLooks(page, "account");
  await press(page, "Revoke");
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await page.getByText("No tokens").waitFor();
  await expect(script.call("GET /api/me")).rejects.toThrow("Log in");

  const logOut = page.getByRole("table", { name: "Browsers" }).getByRole("button", { name: "Log out" });
  await logOut.click();
  await logOut.waitFor({ state: "detached" });
  expect((await phone.send("GET /api/me")).status).toBe(401);

  await page.getByRole("link", { name: "People" }).click();
  await press(page, "Invite somebody");
  await page.getByRole("dialog").getByLabel("Name").fill("Bea");
  await press(page, "Make the link");
  const invitation = await page.getByRole("dialog").locator("pre").innerText();
  await page.goto(link);
  await page.getByText("This link is used or has expired").waitFor();
  await page.goto(invitation);
  await page.getByText("This browser is logged in as Ada L.").waitFor();
  await press(page, "Join");
  const bea = await whoIs(page);
  expect(bea).toMatchObject({ name: "Bea", role: "member" });

  await page.getByRole("link", { name: "Account", exact: true }).click();
  await press(page, "Attach Example ID");
  await page.getByRole("link", { name: "bea" }).click();
  await page.getByText("You can log in with Example ID.").waitFor();
  await page.context().clearCookies();
  await page.reload();
  await press(page, "Log in with Example ID");
  await page.getByRole("link", { name: "bea" }).click();
  expect(await whoIs(page)).toEqual(bea);
  await press(page, "Detach");
  await page.getByRole("dialog").getByRole("button", { name: "Detach" }).click();
  await page.getByRole("button", { name: "Attach Example ID" }).waitFor();
}, 120_000);
