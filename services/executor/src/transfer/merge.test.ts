import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it } from "vitest";
import { mergeFolders } from "./merge.ts";

it("merges two folders without overwriting anything or following a link", () => {
  const top = tempFolder();
  const at = (path: string) => join(top, path);
  for (const folder of ["from/both", "from/linked", "from/locked", "into/both", "into/out", "elsewhere"])
    mkdirSync(at(folder), { recursive: true });
  for (const file of [
    "from/both/a.txt",
    "into/both/a.txt",
    "into/both/a-2.txt",
    "from/linked/b",
    "from/名",
    "elsewhere/c",
  ])
    writeFileSync(at(file), file);
  symlinkSync(at("elsewhere"), at("into/linked"));
  symlinkSync(at("elsewhere"), at("from/out"));
  chmodSync(at("from/locked"), 0o500);

  Array.from(mergeFolders(at("from"), at("into")));

  const texts = ["both/a.txt", "both/a-2.txt", "both/a-3.txt", "linked-2/b", "名"].map((file) =>
    readFileSync(at(`into/${file}`), "utf8"),
  );
  expect(texts).toEqual(["into/both/a.txt", "into/both/a-2.txt", "from/both/a.txt", "from/linked/b", "from/名"]);
  expect([readdirSync(at("elsewhere")), readdirSync(at("into/out"))]).toEqual([["c"], []]);
  expect(readlinkSync(at("into/out-2"))).toBe(at("elsewhere"));
  expect(statSync(at("into/locked")).mode & 0o777).toBe(0o500);
  expect(readdirSync(at("from"), { recursive: true })).toEqual(["both"]);
});
