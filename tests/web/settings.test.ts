import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type FakeScript, startFakeModel } from "@picofleet/testkit/fake-model";
import { startFakeTelegram } from "@picofleet/testkit/fake-telegram";
import { tempFolder } from "@picofleet/testkit/temp";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { consoleOf } from "../e2e/console-api.ts";
import { ALICE, echo, launch, MODEL_KEY, prepare, running, startCluster } from "../e2e/deployment.ts";
import { checkLooks, openPage } from "./browser.ts";

/** It passes the test of a model, which asks for a call of `ping`. */
const able: FakeScript = (request) =>
  request.tools.includes("ping") && request.messages.length === 1
    ? { calls: [{ name: "ping", arguments: { word: "hello" } }] }
    : echo(request);

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const fill = (page: Page, label: string, text: string) => page.getByLabel(label, { exact: true }).fill(text);
const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

async function chooseModel(page: Page, url: string) {
  await page.getByLabel("Provider").selectOption("other");
  await fill(page, "Server address", url);
  await fill(page, "Model", "test");
  await fill(page, "API key", MODEL_KEY);
}

it("goes from an empty home through the claim, a model and Telegram to one owner with one memory", async () => {
  const model = await startFakeModel((request) =>
    model.requests.length === 1 ? { status: 401, message: `Wrong key ${MODEL_KEY}` } : able(request),
  );
  const [telegram, notOllama] = [await startFakeTelegram(), await startFakeModel(echo)];
  const env = { PICOFLEET_HOME: tempFolder(), PICOFLEET_CONSOLE_PORT: "0", OLLAMA_HOST: new URL(notOllama.url).host };
  const gateway = await running(launch(["gateway"], env));
  const page = await openPage(/http\S+\/login#\w+/.exec(gateway.output.stderr)?.[0] ?? "", {
    timezoneId: "Europe/Lisbon",
  });
  await fill(page, "Your name", "Alice");
  await press(page, "Become the owner");

  await chooseModel(page, model.url);
  await press(page, "Test and save");
  await sees(page, "The test failed");
  expect(await page.getByRole("alert").innerText()).not.toContain(MODEL_KEY);
  await checkLooks(page, "setup-model");
  await press(page, "Test and save");

  await page.getByRole("button", { name: "Telegram" }).waitFor();
  await page.getByRole("link", { name: "Chat", exact: true }).click();
  await page.getByRole("link", { name: "Finish the set-up" }).click();
  await press(page, "Telegram");
  await fill(page, "Token", telegram.token);
  await page.getByText("More settings").click();
  await fill(page, "API address", "not an address");
  await press(page, "Test and save");
  await sees(page, "API address must be a URL");
  await checkLooks(page, "setup-channel");
  await fill(page, "API address", telegram.url);
  await press(page, "Test and save");

  await page.getByRole("img", { name: "QR code that opens the bot" }).waitFor();
  await checkLooks(page, "setup-hello");
  const link = new URL(await page.getByRole("link", { name: /^t\.me/ }).getAttribute("href"));
  const lastShown = () => expect.poll(() => telegram.shown(ALICE).at(-1));
  telegram.userSays(ALICE, `/start ${link.searchParams.get("start")}`);
  await lastShown().toContain("one person with Alice");
  telegram.userPresses(ALICE, ALICE, "That is me: link them");
  await press(page, "That is me: link it");
  await sees(page, "The assistant knows you in Telegram");
  await lastShown().toContain("Linked.");
  telegram.userSays(ALICE, "/timezone");
  await lastShown().toContain("Europe/Lisbon");
  telegram.userSays(ALICE, "/memory add Drinks green tea");
  telegram.userSays(ALICE, "hello");
  await lastShown().toBe("re: hello");

  await page.getByRole("link", { name: "Chat in the browser" }).click();
  await fill(page, "Message", "Which tea?");
  await page.keyboard.press("Enter");
  await sees(page, "re: Which tea?");
  expect(JSON.stringify(model.requests.at(-1).messages)).toContain("Drinks green tea");
  const { items } = await consoleOf({ home: env.PICOFLEET_HOME }).operator.call("GET /api/people", {
    search: `:${ALICE}`,
  });
  expect(items).toMatchObject([{ name: "Alice", role: "owner" }]);
});

it("marks a bad value, rides through a rollback and a restart, and notices another's edit", async () => {
  const edge = await prepare(able, { model: { api_key: MODEL_KEY } });
  const file = join(edge.home, "config.json");
  writeFileSync(file, `// Ours\n${JSON.stringify(JSON.parse(readFileSync(file, "utf8")), null, 2)}\n`);
  await running(launch(["gateway"], edge.env));
  const api = consoleOf(edge);
  const page = await openPage(`${api.url()}/admin/settings`, await api.join("Alice", "owner"));
  await sees(page, "openai/test");
  await checkLooks(page, "settings");

  await page.getByRole("radio", { name: "General" }).check();
  await fill(page, "Time zone", "Mars/Olympus");
  await press(page, "Save");
  await sees(page, "Time zone must be the IANA name");
  await fill(page, "Time zone", "Europe/Berlin");
  await fill(page, "Port", new URL(edge.model.url).port);
  await press(page, "Save");
  await press(page, "Restart now");
  await sees(page, /Cannot listen on 127\.0\.0\.1/);
  await checkLooks(page, "settings-rollback");

  await page.getByRole("radio", { name: "Config file" }).check();
  const editor = page.getByRole("textbox", { name: "Config file" });
  await expect.poll(() => editor.inputValue()).not.toContain("Berlin");
  const text = await editor.inputValue();
  expect(text).not.toContain(MODEL_KEY);
  await editor.fill(text.replace("allow_from", "alow_from"));
  await press(page, "Save");
  await sees(page, /Line \d+ channels.telegram.alow_from/);
  await checkLooks(page, "settings-file");
  await editor.fill(`// New\n${text.replace("openai/test", "openai/next")}`);
  await press(page, "Save");
  await press(page, "Restart now");
  await sees(page, "The settings are in effect");
  expect(await edge.ask(ALICE, "hi")).toBe("re: hi");
  expect(edge.model.requests.at(-1)?.model).toBe("next");

  await editor.fill(`${await editor.inputValue()}// Mine`);
  writeFileSync(file, "// Theirs\n", { flag: "a" });
  await press(page, "Save");
  await sees(page, "The config was changed elsewhere");

  chmodSync(file, 0o400);
  const before = readFileSync(file, "utf8");
  expect(before).toContain(MODEL_KEY);
  await press(page, "Reload");
  await sees(page, "The config is read-only here");
  await press(page, "Edit telegram");
  await fill(page, "People who need no approval", "101, @carol");
  await press(page, "Test and show what to paste");
  await sees(page, `In ${file}, set channels.telegram.allow_from to:`);
  expect(readFileSync(file, "utf8")).toBe(before);
});

it("starts Compose's services with no key, and shows lines for .env that init takes", async () => {
  const [volumes, notOllama] = [tempFolder(), await startFakeModel(echo)];
  const init = (env: object) => launch(["deploy", "init", volumes], { PICOFLEET_HOME: tempFolder(), ...env }).ended;
  const OLLAMA_HOST = new URL(notOllama.url).host;
  expect(await init({ OLLAMA_HOST })).toMatchObject({ code: 0, stderr: expect.stringContaining("no model yet") });
  // A container has the port to itself.
  const generated = JSON.parse(readFileSync(join(volumes, "config/config.json"), "utf8"));
  const cluster = await startCluster(able, { config: { ...generated, agents: {}, console: { port: 0 } } }, ["worker"]);
  const forConsole = ["PICOFLEET_COMPOSE", "PICOFLEET_COMPOSE_CONFIG"].map((name) => [
    name,
    readFileSync(join(volumes, "console", name), "utf8"),
  ]);
  await cluster.start("console", { ...Object.fromEntries(forConsole), OLLAMA_HOST });
  const api = consoleOf(cluster);
  await expect(api.operator.call("POST /api/restart")).rejects.toMatchObject({ status: 409 });

  const page = await openPage(api.url(), await api.join("Alice", "owner"));
  await chooseModel(page, cluster.model.url);
  await press(page, "Test and show what to paste");
  await sees(page, "docker compose up -d");
  await checkLooks(page, "setup-paste");
  const lines = (await page.locator("pre").first().innerText()).replace("127.0.0.1", "host.docker.internal");
  const pasted = Object.fromEntries(lines.split("\n").map((line) => line.split("=")));
  expect(await init(pasted)).toMatchObject({ code: 0, stderr: "Models: openai/test\n" });
  expect(readFileSync(join(volumes, "worker/OPENAI_API_KEY"), "utf8")).toBe(MODEL_KEY);
});
