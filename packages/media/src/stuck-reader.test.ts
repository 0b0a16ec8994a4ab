import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, vi } from "vitest";
import { examine } from "./examine.ts";

const reader = vi.hoisted(() => ({ program: "" }));
vi.mock("./reader/main.ts", () => reader);

const finding = { type: "archive", what: "a TAR archive", listing: "one\ntwo" };

function examineWith(script: string, seconds: number) {
  reader.program = join(tempFolder(), "reader.js");
  writeFileSync(reader.program, script);
  return examine(Buffer.from("content"), { seconds, memoryMib: 4096, signal: new AbortController().signal });
}

const printing = (text: string) => `process.stdout.write(${JSON.stringify(text)});`;
const NEVER_ENDING = "setInterval(() => {}, 1000);";

it("takes the finding of a reader that never ends, without waiting for the deadline", async () => {
  expect(await examineWith(printing(`${JSON.stringify(finding)}\n`) + NEVER_ENDING, 600)).toEqual(finding);
});

it("takes nothing from a reader that stalls before the end of its line", async () => {
  expect(await examineWith(printing(JSON.stringify(finding)) + NEVER_ENDING, 1)).toMatchObject({ type: "unreadable" });
});
