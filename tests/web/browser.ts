// Real Chromium on a real gateway. With SCREENSHOTS set to a folder, each page that is checked is also pictured there.
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 800 };
const LOOKS = [
  { size: "desktop", viewport: DESKTOP, colorScheme: "light", isChecked: true },
  { size: "desktop", viewport: DESKTOP, colorScheme: "dark", isChecked: false },
  { size: "phone", viewport: PHONE, colorScheme: "light", isChecked: false },
  { size: "phone", viewport: PHONE, colorScheme: "dark", isChecked: true },
] as const;

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** The test fails if the page throws, breaks its content policy, or asks any other server for anything. */
export async function openPage(url: string, { cookie = "", locale = "en-US" } = {}): Promise<Page> {
  browser ??= chromium.launch({ executablePath: join(import.meta.dirname, "../../.tools/bin/chromium") });
  const context = await (await browser).newContext({
    viewport: DESKTOP,
    locale,
    timezoneId: "UTC",
    reducedMotion: "reduce",
  });
  context.setDefaultTimeout(20_000);
  const faults: string[] = [];
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const [name = "", value = ""] = cookie.split("=");
  if (cookie) await context.addCookies([{ name, value, url: new URL(url).origin }]);
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on(
    "console",
    (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  page.on("request", (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()));
  await page.goto(url);
  return page;
}

/** Holds the page as it stands to axe's rules and to the screen's width, in both themes and at both sizes. */
export async function checkLooks(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  await expect.poll(() => page.locator("[data-loading]").count()).toBe(0);
  for (const { size, viewport, colorScheme, isChecked } of LOOKS) {
    if (!isChecked && !folder) continue;
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    if (folder)
      await page.screenshot({
        path: join(folder, `${name}-${size}-${colorScheme}.png`),
        fullPage: true,
        caret: "initial",
      });
    if (!isChecked) continue;
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ["violations"], preload: false })
      .analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(found, `${name}, ${size}, ${colorScheme}`).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth"), `${name} on a ${size}`).toBeLessThanOrEqual(
      viewport.width,
    );
  }
  await page.setViewportSize(DESKTOP);
  await page.emulateMedia({ colorScheme: "light" });
}
