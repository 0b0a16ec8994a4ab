import { parseConfig } from "@picofleet/config";
import { readPasted } from "@picofleet/config/pasted-servers";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { withoutServer, withServer } from "./edit.ts";

const MODEL = '"model_list": { "model_name": "main", "model": "demo/scripted" }';
const load = (text: string) => parseConfig(text, { file: "config.json", home: "/home", env: {} }).mcp.servers;

describe("editing the config", () => {
  it("keeps every comment and every other server, however the file is laid out", async () => {
    const gap = fc.constantFrom("", " ", "\n  ", "\r\n", " // note, }\n", " /* note, é😀 } */ ");
    const place = fc.constantFrom(["", ""], [",mcp:{", "}"], [",MCP:{servers:{", "}}"], [',"mcpServers":{', "}"]);
    const steps = fc.array(fc.constantFrom("a", "b", "old"), { maxLength: 6 });
    const gaps = fc.array(gap, { minLength: 4, maxLength: 4 });
    await fc.assert(
      fc.property(place, gaps, fc.constantFrom("", ","), steps, ([open, close], [a, b, c, d], comma, names) => {
        const hasOld = /servers/i.test(open);
        let text = `{${MODEL}${open}${a}${hasOld ? `Old:{command:"x"}${b}${comma}` : ""}${c}${close}${d}}`;
        const notes = text.split("note").length;
        const expected = new Set(hasOld ? ["old"] : []);
        for (const name of names) {
          if (expected.delete(name)) text = withoutServer(text, name);
          else text = withServer(text, [...expected.add(name)].at(-1) ?? "", { command: "x" });
          expect(Object.keys(load(text))).toEqual([...expected]);
          expect(text.split("note")).toHaveLength(notes);
        }
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it("keeps plain JSON plain, and refuses a name twice", () => {
    const one = withServer(`{\n  ${MODEL}\n}\n`, "a", { command: "x" });
    expect(JSON.parse(one).mcp).toEqual({ servers: { a: { command: "x" } } });
    expect(withoutServer(withServer(one, "b", { command: "y" }), "b")).toBe(one);
    expect(() => withServer(one, "a", {})).toThrow("already");
  });
});

describe("pasted servers", () => {
  it.each([
    '{"mcpServers": {"it": {"url": "${URL}"}}}',
    '\uFEFF```json\r\n"mcpServers": {"it": {"serverUrl": "${URL}"}, } // ours\r\n```',
    '{"servers": {"it": {"type": "http", "url": "${env:URL}"}}, "inputs": []}',
    '"it": {"httpUrl": "${URL}"},',
  ])("read the same from %j", (text) => {
    expect(readPasted(text, undefined)).toEqual({ servers: [["it", { url: "${URL}" }]], leftOut: [] });
  });

  it.each([
    ['{"command": "x"}', "no name"],
    ['{"mcpServers": {}}', "no server"],
    ['{"it": {"env": {"A": "${input:key}"}}}', "Put the value there"],
    ['{"it": ', "not valid JSON"],
  ])("refuse %s", (text, reason) => {
    expect(() => readPasted(text, undefined)).toThrow(reason);
  });
});

describe("an entry of the config", () => {
  it.each([
    ["it: {}", "needs either command"],
    ['it: { command: "x", url: "http://host/" }', "needs either command"],
    ['it: { url: "http://host/", env: { A: "b" } }', "env does nothing with url"],
    ['it: { command: "x", env: { "A;B": "c" } }', "not a variable's name"],
    ['it: { url: "http://user:word@host/" }', "without a user"],
    ['"a b": { command: "x" }, a__b: { command: "x" }', "same names as another"],
    ['"文件": { command: "x" }', "needs a name"],
  ])("is refused as %s", (entry, reason) => {
    expect(() => load(`{${MODEL}, mcpServers: {${entry}}}`)).toThrow(reason);
  });
});
