import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { startFakeSound } from "@picofleet/testkit/fake-sound";
import { tempFolder } from "@picofleet/testkit/temp";
import OpenAI from "openai";
import { expect, it } from "vitest";
import { consoleOf } from "./console-api.ts";
import { lastSaid, launch, never, shell, startCluster, startEdge } from "./deployment.ts";

it("doctor", async () => {
  for (const status of [401, 404, 200]) {
    const s = createServer(async (q, r) => {
      const m = `${q.url} ${q.headers.authorization} ${q.headers["x-api-key"]} ${q.headers["x-goog-api-key"]} ${(await text(q)).slice(0, 90)}`;
      r.writeHead(status, { "content-type": "application/json" }).end(
        JSON.stringify({ ok: false, error_code: status, description: m, message: m, error: { message: m } }),
      );
    }).listen(0, "127.0.0.1");
    await once(s, "listening");
    const u = `http://127.0.0.1:${s.address().port}`;
    const home = tempFolder();
    writeFileSync(
      `${home}/config.json`,
      JSON.stringify({
        console: { port: 0 },
        model_list: ["openai", "anthropic", "gemini"].map((p) => ({
          model_name: p,
          model: `${p}/x`,
          api_base: u,
          api_key: "SECRETmodel123456",
        })),
        channels: {
          telegram: { token: "123:SECRETtelegram1234567890123456789012", api_root: u },
          matrix: { homeserver: u, access_token: "SECRETmatrix123456" },
        },
      }),
    );
    const r = await launch(["doctor", "models", "channels"], { PICOFLEET_HOME: home }).ended;
    console.log(r.stdout, r.stderr);
    s.close();
  }
  for (const t of [
    "{ model_list: [{api_key: SECRETbare123 }] }",
    '{ model_list: [{model_name:"a", model:"SECRETsk123", api_key: ["SECRETlist"], "SECRETaskey":1 }], channels: {telegram: "SECRETtg"} }',
    '{model_list:[{api_key:"SECRETopen\n}]}',
  ]) {
    const home = tempFolder();
    writeFileSync(`${home}/config.json`, t);
    for (const a of [
      ["doctor", "config"],
      ["config", "get"],
    ]) {
      const r = await launch(a, { PICOFLEET_HOME: home }).ended;
      console.log(r.stdout, r.stderr);
    }
  }
});
it("audio and limited blobs", async () => {
  const sound = await startFakeSound(() => "heard words");
  const edge = await startEdge(shell);
  edge.configure({
    config: {
      limits: { messages_per_minute: 1 },
      media: { transcription_model: "ears" },
      model_list: [
        { model_name: "main", model: "openai/test", api_base: edge.model.url, api_key: "${MODEL_KEY}" },
        { model_name: "ears", model: "openai/w", api_base: sound.url, api_key: "${MODEL_KEY}" },
      ],
    },
  });
  await edge.restart("SIGTERM");
  const wav = Buffer.concat([
    Buffer.from(
      "RIFF\x24\x10\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\0\x10\0\0",
      "latin1",
    ),
    Buffer.alloc(4096),
  ]);
  const p = await consoleOf(edge).join("A");
  for (const i of [1, 2])
    console.log(
      await (
        await p.send("POST /v1/chat/completions", {
          model: "main",
          messages: [
            {
              role: "user",
              content: [{ type: "input_audio", input_audio: { data: wav.toString("base64"), format: "wav" } }],
            },
          ],
        })
      ).text(),
    );
  console.log(edge.sql("select piece, length(base64) from blobs"));
});
it("replicas", async () => {
  const gate = Promise.withResolvers();
  async function* slow() {
    yield "One,";
    await gate.promise;
    yield " two.";
  }
  const c = await startCluster((r) => (lastSaid(r) === "slow" ? slow() : shell(r)), { env: {} }, [
    "router",
    "worker",
    "console",
    "dispatcher",
    "executor",
  ]);
  const api = consoleOf(c);
  const a = api.url();
  const { token } = await (await api.join("A")).call("POST /api/tokens", { name: "t" });
  await c.start("console");
  const b = api.url();
  expect(b).not.toBe(a);
  const ask = (u, t, k, more = {}) =>
    new OpenAI({ baseURL: `${u}/v1`, apiKey: token, maxRetries: 0 }).chat.completions.create(
      { model: "main", messages: [{ role: "user", content: t }], ...more },
      { headers: { "idempotency-key": k } },
    );
  console.log(
    (await Promise.all([a, b, a, b].map((u) => ask(u, "run echo x >> f; wc -l < f", "k")))).map(
      (r) => r.choices[0].message.content,
    ),
  );
  await ask(a, "slow", "s", { stream: true });
  await c.services.console.end("SIGKILL");
  const again = ask(b, "slow", "s", { stream: true });
  setTimeout(gate.resolve, 500);
  let out = "";
  for await (const ch of await again) out += ch.choices[0]?.delta.content ?? "";
  console.log(out, c.model.requests.length);
});
