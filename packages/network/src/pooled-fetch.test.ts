import { once } from "node:events";
import { createServer } from "node:net";
import { startEcho, startFakeProxy, useProxy } from "@picofleet/testkit/fake-proxy";
import { expect, it, onTestFinished } from "vitest";
import { pooledFetch } from "./pooled-fetch.ts";

it("sends JSON, bytes, a form or nothing, on one connection through a proxy", async () => {
  const proxy = await startFakeProxy({ routes: { "model.test": (await startEcho()).url } });
  useProxy(proxy.url);
  const fetch = pooledFetch("http://model.test");
  async function echoed(init?: RequestInit) {
    const request = await (await fetch("http://model.test/a", init)).json();
    await new Promise(setImmediate);
    return request;
  }
  expect(await echoed()).toMatchObject({ method: "GET", body: "" });
  expect(await echoed({ method: "POST", body: JSON.stringify("a\ud83d") })).toMatchObject({ body: '"a\ufffd"' });
  expect(await echoed({ method: "POST", headers: { a: "b" }, body: Buffer.from("\\ud83d") })).toMatchObject({
    headers: { a: "b" },
    body: "\\ud83d",
  });
  const form = new FormData();
  form.set("file", new File(["sound"], "voice.ogg"));
  const { headers, body } = await echoed({ method: "POST", body: form });
  const file = (await new Response(body, { headers }).formData()).get("file");
  expect([file.name, await file.text()]).toEqual(["voice.ogg", "sound"]);
  expect(proxy.connections).toBe(1);
});

it("does not pass a proxy's error page off as the provider's answer", async () => {
  useProxy((await startFakeProxy({ routes: {}, login: "me:hunter2" })).url);
  await expect(pooledFetch("http://model.test")("http://model.test/a")).rejects.toThrow(
    "The proxy in HTTP_PROXY did not connect to model.test (HTTP 503).",
  );
});

it("ends at once when it is aborted while a proxy keeps it waiting", async () => {
  const silent = createServer().listen(0, "127.0.0.1");
  await once(silent, "listening");
  useProxy(`127.0.0.1:${silent.address().port}`);
  const patience = new AbortController();
  const sent = pooledFetch("https://model.test")("https://model.test/a", { signal: patience.signal });
  const [socket] = await once(silent, "connection");
  onTestFinished(() => {
    socket.destroy();
    silent.close();
  });
  patience.abort();
  await expect(sent).rejects.toThrow("Aborted.");
});
