import * as fc from "fast-check";
import { expect, it } from "vitest";
import { accountFields, parsePath, typedValue } from "./index.ts";

it.each([
  ["Console.Port", " 8080 ", 8080],
  ["console.port", "${PORT}", "${PORT}"],
  ["console.host", "[::1]", "[::1]"],
  ["console.token", '\uFEFF"0123"\r\n', "0123"],
  ["console.token", "a${b", "a$${b"],
  ["tools.web.enabled", "Off", false],
  ["log.level", "DEBUG", "debug"],
  ["model_list.0.contextWindow", "128_000", 128_000],
  ["channels.a.allow_from", "1, @me，2,", ["1", "@me", "2"]],
  ["channels.a.allow_from", "[@me, 1]", ["@me", "1"]],
  ["channels.a.allow_from", "[123456789012345678]", ["123456789012345678"]],
  ["channels.a.allow_from", "[]", []],
  ["channels.a", "{ allowFrom: 1 }", { allow_from: [1] }],
])("reads %s typed as %j", (path, typed, value) => {
  expect(typedValue(parsePath(path), typed)).toEqual(value);
});

it("reads any list of text that is written as JSON", async () => {
  const path = parsePath("mcp.servers.a.args");
  await fc.assert(
    fc.property(fc.array(fc.string()), (list) => {
      expect(typedValue(path, JSON.stringify(list))).toEqual(list);
    }),
    { seed: 1 },
  );
});

it("knows which keys an account needs in each mode", () => {
  const needed = (given = {}) => accountFields("slack", given).flatMap((field) => (field.needed ? field.key : []));
  expect(needed()).toEqual(["bot_token", "app_token"]);
  expect(needed({ mode: "webhook" })).toEqual(["bot_token", "signing_secret"]);
});
