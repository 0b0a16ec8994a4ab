import { readdirSync, readFileSync } from "node:fs";
import { Ajv } from "ajv";
import JSON5 from "json5";
import { expect, it } from "vitest";
import YAML from "yaml";
import * as z from "zod";
import { ACCOUNT_TYPES, platformOf } from "./accounts/index.ts";
import { commonKeys } from "./accounts/platform.ts";
import { configJsonSchema, parseConfig } from "./index.ts";
import { configReference } from "./reference.ts";
import { ConfigFile, keyPaths } from "./schema.ts";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const rowsIn = (page) =>
  new Map([...page.matchAll(/^\| `(\$schema|[a-z].*?)` \|(.*?)\|/gm)].map((row) => [row[1], row[2].trim()]));
const OWN_PAGES = ["scheduler", "triggers", "devices"];
const leavesOf = (paths) =>
  paths.filter((path) => !paths.some((other) => other.startsWith(`${path}.`) || other.startsWith(`${path}[`)));
const COMMON = keyPaths(z.object({ type: z.string(), ...commonKeys(platformOf("telegram")) }), "channels.<name>");
const parse = (text, env = {}) => parseConfig(text, { file: "config.json", home: "/h", env });
const isValid = new Ajv().compile(configJsonSchema());

const pages = readdirSync(new URL("../../../docs", import.meta.url), { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const examples = ["README.md", ...pages].flatMap((page) => {
  const text = read(`../../../${page}`);
  return [...text.matchAll(/```(json5|yaml)\n(.*?)```/gs)].flatMap(({ 1: language, 2: code, index }) => {
    const place = `${page}:${text.slice(0, index).split("\n").length}`;
    return configsIn(language, code.trim()).map((config) => ({ place, config }));
  });
});

/** A block is a file, some of its keys, a price on each line, or Helm's values. */
function configsIn(language, code) {
  if (language === "yaml") return [YAML.parse(code).config ?? []].flat();
  if (!code.startsWith("price:")) return [JSON5.parse(code.startsWith("{") ? code : `{${code}\n}`)];
  return code.split("\n").map((line) => JSON5.parse(`{model_list: [{model_name: "a", model: "x/y", ${line}\n}]}`));
}

const isWhole = (config) => "model_list" in config;

/** Adds the models, accounts, agents and servers that the manual's fragments take as given. */
function withWhatItNames(config) {
  if (isWhole(config)) return config;
  const bot = (token) => ({ type: "telegram", token });
  return {
    model_list: ["main", "small", "large"].map((model_name) => ({ model_name, model: "openai/gpt-5.2" })),
    channels: { telegram: bot("1:a"), shop: bot("2:b") },
    ...(config.permissions && { mcp: { servers: { github: { command: "server" } } } }),
    ...(config.mcpServers && { agents: { list: { support: {} } } }),
    ...config,
  };
}

it("publishes the current schema (`pnpm --filter @picofleet/config schema` writes it)", () => {
  expect(JSON.parse(read("../config.schema.json"))).toEqual(configJsonSchema());
});

it("publishes the current reference (the same command writes it)", () => {
  expect(read("../../../docs/config-keys.md")).toBe(configReference());
});

it("has a row with a meaning for every key", () => {
  const reference = configReference();
  const leaves = leavesOf(keyPaths(ConfigFile)).flatMap((path) => (path === "channels" ? leavesOf(COMMON) : path));
  expect([...rowsIn(reference).keys()]).toEqual(expect.arrayContaining(leaves));
  expect(reference.split("\n").filter((row) => /\| +\|$/.test(row))).toEqual([]);
});

it("has a schema that takes what picofleet takes, and refuses mistakes", () => {
  const config = { model_list: [{ model_name: "a", model: "x/y" }] };
  expect(isValid({ ...config, channels: { telegram: { token: "t", allow_from: [7] } } })).toBe(true);
  expect(isValid({ ...config, console: { port: 70000 } })).toBe(false);
  expect(isValid({ ...config, consol: {} })).toBe(false);
});

it.each(examples)("has an example at $place that loads", ({ config }) => {
  const complete = withWhatItNames(config);
  const variables = [...JSON.stringify(config).matchAll(/\$\{(\w+)\}/g)].map(([, name]) => [name, "1"]);
  parse(JSON.stringify(complete), Object.fromEntries(variables));
  if (isWhole(config)) expect(isValid(config), JSON.stringify(isValid.errors)).toBe(true);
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
