import { once } from "node:events";
import { startFakeProxy, useProxy } from "@picofleet/testkit/fake-proxy";
import { expect, it, onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { PlatformSocket } from "./socket.ts";

async function serve(options = {}, onConnection = (_socket) => undefined) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, ...options }).on("connection", onConnection);
  await once(server, "listening");
  const stopping = new AbortController();
  onTestFinished(() => {
    stopping.abort();
    server.close();
  });
  const dial = (own = {}) =>
    PlatformSocket.dial(`ws://127.0.0.1:${server.address().port}/?ticket=hush`, {
      signal: stopping.signal,
      onFrame: (data, socket) => socket.settle(JSON.parse(data).id, JSON.parse(data)),
      ...own,
    });
  return { dial, stopping, server };
}

it("ends a connection that stays open and says nothing", async () => {
  const { dial } = await serve({ autoPong: false });
  await expect((await dial({ pingMs: 20 })).closed).rejects.toThrow("stopped answering pings");
});

it("matches answers to calls, and tells a call that left from one that could not", async () => {
  const { dial, stopping } = await serve({}, (socket) =>
    socket.on("message", (data) => (JSON.parse(data).id === "cut" ? socket.terminate() : socket.send(data))),
  );
  const socket = await dial();
  const call = (id) => socket.call(id, { id }, stopping.signal);
  expect(await Promise.all([call("a"), call("b")])).toEqual([{ id: "a" }, { id: "b" }]);
  await expect(call("cut")).rejects.toMatchObject({ kind: "unanswered" });
  await expect(call("late")).rejects.toMatchObject({ kind: "unavailable" });
});

it("ends with the error of a frame's handler, and quietly when it is told to", async () => {
  const { dial, stopping } = await serve({}, (socket) => socket.send("not JSON"));
  await expect((await dial()).closed).rejects.toThrow(SyntaxError);
  const socket = await dial({ onFrame: () => undefined });
  stopping.abort();
  expect(await socket.closed).toMatchObject({ code: 1000 });
});

it("names the cure for a refused handshake, and not the ticket", async () => {
  const { dial } = await serve({ verifyClient: () => false });
  const error = await dial({ cure: "Set the token." }).catch((failure) => failure);
  expect(error).toMatchObject({ kind: "misconfigured", message: expect.stringMatching(/401\. Set the token/) });
  expect(error.message).not.toContain("hush");
});

it("reaches a platform that only the proxy can", async () => {
  const { server, stopping } = await serve({}, (socket) => socket.close(4000));
  const proxy = await startFakeProxy({ routes: { "chat.test": `http://127.0.0.1:${server.address().port}` } });
  useProxy(proxy.url);
  const socket = await PlatformSocket.dial("ws://chat.test:3001", { signal: stopping.signal, onFrame() {} });
  expect([(await socket.closed).code, proxy.seen]).toEqual([4000, ["CONNECT chat.test:3001"]]);
});
