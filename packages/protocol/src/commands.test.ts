import * as fc from "fast-check";
import { expect, it } from "vitest";
import { parseCommand } from "./commands.ts";

it.each(["/stopwatch", "/new/file.txt", "/constructor", "please /stop", "/", "/etc is full"])(
  "takes %j for an ordinary message",
  (text) => expect(parseCommand(text)).toBeUndefined(),
);

it("reads the code in a link to a Telegram bot, and takes any other start for a call for help", () => {
  expect(parseCommand("/start link_K7M2QX9A")).toEqual({ command: "link", rest: "K7M2QX9A" });
  expect(parseCommand("/start poster")?.command).toBe("help");
});

it("reads a command in any letter case, and keeps what follows it whole", async () => {
  const typed = fc.mixedCase(fc.constantFrom("help", "new", "stop", "status"));
  const property = fc.property(
    typed,
    fc.constantFrom(" ", "\n", " \t"),
    fc.string({ unit: "grapheme" }),
    (word, gap, rest) => {
      expect(parseCommand(` /${word}${gap}${rest}`)).toEqual({ command: word.toLowerCase(), rest: rest.trimStart() });
    },
  );
  await fc.assert(property, { seed: 4 });
});
