import {
  chmodSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import JSON5 from "json5";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  editConfigFile,
  fileValues,
  HIDDEN,
  hiddenValues,
  parsePath,
  readConfigFile,
  valueAt,
  withoutValue,
  withValue,
} from "./index.ts";

const MODEL = 'model_list: [{ model_name: "main", model: "demo/scripted" }]';

describe("editing the text", () => {
  it("does what the same edits do to the values, and keeps comments, the mark and line ends", async () => {
    const gap = fc.constantFrom("", " ", "\n  ", " // note, }\n", " /* note, é😀 ] */ ");
    const gaps = fc.array(gap, { minLength: 9, maxLength: 9 });
    const paths = [
      "console.port",
      "console.host",
      "log.level",
      "channels.a.token",
      "channels.a.allow_from.0",
      "channels.a.allow_from.1",
      "channels.b.pacing.per_second",
      "mcp.servers.x.env.Key",
      "mcp.servers.x.env.KEY",
    ];
    const value = fc.oneof(fc.string({ unit: "binary" }), fc.integer(), fc.boolean(), fc.constant("$& // }"));
    const steps = fc.array(
      fc.tuple(
        fc.constantFrom(...paths).map((path) => parsePath(path)),
        fc.option(value),
      ),
      { maxLength: 6 },
    );
    await fc.assert(
      fc.property(gaps, fc.constantFrom("", ","), fc.boolean(), fc.boolean(), steps, (g, comma, crlf, mark, edits) => {
        let text = `${mark ? "\uFEFF" : ""}${g[0]}{\nConsole: {${g[1]}port: 1${g[2]}${comma}${g[3]}}, "channels": {A: {allowFrom: [${g[4]}'x'${g[5]}${comma}${g[6]}]${g[7]}}}${comma}${g[8]}}`;
        if (crlf) text = text.replaceAll("\n", "\r\n");
        const notes = text.split("note").length;
        const expected = { console: { port: 1 }, channels: { a: { allow_from: ["x"] } } };
        for (const [path, item] of edits) {
          const last = path.at(-1) as string;
          let parent = valueAt(expected, path.slice(0, -1)) as Record<string, unknown>;
          if (item === null) {
            if (Array.isArray(parent)) parent.splice(Number(last), 1);
            else delete parent?.[last];
          } else {
            if (Array.isArray(parent) && Number(last) > parent.length) continue;
            parent = expected;
            for (const key of path.slice(0, -1)) {
              parent[key] ??= {};
              parent = parent[key] as typeof parent;
            }
            parent[last] = item;
          }
          text = item === null ? withoutValue(text, path) : withValue(text, path, item);
          expect(fileValues(text)).toEqual(expected);
          expect(text.split("note")).toHaveLength(notes);
          expect(text.startsWith("\uFEFF")).toBe(mark);
          expect(text).not.toMatch(crlf ? /(?<!\r)\n/ : /\r/);
        }
        expect(() => JSON5.parse(text)).not.toThrow();
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it("keeps plain JSON plain, and an edit that is undone leaves no trace", () => {
    const text = '{\n\t"console": { "port": 1 }\n}\n';
    const edited = withValue(withValue(text, ["log", "level"], "debug"), ["console", "host"], "::");
    expect(edited).toBe('{\n\t"console": { "port": 1, "host": "::" },\n\t"log": { "level": "debug" }\n}\n');
    expect(withoutValue(withoutValue(edited, ["log"]), ["console", "host"])).toBe(text);
  });

  it("follows the short forms that the reader allows", () => {
    const text = '{ model_list: { model: "a/b" }, mcpServers: { It: { url: "u" } } }';
    expect(withValue(text, ["model_list", 1], { model: "c/d" })).toContain('[{ model: "a/b" }, { model: "c/d" }]');
    expect(withValue(text, parsePath("mcp.servers.it.url"), "v")).toBe(text.replace('"u"', '"v"'));
    expect(withoutValue(text, ["model_list", 0, "api_key"])).toBe(text);
    expect(() => withValue(text, ["model_list", 3, "model"], "c/d")).toThrow("next free index is 1");
    expect(() => withValue(text, ["console"], { token: HIDDEN })).toThrow("only stands for a secret");
  });

  it.each([
    ["consol.port", 'Did you mean "console"?'],
    ["model_list.model", "model_list[0]"],
    ["console.port.x", "single value"],
    ["console..port", "not the path of a key"],
  ])("refuses the path %s", (path, advice) => {
    expect(() => parsePath(path)).toThrow(advice);
  });
});

describe("hiding secrets", () => {
  it("shows none, wherever it stands", async () => {
    const places = (it: string) => ({
      model_list: { apiKey: it, api_kye: it, api_base: `https://me:${it}@host/v1` },
      channels: {
        telegram: it,
        work: { type: "slack", bot_token: `\${SLACK:-${it}}` },
        email: { password: [it] },
        irc: { channels: `#team ${it}` },
      },
      Console: { token: `\${A}${it}` },
      mcpServers: {
        a: { url: `https://host/s/${it}/mcp?key=${it}&${it}#${it}`, headers: { Authorization: `Bearer ${it}` } },
        b: { env: { A: it }, args: ["--api-key", it, `--token=${it}`, `postgres://me:${it}@db/x`] },
        c: { command: `serve --api-key ${it}`, args: ["-c", `TOKEN=${it} serve --password ${it}`] },
      },
    });
    await fc.assert(
      fc.property(fc.stringMatching(/^[A-Za-z\d][\w-]{23,40}$/), (secret) => {
        expect(JSON.stringify(hiddenValues(JSON.stringify(places(secret))))).not.toContain(secret.slice(0, 12));
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  const shownArgs = (args) => hiddenValues(JSON.stringify({ mcpServers: { a: { args } } })).mcp.servers.a.args;

  it.each([
    ["-e", "GITHUB_PAT=hush"],
    ["--config", '{"apiKey": "hush"}'],
    ["--connection", "Server=db;Password=hush"],
    ["-c", `serve --header 'Authorization: Bearer hush' --password "a hush"`],
    ["-k", "ghp_hush0123456789abcdefghij"],
    ["--db", "postgres://me:hush#hush@db/x"],
  ])("shows none in the arguments %s %s", (flag, value) => {
    expect(shownArgs([flag, value])).toEqual([flag, expect.not.stringContaining("hush")]);
  });

  it("shows ordinary arguments", () => {
    const args = ["-y", "@scope/server-filesystem@2025.1.14", "/srv/keys", "--token", "${A}", "KEY=${B}", "--port=80"];
    expect(shownArgs(args)).toEqual(args);
  });

  it("shows references and everything else", () => {
    const values = {
      model_list: [{ model: "openai/gpt-5.2", api_base: "https://host/v1", api_key: "${KEY}", max_tokens: 5 }],
      mcp: { servers: { a: { url: "https://host/@me/mcp?key=${KEY}", headers: { authorization: "Bearer ${KEY}" } } } },
    };
    expect(hiddenValues(JSON.stringify(values))).toEqual(values);
  });
});

describe("writing the file", () => {
  function setUp() {
    const home = mkdtempSync(join(tmpdir(), "edit-"));
    onTestFinished(() => rmSync(home, { recursive: true }));
    const [real, file] = [join(home, "real.json"), join(home, "config.json")];
    writeFileSync(real, `\uFEFF{ ${MODEL} }`);
    chmodSync(real, 0o640);
    symlinkSync(real, file);
    return { home, file, real, env: {} };
  }
  const setPort = (port: unknown) => (text: string) => withValue(text, ["console", "port"], port);

  it("keeps the link, the mode and every one of several edits at once, after a writer that died", async () => {
    const source = setUp();
    const names = ["a", "b", "c", "d"];
    writeFileSync(`${source.real}.lock`, "half");
    utimesSync(`${source.real}.lock`, 0, 0);
    await editConfigFile(source, setPort(1));
    await Promise.all(
      names.map((name) =>
        editConfigFile(source, (text) => withValue(text, ["mcp", "servers", name], { command: "x" })),
      ),
    );
    const text = readFileSync(source.real, "utf8");
    expect(Object.keys(valueAt(fileValues(text), ["mcp", "servers"]) ?? {}).sort()).toEqual(names);
    expect([text[0], lstatSync(source.file).isSymbolicLink(), statSync(source.real).mode & 0o777]).toEqual([
      "\uFEFF",
      true,
      0o640,
    ]);
    expect(readdirSync(source.home)).toHaveLength(2);
  });

  it("changes nothing if the result is bad, the file has changed, or it is read-only", async () => {
    const source = setUp();
    const { revision, text } = readConfigFile(source.file);
    await expect(editConfigFile(source, setPort("many"))).rejects.toMatchObject({ reason: "invalid" });
    const interrupted = (before: string) => {
      writeFileSync(source.real, `${text} // theirs`);
      return setPort(1)(before);
    };
    await expect(editConfigFile(source, interrupted)).rejects.toMatchObject({ reason: "changed" });
    await expect(editConfigFile(source, setPort(1), { revision })).rejects.toMatchObject({ reason: "changed" });
    chmodSync(source.real, 0o440);
    await expect(editConfigFile(source, setPort(1))).rejects.toMatchObject({ reason: "read-only" });
    expect(readFileSync(source.real, "utf8")).toBe(`${text} // theirs`);
    expect(readdirSync(source.home)).toHaveLength(2);
  });
});
