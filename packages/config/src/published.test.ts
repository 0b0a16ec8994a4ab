import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import JSON5 from "json5";
import { expect, it } from "vitest";
import * as z from "zod";
import { ACCOUNT_TYPES, platformOf } from "./accounts/index.ts";
import { commonKeys } from "./accounts/platform.ts";
import { configJsonSchema, parseConfig } from "./index.ts";
import { ConfigFile, keyPaths } from "./schema.ts";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const manual = read("../../../docs/configuration.md");
const examples = [...manual.matchAll(/```json5\n(.*?)```/gs)].map((match) => match[1]);
const rowsIn = (page) =>
  new Map([...page.matchAll(/^\| `(\$schema|[a-z].*?)` \|(.*?)\|/gm)].map((row) => [row[1], row[2].trim()]));
const rows = rowsIn(manual);
const OWN_PAGES = ["scheduler", "triggers", "devices"];
const leavesOf = (paths) =>
  paths.filter((path) => !paths.some((other) => other.startsWith(`${path}.`) || other.startsWith(`${path}[`)));
const COMMON = keyPaths(z.object({ type: z.string(), ...commonKeys(platformOf("telegram")) }), "channels.<name>");
const parse = (text) => parseConfig(text, { file: "config.json", home: "/h", env: {} });

it("publishes the current schema (`pnpm --filter @picofleet/config schema` writes it)", () => {
  expect(JSON.parse(read("../config.schema.json"))).toEqual(configJsonSchema());
});

it("has examples that both picofleet and the schema accept", () => {
  const isValid = new Ajv().compile(configJsonSchema());
  expect(examples).not.toHaveLength(0);
  for (const example of examples) {
    expect(parse(example).agents.defaults.model).toBe("main");
    expect(isValid(JSON5.parse(example))).toBe(true);
  }
  const config = JSON5.parse(examples[0]);
  expect(isValid({ ...config, channels: { telegram: { token: "t", allow_from: [7] } } })).toBe(true);
  expect(isValid({ ...config, console: { port: 70000 } })).toBe(false);
  expect(isValid({ ...config, consol: {} })).toBe(false);
});

it("documents every key, and no other", () => {
  const leaves = leavesOf(keyPaths(ConfigFile))
    .filter((path) => !OWN_PAGES.includes(path.split(".")[0]))
    .flatMap((path) => (path === "channels" ? leavesOf(COMMON) : path));
  const asDocumented = (path) =>
    path
      .replace(/(?<=^agents\.list\.<name>\.)\w+/, "<key>")
      .replace(/(daily|monthly)_(usd|tokens)$/, "<limit>")
      .replace(/(?<=^(budgets\.roles|permissions\.models)\.)\w+/, "<role>");
  expect([...rows.keys()]).toEqual([...new Set(leaves.map(asDocumented))]);
});

it.each(OWN_PAGES)("documents every key of %s on its own page", (section) => {
  const keys = leavesOf(keyPaths(ConfigFile.shape[section], section));
  const documented = [...rowsIn(read(`../../../docs/${section}.md`)).keys()];
  expect(documented.filter((key) => key.startsWith(`${section}.`))).toEqual(keys);
});

it.each(ACCOUNT_TYPES)("has a page for %s, with every key and examples that work", (type) => {
  const page = read(`../../../docs/channels/${type}.md`);
  expect([...rowsIn(page).keys()]).toEqual(expect.arrayContaining(Object.keys(platformOf(type).keys)));
  const fragments = [...page.matchAll(/```json5\n(.*?)```/gs)].map((match) => match[1]);
  expect(fragments).not.toHaveLength(0);
  for (const fragment of fragments) {
    const { channels } = parse(`{ model_list: { model_name: "a", model: "x/y" },\n${fragment}}`);
    expect(Object.values(channels).map((account) => account.type)).toContain(type);
  }
});

it("documents the real defaults", () => {
  const config = parse(`{
    model_list: { model_name: "a", model: "x/y" },
    channels: { telegram: { token: "t" } },
    mcp: { servers: { one: { command: "x" } } },
    console: { oidc: { issuer: "https://id.example.com", client_id: "app" } },
  }`);
  const stated = [...rows].filter(([, fallback]) => fallback.startsWith("`"));
  expect(stated.length).toBeGreaterThan(20);
  for (const [path, fallback] of stated) {
    const steps = path
      .replace("[]", ".0")
      .replace("channels.<name>", "channels.telegram")
      .replace("registries.<name>", "registries.clawhub")
      .replace("<name>", "one")
      .split(".");
    const value = steps.reduce((parent, step) => parent[step], config);
    expect(typeof value === "string" ? value.replace("/h/", "") : JSON.stringify(value)).toBe(fallback.split("`")[1]);
  }
});
