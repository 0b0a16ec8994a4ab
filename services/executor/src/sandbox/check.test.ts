import { existsSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished, vi } from "vitest";
import { EXEC } from "../executor.test-support.ts";
import { checkSandbox } from "./check.ts";

const check = (env = {}, folder = join(tempFolder(), "doctor")) =>
  checkSandbox({ folder, exec: EXEC, hidden: [], env });

it("finds a working sandbox, and leaves nothing behind", async () => {
  const folder = join(tempFolder(), "doctor");
  expect(await check({}, folder)).toEqual({ state: "ok" });
  expect(existsSync(folder)).toBe(false);
});

it.each([
  [{}, /apt install bubblewrap/],
  [{ PICOFLEET_SANDBOX: " Container" }, /must start as user 0|Add these capabilities|util-linux 2\.41/],
  [{ PICOFLEET_SANDBOX: "none" }, /PICOFLEET_SANDBOX is "none"/],
])("gives the cause and the cure on a machine without the programs, with %j", async (env, detail) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("PATH", tempFolder());
  expect(await check(env)).toEqual({ state: "degraded", detail: expect.stringMatching(detail) });
});
