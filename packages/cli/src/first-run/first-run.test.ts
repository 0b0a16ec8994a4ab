import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { loadConfig } from "@picofleet/config";
import { providers } from "@picofleet/models";
import { tempFolder } from "@picofleet/testkit/temp";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { ensureConfig } from "./index.ts";
import { ollamaUrl } from "./ollama.ts";

const TOOLS = { capabilities: ["completion", "tools"] };
const notOllama = (_request, response) => response.end("<html>");

/** Answers as an Ollama with these models. `window` is what a model gets once it has been loaded. */
function ollama(models, window) {
  const loaded = [];
  return async (request, response) => {
    const { model } = request.method === "POST" ? await json(request) : {};
    if (request.url === "/api/generate") loaded.push({ name: model, context_length: window });
    const answers = {
      "/api/tags": { models: Object.entries(models).map(([name, { remote_host }]) => ({ name, remote_host })) },
      "/api/show": models[model],
      "/api/generate": { done: true },
      "/api/ps": { models: loaded },
    };
    response.end(JSON.stringify(answers[request.url]));
  };
}

async function setUp(variables = {}, handler = notOllama) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  let said = "";
  const stderr = vi.spyOn(process.stderr, "write").mockImplementation((text) => {
    said += text;
    return true;
  });
  onTestFinished(() => {
    stderr.mockRestore();
    server.close().closeAllConnections();
  });
  const home = join(tempFolder(), "home");
  const env = { ...variables, OLLAMA_HOST: `127.0.0.1:${server.address().port}` };
  const run = async () => {
    await ensureConfig(home, env);
    return loadConfig(home, env);
  };
  return { home, env, run, file: join(home, "config.json"), said: () => said };
}

describe("with a key in the environment", () => {
  it("writes a private config that refers to the secrets and does not copy them", async () => {
    const variables = { OPENAI_API_KEY: "hush-key", OPENAI_BASE_URL: "http://h/v1/", TELEGRAM_BOT_TOKEN: "1:hush" };
    const { run, home, file, said } = await setUp({ ...variables, ANTHROPIC_API_KEY: " " });
    const { model_list, channels } = await run();
    expect(model_list).toMatchObject([{ model: `openai/${providers.openai.suggestedModel}`, api_base: "http://h/v1" }]);
    expect(model_list[0].api_key.reveal()).toBe("hush-key");
    expect(channels.telegram.token.reveal()).toBe("1:hush");
    expect(channels.telegram.allow_from).toEqual([]);
    expect(readFileSync(file, "utf8") + said()).not.toContain("hush");
    expect(said()).toMatch(/Wrote .*config\.json.*OPENAI_API_KEY.*TELEGRAM_BOT_TOKEN/s);
    expect([statSync(home).mode & 0o777, statSync(file).mode & 0o777]).toEqual([0o700, 0o600]);
    expect(readdirSync(home)).toEqual(["config.json"]);
  });

  it("lets a container's console be published, at the address in CONSOLE_URL", async () => {
    const { run } = await setUp({
      OPENAI_API_KEY: "o",
      PICOFLEET_SANDBOX: "container",
      CONSOLE_URL: "https://b.example/",
    });
    expect((await run()).console).toMatchObject({ host: "0.0.0.0", public_url: "https://b.example" });
    expect((await (await setUp({ OPENAI_API_KEY: "o" })).run()).console.host).toBe("127.0.0.1");
  });

  it("takes the model from PICOFLEET_MODEL", async () => {
    const { run } = await setUp({ PICOFLEET_MODEL: "OpenRouter/a/b", OPENROUTER_API_KEY: "r", OPENAI_API_KEY: "o" });
    const [entry] = (await run()).model_list;
    expect([entry.model, entry.api_key.reveal()]).toEqual(["openrouter/a/b", "r"]);
  });

  it("finds Gemini's key", async () => {
    const [entry] = (await (await setUp({ GEMINI_API_KEY: "g" })).run()).model_list;
    expect([entry.model, entry.api_key.reveal()]).toEqual([`gemini/${providers.gemini.suggestedModel}`, "g"]);
  });

  it.each([
    [{ PICOFLEET_MODEL: "azure/m", AZURE_OPENAI_API_KEY: "k" }, "Set AZURE_OPENAI_ENDPOINT"],
    [{ PICOFLEET_MODEL: "antigravity/gemini-3-flash" }, "gemini/gemini-3-flash"],
    [{ PICOFLEET_MODEL: "gpt" }, "protocol/id"],
    [{ PICOFLEET_MODEL: "groq/m" }, "Set GROQ_API_KEY"],
    [{ PICOFLEET_MODEL: "ollama/m" }, "No Ollama answers"],
    [{ OPENAI_API_KEY: "k", OPENAI_BASE_URL: "h/v1" }, "OPENAI_BASE_URL"],
  ])("writes nothing for %o", async (variables, message) => {
    const { run, home } = await setUp(variables);
    await expect(run()).rejects.toThrow(message);
    expect(existsSync(home)).toBe(false);
  });

  it("never replaces a config", async () => {
    const { run, home, env, file, said } = await setUp({ OPENAI_API_KEY: "k" });
    await run();
    writeFileSync(file, "mine");
    await ensureConfig(home, env);
    expect(readFileSync(file, "utf8")).toBe("mine");
    expect(said()).toContain(`already at ${file}`);
  });

  it("says so when the home cannot be made", async () => {
    const { run, home } = await setUp({ OPENAI_API_KEY: "k" });
    writeFileSync(home, "");
    await expect(run()).rejects.toThrow(/Cannot write .*PICOFLEET_HOME/);
  });
});

describe("with Ollama", () => {
  it("picks a local model that calls tools, with the window that it is loaded with", async () => {
    const models = {
      vectors: { capabilities: ["embedding", "tools"] },
      cloud: { ...TOOLS, remote_host: "https://ollama.com" },
      plain: { capabilities: ["completion"] },
      "able:8b": TOOLS,
    };
    const { run, env } = await setUp({}, ollama(models, 32768));
    expect((await run()).model_list).toMatchObject([
      { model: "ollama/able:8b", api_base: `http://${env.OLLAMA_HOST}/v1`, context_window: 32768 },
    ]);
  });

  it.each([
    [{}, 4096],
    [{ parameters: 'stop "x"\nnum_ctx      8192' }, 8192],
    [{ model_info: { "general.architecture": "llama", "llama.context_length": 2048 } }, 2048],
  ])("goes by the model's files on a server that reports no window: %o", async (facts, window) => {
    const { run, said } = await setUp({}, ollama({ "nomic-embed-text": {}, old: facts }));
    expect((await run()).model_list).toMatchObject([{ model: "ollama/old", context_window: window }]);
    expect(said()).toContain("OLLAMA_CONTEXT_LENGTH");
  });

  it("says what to pull when it has no chat model", async () => {
    const { run, said } = await setUp({}, ollama({ vectors: { capabilities: ["embedding"] } }));
    await expect(run()).rejects.toThrow("no model to use");
    expect(said()).toContain("no chat model: run `ollama pull");
  });

  it.each([
    [undefined, "http://127.0.0.1:11434"],
    ["0.0.0.0", "http://127.0.0.1:11434"],
    [":81", "http://127.0.0.1:81"],
    [' "box" ', "http://box:11434"],
    ["box:81/", "http://box:81"],
    ["::1", "http://[::1]:11434"],
    ["[::]:81", "http://127.0.0.1:81"],
    ["https://box/ollama/v1/", "https://box/ollama"],
  ])("reads OLLAMA_HOST=%s", (OLLAMA_HOST, url) => {
    expect(ollamaUrl({ OLLAMA_HOST })).toBe(url);
  });

  it("refuses an OLLAMA_HOST that is no address", () => {
    expect(() => ollamaUrl({ OLLAMA_HOST: "box:port" })).toThrow("OLLAMA_HOST is not an address");
  });
});

describe("with no model and no terminal", () => {
  it.each([
    ["is something else", notOllama],
    ["never answers", () => {}],
  ])("says what to set when the server at OLLAMA_HOST %s", async (_case, handler) => {
    const { run, home } = await setUp({}, handler);
    await expect(run()).rejects.toThrow(/OPENAI_API_KEY.*\.\/run agent --demo/s);
    expect(existsSync(home)).toBe(false);
  });
});
