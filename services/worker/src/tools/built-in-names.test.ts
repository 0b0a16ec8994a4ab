import { BUILT_IN_TOOLS, parseConfig } from "@picofleet/config";
import { expect, it } from "vitest";
import { builtInTools } from "./catalog.ts";

it("knows every built-in tool by name, so that a rule can be checked against them", () => {
  const text = JSON.stringify({ model_list: [{ model_name: "main", model: "openai/m" }] });
  const devices = { i2c: { a: { bus: 1, address: 72 } }, spi: { a: { bus: 0 } }, serial: { a: { path: "/a" } } };
  const config = parseConfig(text, { file: "config.json", home: "/", env: {} });
  const tools = builtInTools({
    config: { ...config, devices },
    agent: "main",
    role: null,
    filters: [],
    isSubagent: false,
  });
  expect(tools.map(({ spec }) => spec.name).sort()).toEqual(BUILT_IN_TOOLS.toSorted());
});
