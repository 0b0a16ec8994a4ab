import { parseConfig } from "@picofleet/config";
import { startFakeProxy, useProxy } from "@picofleet/testkit/fake-proxy";
import { expect, it } from "vitest";
import { createModel } from "./create-model.ts";

it.each(["openai", "openai-responses", "anthropic", "gemini"])(
  "gets a 407 through the SDK for %s",
  async (protocol) => {
    useProxy((await startFakeProxy({ routes: {}, login: "me:hunter2" })).url.replace("me:", "you:"));
    const model_list = [
      { model_name: "main", model: `${protocol}/x`, api_base: "https://model.test", api_key: "sk-key" },
    ];
    const config = parseConfig(JSON.stringify({ version: 1, model_list }), { file: "config.json", home: "/", env: {} });
    const request = { system: "Be brief.", tools: [], messages: [{ role: "user", text: "hi" }] };
    await expect(
      createModel(config.model_list[0]).complete(request, { signal: new AbortController().signal, onText() {} }),
    ).rejects.toMatchObject({ kind: "unreachable", message: expect.stringContaining("proxy in HTTPS_PROXY refused") });
  },
);
