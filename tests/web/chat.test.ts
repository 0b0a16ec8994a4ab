import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline, Readable } from "node:stream";
import type { FakeAnswer } from "@picofleet/testkit/fake-model";
import type { Page } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { consoleOf } from "../e2e/console-api.ts";
import { startCluster, startEdge } from "../e2e/deployment.ts";
import { checkLooks, openPage } from "./browser.ts";

const ORDERS = "region,may,june\nNorth,48200,55900\nWest,39400,41100\nSouth,31800,26700\n";
const COMMAND = "awk -F, 'NR>1 {print $1, ($3-$2)/$2*100}' inbox/*orders.csv > growth.txt";
const START = "June closed **3.6% above May**. North carried it, while South fell back:\n\n";
const REST = `| Region | May | June | Change |
|---|--:|--:|--:|
| North | 48,200 | 55,900 | +16.0% |
| West | 39,400 | 41,100 | +4.3% |
| South | 31,800 | 26,700 | −16.0% |

The same check for your dashboard:

\`\`\`sql
select region, round(100.0 * (june - may) / may, 1) as change
from orders where june < may * 0.9;  -- down by over 10%
\`\`\``;
const HOSTILE = `<img src=x onerror=alert(1)> ![chart](https://example.com/t.png) [run](javascript:alert(1))\n\n`;

/** An answer that stops halfway until `finish` is called. */
function halting(start: string, rest: string) {
  const { promise, resolve: finish } = Promise.withResolvers<void>();
  async function* pieces() {
    yield start;
    await promise;
    yield rest;
  }
  return { pieces: pieces(), finish };
}

function partsOf(page: Page) {
  const box = page.getByRole("textbox", { name: "Message" });
  return {
    box,
    chat: page.getByRole("region", { name: "Conversation" }),
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    async say(text: string) {
      await box.fill(text);
      await box.press("Enter");
    },
  };
}

it("takes a file, asks before a command, and loses nothing in a reload", async () => {
  const answer = halting(START, REST);
  const answers: FakeAnswer[] = [
    { calls: [{ name: "exec", arguments: { command: COMMAND } }] },
    answer.pieces,
    { calls: [{ name: "todo", arguments: { items: ["[x] Compare the regions", "[>] Write to the South team"] } }] },
    Readable.from([HOSTILE, "A line of a very long answer, with `code` and **stress**.\n\n".repeat(1800)]),
  ];
  const config = { permissions: { rules: [{ tools: ["exec"], action: "ask" }] } };
  const edge = await startEdge(() => answers.shift(), { config });
  mkdirSync(join(edge.home, "workspace/experts"), { recursive: true });
  writeFileSync(join(edge.home, "workspace/experts/analyst.md"), "You analyse figures.");
  const api = consoleOf(edge);
  const alice = await api.join("Alice", "owner");
  const page = await openPage(api.url(), alice);
  const { box, chat, button, say } = partsOf(page);
  await page.getByRole("heading", { name: "Hello, Alice" }).waitFor();
  await box.fill("/");
  await checkLooks(page, "chat-empty");
  await box.pressSequentially("tim");
  await box.press("Enter");
  expect(await box.inputValue()).toBe("/timezone ");

  for (const text of ["new Release notes", "new Offsite"])
    await alice.call("POST /api/chat/commands", { command: "topic", text });
  await button("New topic").click();
  await page.getByRole("textbox", { name: "Name" }).fill("offsite");
  await button("Create").click();
  await page.getByText('There is a topic "Offsite" already').waitFor();
  await page.getByRole("textbox", { name: "Name" }).fill("June sales");
  await button("Create").click();
  await page.getByRole("heading", { name: "June sales" }).waitFor();

  // The Enter that ends a composition sends nothing, and the draft outlasts a reload with its file.
  await box.fill("How did June go, compared with May?");
  await box.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "orders.csv", mimeType: "text/csv", buffer: Buffer.from(ORDERS) });
  await button("Remove orders.csv").waitFor();
  await page.reload();
  await button("Remove orders.csv").waitFor();
  expect(await box.inputValue()).toBe("How did June go, compared with May?");
  await box.press("Enter");

  await button("Approve").waitFor();
  await checkLooks(page, "chat-approval");
  expect(edge.scopeFiles("growth.txt")).toEqual([]);
  await button("Approve").click();
  await chat.getByText("Approved by Alice").waitFor();
  await chat.getByText("North carried it").waitFor();
  expect(edge.scopeFiles("growth.txt")[0]).toContain("North 15.9");

  await page.reload();
  await chat.getByText("North carried it").waitFor();
  await button("Stop").waitFor();
  answer.finish();
  await page.locator("[aria-live]").getByText("North carried it").waitFor();
  await chat.locator("[data-kind=keyword]").first().waitFor();
  expect(await chat.getByText("North carried it").count()).toBe(1);
  await page.getByLabel("Expert").selectOption("analyst");
  await expect.poll(async () => (await alice.call("GET /api/chat")).expert).toBe("analyst");
  await checkLooks(page, "chat");
  await chat.locator("summary", { hasText: "exec" }).click();
  await chat.getByText("Arguments", { exact: true }).waitFor();

  // A file can also be pasted or dropped.
  await page.evaluate(`{
    const holding = (name) => { const data = new DataTransfer(); data.items.add(new File(["x"], name)); return data };
    const box = document.querySelector("textarea");
    box.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, clipboardData: holding("pasted.txt") }));
    box.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer: holding("dropped.txt") }));
  }`);
  for (const name of ["pasted.txt", "dropped.txt"]) await button(`Remove ${name}`).click();

  // An answer of two chunks is shown as one, a part at a time, and nothing in it runs or loads.
  await say("Now at length");
  await page.getByText("To do 1/2").waitFor();
  await edge.settled();
  await chat.getByRole("button", { name: "Show more (28%)" }).waitFor();
  expect(await chat.locator("img").count()).toBe(0);
  expect(await chat.getByRole("link", { name: "chart" }).getAttribute("rel")).toContain("noopener");
  expect(await chat.getByRole("link", { name: "run" }).count()).toBe(0);

  // Of 10,000 messages it shows the end. Earlier ones come on demand, and neither they nor news move the reader.
  edge.sql(`with recursive n (i) as (select 1 union all select i + 1 from n where i < 10000)
    insert into web_messages (session_id, person_id, key, through, content, created_at)
    select '${(await alice.call("GET /api/chat")).topics[0].id}', '${alice.id}', i, 0,
      json_object('from', 'person', 'text', 'Note ' || i, 'steps', json('[]')), 1 from n`);
  await page.getByRole("link", { name: "Main" }).click();
  await chat.getByText("Note 10000").waitFor();
  await button("Show earlier messages").scrollIntoViewIfNeeded();
  await button("Go to the latest message").waitFor();
  const place = async () => Math.round((await chat.getByText("Note 9971").boundingBox()).y);
  const before = await place();
  await button("Show earlier messages").click();
  await chat.getByText("Note 9921").waitFor();
  const topic = page.url().split("/").at(-1);
  await alice.call("POST /api/chat/messages", { id: crypto.randomUUID(), text: "/help", topic });
  await chat.getByText("show the commands").waitFor();
  expect(Math.abs((await place()) - before)).toBeLessThan(2);
  expect(await chat.getByRole("article").count()).toBe(82);

  // A hidden tab gives up its stream, and catches up when it is shown.
  const hide = (hidden: boolean) =>
    page.evaluate(`Object.defineProperty(document, "hidden", { value: ${hidden}, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"))`);
  await Promise.all([page.waitForEvent("requestfailed", (request) => request.url().endsWith("/events")), hide(true)]);
  await alice.call("POST /api/chat/messages", { id: crypto.randomUUID(), text: "/stop", topic });
  await edge.settled();
  await hide(false);
  await chat.getByText("There is nothing to stop").waitFor();
});

it("goes on with an answer on another console when its own dies, and sends what was typed meanwhile", async () => {
  const answer = halting("Before the crash, ", "and after it.");
  const answers: FakeAnswer[] = [answer.pieces, "Got that too."];
  const cluster = await startCluster(() => answers.shift(), {}, ["console", "router", "dispatcher", "worker"]);
  const api = consoleOf(cluster);
  const alice = await api.join("Alice");
  let target = api.url();
  await cluster.start("console");
  const balancer = createServer((socket) => {
    pipeline(socket, connect(Number(new URL(target).port), "127.0.0.1"), socket, () => undefined);
  });
  onTestFinished(() => void balancer.close());
  await once(balancer.listen(0, "127.0.0.1"), "listening");

  const page = await openPage(`http://127.0.0.1:${(balancer.address() as AddressInfo).port}`, alice);
  const { chat, say } = partsOf(page);
  await say("Tell me");
  await chat.getByText("Before the crash,").waitFor();
  await cluster.services.console.end("SIGKILL");
  await page.getByText("Reconnecting").waitFor();
  answer.finish();
  await cluster.settled();
  await say("And this");
  await chat.getByText("And this").waitFor();
  target = api.url();
  await chat.getByText("Got that too.").waitFor();
  await expect
    .poll(() => chat.locator("article p").allTextContents())
    .toEqual(["Tell me", "Before the crash, and after it.", "And this", "Got that too."]);
});
