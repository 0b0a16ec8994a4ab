import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { consoleOf } from "../e2e/console-api.ts";
import { ALICE, BOB, shell, startEdge } from "../e2e/deployment.ts";
import { checkLooks, openPage } from "./browser.ts";

it("shows a person the memory, jobs, files and usage of their chats, and an admin everybody's cost", async () => {
  const budgets = { person: { monthly_usd: 40, daily_tokens: 2_000_000 } };
  const edge = await startEdge(shell, { model: { price: { input: 3, output: 15 } }, config: { budgets } });
  const api = consoleOf(edge);
  await edge.ask(ALICE, "/memory add Prefers tea to coffee");
  await edge.ask(BOB, "/memory add Bob's locker is 42");
  await edge.ask(BOB, "hello");
  const made = "mkdir reports && head -c 900000 /dev/urandom > 'reports/Q1 报告.bin' && echo '<script>' > page.html";
  const sum = await edge.ask(ALICE, `run ${made} && sha256sum reports/*`);
  const alice = await api.follow(/http\S+#\w+/.exec((await edge.ask(ALICE, "/login")) ?? "")?.[0] ?? "");

  const page = await openPage(`${api.url()}/memory`, alice);
  await page.getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Text").fill("Prefers green tea");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("cell", { name: "Prefers green tea" }).waitFor();
  await page.getByRole("button", { name: "Add" }).click();
  await page.getByLabel("Text").fill("- Works from Lisbon on Fridays\r\n- Leads the <b>billing</b> project");
  await page.getByLabel("Kind").selectOption("many");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("cell", { name: "Leads the <b>billing</b> project" }).waitFor();
  await checkLooks(page, "memory");
  await page.getByRole("searchbox").fill("lisbon");
  await expect.poll(() => page.getByRole("button", { name: "Forget" }).count()).toBe(1);
  await page.getByRole("button", { name: "Forget" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Forget" }).click();
  await page.getByText("No memory has those words").waitFor();
  const exported = await (await alice.send("GET /api/memory/export")).text();
  expect(exported).toContain("green tea");
  expect(exported).not.toMatch(/Lisbon|locker/);
  expect(await edge.ask(ALICE, "/memory search tea")).toContain("green tea");
  expect((await alice.send("POST /api/memory", { shelf: "team", text: "Ours" })).status).toBe(403);

  await page.getByRole("link", { name: "Jobs" }).click();
  await page.getByRole("button", { name: "Add" }).click();
  await page.getByLabel("What to say").fill("Stand-up in five minutes");
  await page.getByLabel("When").selectOption("weekdays");
  await page.getByLabel("Time").fill("09:25");
  await checkLooks(page, "job-form");
  await page.getByRole("dialog").getByRole("button", { name: "Add" }).click();
  await page.getByText("At 09:25 AM, Monday through Friday").waitFor();
  await alice.call("POST /api/jobs", {
    chat: (await alice.call("GET /api/jobs")).chats[0]?.id ?? "",
    action: "command",
    text: "df -h",
    at: "400 days",
  });
  await page.getByRole("button", { name: "Runs" }).first().click();
  await page.getByRole("button", { name: "Run it now" }).click();
  await edge.shows(ALICE).toContainEqual(expect.stringContaining("Stand-up in five minutes"));
  await page.getByText("Sent").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Pause" }).first().click();
  await page.getByText("Paused").waitFor();
  await checkLooks(page, "jobs");

  await page.getByRole("link", { name: "Files" }).click();
  await page.getByRole("link", { name: "page.html" }).waitFor();
  await checkLooks(page, "files");
  const { headers } = await alice.send("GET /api/files/content", { path: "page.html" });
  expect(headers.get("content-disposition")).toMatch(/^attachment/);
  expect((await alice.send("GET /api/files/content", { path: "../other" })).status).toBe(400);
  await page.getByRole("link", { name: "reports" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Q1" }).click()]);
  expect(download.suggestedFilename()).toBe("Q1 报告.bin");
  expect(sum).toContain(
    createHash("sha256")
      .update(readFileSync(await download.path()))
      .digest("hex"),
  );
  await page.getByRole("button", { name: "Delete Q1" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await page.getByText("This folder is empty").waitFor();

  await page.getByRole("link", { name: "Usage" }).click();
  await page.getByText("of $40.00").waitFor();
  expect(await page.getByRole("definition").last().textContent()).toBe("2");
  await checkLooks(page, "usage");

  // Last month's calls, which no test can wait for.
  const lastMonth = new Date(new Date().setUTCDate(0)).toISOString().slice(0, 7).replace("-", "");
  edge.sql(`with recursive days (day) as (select 1 union all select day + 1 from days where day < 28)
    insert into usage_calls select day, people.id || model, ${lastMonth}00 + day, people.id, 'main', model,
      weight * 9000 * (1 + day * 5 % 7), 0, 0, 0, weight * 31000 * (1 + day * 5 % 7), 0, 'no'
    from days, people, (select 'large' as model, 5 as weight union select 'small', 2) where role = 'member'`);
  const admin = await openPage(`${api.url()}/admin/usage`, await api.join("Carol", "admin"));
  await admin.getByRole("button", { name: "The month before" }).click();
  await admin.getByRole("definition").getByText("$48.61").waitFor();
  await checkLooks(admin, "spending");
  await admin.getByRole("table", { name: "By person" }).getByRole("link").first().click();
  await admin.getByRole("definition").getByText("$24.30").waitFor();
}, 120_000);
