import { describe } from "vitest";
import { describeButtons } from "./channel-contract/buttons.ts";
import { describeFiles } from "./channel-contract/files.ts";
import { describeReceiving } from "./channel-contract/receiving.ts";
import { describeSending } from "./channel-contract/sending.ts";
import type { Harness } from "./channel-harness.ts";

/** What every channel has to do. */
export function describeChannelContract(name: string, harness: Harness): void {
  describe(`${name} keeps the channel contract`, () => {
    describe("receiving", () => describeReceiving(harness));
    describe("sending", () => describeSending(harness));
    describe("files", () => describeFiles(harness));
    describe("buttons", () => describeButtons(harness));
  });
}
