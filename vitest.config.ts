import { globSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

const files = globSync(["{packages,services}/*/src/**/*.test.ts", "tests/**/*.test.ts"], {
  cwd: import.meta.dirname,
  exclude: ["tests/deploy/**"],
});

/** Mocks, spies, clocks and the environment belong to the process, as do the browser and the Copilot runtime. */
const needsOwnProcess = (file: string): boolean =>
  /^tests\/(web|chaos)\/|\/copilot\//.test(file) ||
  /\bvi\b|process\.env|fakes\/proxy/.test(readFileSync(new URL(file, import.meta.url), "utf8"));

export default defineConfig({
  test: {
    // Tests start real servers, so the limits leave room for a slow, busy machine.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    maxWorkers: 4,
    // Loading the libraries anew costs each file about half a second.
    projects: [
      { extends: true, test: { name: "alone", include: files.filter(needsOwnProcess) } },
      {
        extends: true,
        test: { name: "shared", include: files.filter((file) => !needsOwnProcess(file)), isolate: false },
      },
    ],
  },
});
