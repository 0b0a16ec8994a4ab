import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { consoleOf } from "../e2e/console-api.ts";
import { echo, startEdge } from "../e2e/deployment.ts";
import { checkLooks, openPage } from "./browser.ts";
import { CLIENT, startProvider } from "./oidc-provider.ts";

/** Each loads many pages, which a busy machine makes slow. */
const SLOW = { timeout: 180_000 };

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).last().click();
const whoIs = async (page: Page) => {
  await page.getByRole("link", { name: "Account", exact: true }).waitFor();
  return page.evaluate("fetch('/api/me').then((response) => response.json())");
};

it("is claimed, and then takes a second device, a token and an invitation", SLOW, async () => {
  const edge = await startEdge(echo);
  const api = consoleOf(edge);
  const page = await openPage(`${api.url()}/memory`);
  await page.getByText("has no owner yet").waitFor();
  // As a terminal picks it out of a line of JSON.
  await page.goto(`${/http\S+\/login#\w+/.exec(edge.gateway.output.stderr)[0]}"}`);
  await page.getByLabel("Your name").fill("Ada");
  await checkLooks(page, "login-claim");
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
  const phone = await openPage(link, { locale: "zh-CN" });
  await press(phone, "以 Ada L. 的身份登录");
  await phone.getByRole("link", { name: "账户", exact: true }).waitFor();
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
  await phone.goto(link);
  await phone.getByText("此链接已使用或已过期").waitFor();
  expect(await phone.evaluate("fetch('/api/me').then(({ status }) => status)")).toBe(401);

  await page.getByRole("link", { name: "People" }).click();
  await press(page, "Invite somebody");
  await page.getByRole("dialog").getByLabel("Name").fill("Bea");
  await press(page, "Make the link");
  const invitation = await page.getByRole("dialog").locator("pre").innerText();
  await checkLooks(page, "invitation");
  await page.goto(invitation);
  await page.getByText("This browser is logged in as Ada L.").waitFor();
  await press(page, "Join");
  expect(await whoIs(page)).toMatchObject({ name: "Bea", role: "member" });
});

it("lets in through OIDC only those who are allowed, or who have attached it", SLOW, async () => {
  const accounts = {
    staff: { name: "Sam", email: "Sam@Example.com", email_verified: true },
    unverified: { email: "sam@example.com", email_verified: false },
    outsider: { email: "olga@notexample.com", email_verified: true },
    grouped: { name: "Gil", groups: ["other", "bot-users"] },
  };
  const provider = await startProvider(accounts);
  const allowed = { allow_domains: "@example.com", allow_groups: "bot-users" };
  const oidc = { issuer: provider.issuer, ...CLIENT, label: "Example ID", role: "guest", ...allowed };
  const edge = await startEdge(echo, { config: { console: { port: 0, oidc } } });
  const api = consoleOf(edge);
  provider.register(`${api.url()}/login`);
  const page = await openPage(`${api.url()}/account`);
  const answers: string[] = [];
  page.on("request", (request) => request.url().includes("/login?code=") && answers.push(request.url()));
  async function logInAs(subject: string) {
    await page.context().clearCookies();
    if (!(await page.getByRole("heading", { name: "Log in" }).isVisible())) await page.goto(`${api.url()}/account`);
    await press(page, "Log in with Example ID");
    await page.getByRole("link", { name: subject }).click();
  }
  const refusal = () => page.getByRole("alert").innerText();
  await page.getByRole("button", { name: "Log in with Example ID" }).waitFor();
  await checkLooks(page, "login-oidc");

  for (const [subject, why] of [
    ["Cancel", "did not allow"],
    ["unverified", "no verified email"],
    ["outsider", "no access here."],
  ]) {
    await logInAs(subject);
    expect(await refusal()).toContain(why);
  }
  expect(edge.sql("select * from people")).toEqual([]);

  await logInAs("staff");
  const sam = await whoIs(page);
  expect(sam).toMatchObject({ name: "Sam", role: "guest" });
  await page.getByRole("link", { name: "Account", exact: true }).click();
  await press(page, "Detach");
  await page.getByRole("dialog").getByRole("button", { name: "Detach" }).click();
  expect(await refusal()).toContain("your only access");
  await page.goto(answers.at(-1));
  expect(await refusal()).toContain("began in another browser");

  accounts.staff.email = "renamed@example.com";
  await logInAs("staff");
  expect(await whoIs(page)).toEqual(sam);

  // Leaving the group ends the logins that it gave.
  await logInAs("grouped");
  expect(await whoIs(page)).toMatchObject({ name: "Gil" });
  expect(page.url()).toBe(`${api.url()}/account`);
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
  const earlierLogin = async () => (await fetch(`${api.url()}/api/me`, { headers: { cookie } })).status;
  expect(await earlierLogin()).toBe(200);
  accounts.grouped.groups = ["other"];
  await logInAs("grouped");
  expect(await refusal()).toContain("no access here");
  expect(await earlierLogin()).toBe(401);

  const bea = await api.join("Bea");
  async function attach(subject: string) {
    const [name, value] = bea.cookie.split("=");
    await page.context().clearCookies();
    await page.context().addCookies([{ name, value, url: api.url() }]);
    await page.goto(`${api.url()}/account`);
    await press(page, "Attach Example ID");
    await page.getByRole("link", { name: subject }).click();
  }
  await attach("staff");
  expect(await refusal()).toContain("belongs to another person");
  await attach("outsider");
  await page.getByText("You can log in with Example ID.").waitFor();
  await logInAs("outsider");
  expect(await whoIs(page)).toMatchObject({ id: bea.id, role: "member" });
  const settings = JSON.stringify(await api.operator.call("GET /api/settings"));
  expect(settings).toContain("Example ID");
  expect(settings + edge.gateway.output.stderr).not.toContain(CLIENT.client_secret);
});
