import { expect, it } from "vitest";
import { runCron } from "./run-cron.ts";

it("passes over unknown fields that hold only filler, and names one that is meant, however it is padded", async () => {
  const args = { action: "add", every_seconds: " 0 ", channel: "N/A", timezone: `${" ".repeat(500_000)}UTC` };
  await expect(runCron({}, args)).rejects.toThrow('cron has no field "timezone"');
});
