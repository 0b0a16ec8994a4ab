// Real Chromium on a real gateway. With SCREENSHOTS set to a folder, each page that is checked is also pictured there.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { AxeResults } from "axe-core";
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
/** Each context would load the address bar's pop-ups as pages. The flag replaces Playwright's, whence the second row. */
const UNWANTED_FEATURES = [
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI"],
  ...[
    "AimEnabled",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
  ],
];
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** The test fails if the page throws, breaks its content policy, or asks any other server for anything. */
export async function openPage(url: string, { cookie = "", locale = "en-US", timezoneId = "UTC" } = {}): Promise<Page> {
  browser ??= chromium.launch({
    executablePath: join(import.meta.dirname, "../../.tools/bin/chromium"),
    args: [`--disable-features=${UNWANTED_FEATURES}`],
  });
  const context = await (await browser).newContext({
    viewport: DESKTOP,
    locale,
    timezoneId,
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
  // Loading axe costs more than running it, so a document gets it once.
  if (!(await page.evaluate(`"axe" in window`))) await page.evaluate(AXE);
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
    const violations = await page.evaluate<AxeResults["violations"]>(
      `axe.run({ resultTypes: ["violations"], preload: false }).then((results) => results.violations)`,
    );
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
