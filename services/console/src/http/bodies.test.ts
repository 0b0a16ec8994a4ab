import { EventEmitter } from "node:events";
import { setImmediate as settled } from "node:timers/promises";
import { expect, it } from "vitest";
import { UploadLine } from "./bodies.ts";

it("reads one large upload of a person's at a time, and holds up nothing else", async () => {
  const line = new UploadLine();
  function upload(person, megabytes) {
    const raw = new EventEmitter();
    const headers = megabytes ? { "content-length": String(megabytes * 2 ** 20) } : {};
    const made = { state: "waiting", close: () => raw.emit("close") };
    line.enter(person, { request: { headers }, raw }, { media: { max_mb: 20 } }).then(
      () => Object.assign(made, { state: "reading" }),
      ({ status }) => Object.assign(made, { state: status }),
    );
    return made;
  }
  const all = [upload("a", 20), upload("a", 20), upload("a"), upload("a", 1), upload("b", 20), upload("a", 21)];
  const states = () => settled().then(() => all.map(({ state }) => state));
  expect(await states()).toEqual(["reading", "waiting", "waiting", "reading", "reading", 413]);
  all[1].close();
  all[0].close();
  expect((await states()).slice(1, 3)).toEqual([400, "reading"]);
});
