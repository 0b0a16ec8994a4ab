import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { accepted } from "@picofleet/api/calls";
import { chromium } from "playwright-core";
import { consoleOf } from "../../e2e/console-api.ts";
import { defer } from "../cleanup.ts";
import { openDatabase } from "../database.ts";
import { type Deployment, deploy } from "../deployment.ts";
import { rareWord, usualAndTenfold } from "../inputs.ts";
import type { Profile, Report, Table } from "../report.ts";
import { newTeam, type Team } from "../seed.ts";
import { calling, END, turn } from "../turn.ts";

/** Gives the owner a file and a job, each with that word. */
export async function furnish({ askAsOwner }: Team): Promise<string> {
  const word = rareWord();
  await turn(askAsOwner, calling("write_file", { path: word, content: word }, word))();
  await turn(askAsOwner, calling("cron", { action: "add", at: "in 20h", message: word }, ""))();
  return word;
}

/** Each with what its response has to hold. */
export async function timeRequests(table: Table, team: Team, word: string) {
  const { owner, own, history, memories } = team;
  const { id } = own;
  const last = team.sessions - 1;
  const requests: [route: string, input: object, holds: string, variant?: string][] = [
    ["/api/me", {}, own.personId],
    ["/api/chat", {}, END],
    ["/api/memory", {}, memories.at(-1)],
    ["/api/memory/export", {}, memories[0]],
    ["/api/jobs", {}, word],
    ["/api/files", {}, word],
    ["/api/sessions", {}, id],
    ["/api/sessions", { of: "everybody" }, '"seeded', "everybody's"],
    ["/api/sessions", { of: "everybody", person: `person${last}` }, `"seeded${last}"`, "one person's"],
    ["/api/sessions/:id/entries", { id, order: "newest" }, history.at(-1)],
    ["/api/sessions/:id/export", { id }, history.at(-1)],
    ["/api/usage", {}, '"calls"'],
    ["/api/spending", {}, '"Person '],
    ["/api/overview", {}, '"tokens"'],
    ["/api/turns", {}, '"answered"'],
    ["/api/people", {}, '"Person '],
    ["/api/people", { search: `Person ${last}` }, `"person${last}"`, "a search"],
    ["/api/people/:id", { id: `person${last}` }, `Person ${last}`],
    ["/api/agents", {}, '"main"'],
    ["/api/outbox", {}, '"items":[]'],
    ["/api/audit", {}, "invit"],
    ["/api/settings", {}, "model_list"],
  ];
  for (const [route, input, holds, variant] of requests) {
    await table.time([`\`${route}\`${variant ? `, ${variant}` : ""}`, team.size], 5, () => async () => {
      const text = await (await accepted(await owner.send(`GET ${route}`, input))).text();
      assert(text.includes(holds), `It lacks ${holds}: ${text.slice(0, 300)}`);
    });
  }
}

export async function openBrowser(deployment: Deployment, { owner }: Team) {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, handleSIGINT: false, handleSIGTERM: false });
  defer(() => browser.close());
  const baseURL = consoleOf(deployment).url();
  const context = await browser.newContext({ baseURL, locale: "en-US" });
  const [name, value] = owner.cookie.split("=");
  await context.addCookies([{ name, value, url: baseURL }]);
  return context.newPage();
}

export async function timePages(table: Table, page, team: Team, word: string) {
  table.note("From navigation until the page shows its data, with the app's files cached.");
  const shows = {
    "/chat": END,
    "/memory": team.memories.at(-1),
    "/jobs": word,
    "/files": word,
    "/conversations": "Web chat",
    "/usage": "yardstick",
    "/account": "Time zone",
    "/admin/overview": "telegram",
    "/admin/turns": "web · direct",
    "/admin/usage": "Person ",
    "/admin/people": "Person ",
    "/admin/agents": "AGENTS.md",
    "/admin/skills": "weather",
    "/admin/mcp": "MCP",
    "/admin/dead-letters": "Dead letters",
    "/admin/audit": "nvit",
    "/admin/settings": "main",
  };
  for (const [path, text] of Object.entries(shows)) {
    await table.time([`\`${path}\``, team.size], 1, () => async () => {
      await page.goto(path, { waitUntil: "commit" });
      const isShown = (wanted: string) =>
        document.querySelector("main")?.textContent.includes(wanted) && !document.querySelector("[data-loading]");
      await page.waitForFunction(isShown, text, { timeout: 10_000 }).catch(async () => {
        throw new Error(`It lacks "${text}": ${await page.locator("main").innerText()}`);
      });
      return async () =>
        assert.deepEqual((await page.locator("main [role=alert]").allInnerTexts()).filter(Boolean), []);
    });
  }
}

export async function measure(profile: Profile, report: Report) {
  const deployment = await deploy(profile);
  const team = await newTeam(deployment, await openDatabase(deployment));
  const word = await furnish(team);
  const page = await openBrowser(deployment, team);
  for (const sessions of usualAndTenfold(1000)) {
    await team.growTo(sessions);
    await page.goto("about:blank");
    await timeRequests(report.table("The console's requests", profile), team, word);
    await timePages(report.table("The console's pages, in Chromium", profile), page, team, word);
  }
}
