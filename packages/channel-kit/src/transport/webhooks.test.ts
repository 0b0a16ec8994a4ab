import { testLogger } from "@picofleet/testkit/log";
import { freePorts } from "@picofleet/testkit/ports";
import { expect, it, onTestFinished } from "vitest";
import { serveWebhook } from "./webhooks.ts";

async function setUp() {
  const [port] = await freePorts(1);
  const { log, lines } = testLogger();
  const shared = { host: "127.0.0.1", port };
  function serve(
    account,
    handler = async ({ body }) => ({ status: 200, body: `${account} ${body.length}` }),
    settings = shared,
  ) {
    const served = serveWebhook(settings, account, handler, log);
    onTestFinished(() => served.stop());
    return served;
  }
  async function post(account, body = "") {
    const response = await fetch(`http://127.0.0.1:${port}/webhooks/${account}`, { method: "POST", body });
    return [response.status, await response.text()];
  }
  return { serve, post, shared, lines };
}

it("serves several accounts on one port, and one's failure leaves the rest alone", async () => {
  const { serve, post } = await setUp();
  const one = serve("one");
  serve("two");
  serve("broken", () => Promise.reject(new Error("no router")));
  await expect.poll(one.problem).toBeUndefined();
  expect([await post("one", "é"), await post("broken"), await post("none")]).toEqual([
    [200, "one 2"],
    [503, "Try again."],
    [404, expect.any(String)],
  ]);
  await one.stop();
  expect(await post("two")).toEqual([200, "two 0"]);
});

it("outlives an answer that HTTP cannot carry", async () => {
  const { serve, post } = await setUp();
  serve("odd", async () => ({ status: 200, headers: { "content-disposition": "attachment; filename=报告" } }));
  await expect.poll(serve("one").problem).toBeUndefined();
  await expect(post("odd")).rejects.toThrow();
  expect(await post("one")).toEqual([200, "one 0"]);
});

it("takes a body of the limit, and none over it", async () => {
  const { serve, post } = await setUp();
  await expect.poll(serve("one").problem).toBeUndefined();
  // More than may be held at once, so that a count which only rose would show.
  for (let round = 0; round < 17; round++) expect((await post("one", Buffer.alloc(4 * 2 ** 20)))[0]).toBe(200);
  expect((await post("one", Buffer.alloc(4 * 2 ** 20 + 1)))[0]).toBe(413);
});

it("says that its port is taken, and opens it once it is free", async () => {
  const { serve, post, shared } = await setUp();
  const old = serve("old");
  await expect.poll(old.problem).toBeUndefined();
  const next = serve("next", undefined, { ...shared });
  await expect.poll(next.problem).toEqual({ state: "down", detail: expect.stringContaining("Change webhooks.port") });
  await old.stop();
  await expect.poll(next.problem).toBeUndefined();
  expect(await post("next")).toEqual([200, "next 0"]);
});
