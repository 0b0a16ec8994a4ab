import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { describe, expect, it, onTestFinished } from "vitest";
import { FileTooLarge } from "../channel.ts";
import { HttpClient } from "./http.ts";

async function setUp(listener: RequestListener = (request, response) => void request.pipe(response)) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket));
  await once(server, "listening");
  const client = new HttpClient();
  onTestFinished(() => void server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  const post = (body: string, signal = new AbortController().signal, scheme = "http") =>
    client.request(`${scheme}://${host}/secret`, { method: "POST", headers: {}, body, signal });
  const download = (maxBytes: number) => client.download(`http://${host}/`, maxBytes, new AbortController().signal);
  return { server, sockets, post, download };
}

describe("the HTTP client", () => {
  it("keeps its connection", async () => {
    const { sockets, post } = await setUp();
    for (const body of ["é😀".repeat(100_000), "b", "c"])
      expect(await post(body)).toMatchObject({ status: 200, body: Buffer.from(body) });
    expect(sockets).toHaveLength(1);
  });

  it.each(["destroy", "resetAndDestroy"])(
    "replaces kept connections that the server has just ended (%s)",
    async (end) => {
      const { sockets, post } = await setUp();
      await Promise.all([post("a"), post("b")]);
      await new Promise(setImmediate);
      for (const socket of sockets) socket[end]();
      expect(await post("c")).toMatchObject({ status: 200, body: Buffer.from("c") });
    },
  );

  it("knows that nothing left when the connection or the handshake fails", async () => {
    const { server, post } = await setUp();
    const unavailable = { kind: "unavailable", message: expect.not.stringContaining("secret") };
    await expect(post("a", undefined, "https")).rejects.toMatchObject(unavailable);
    await once(server.close(), "close");
    await expect(post("a")).rejects.toMatchObject(unavailable);
  });

  it("tells an abort before the request left from one after", async () => {
    const [early, late] = [new AbortController(), new AbortController()];
    const { post } = await setUp(() => late.abort());
    const posting = post("a", early.signal);
    early.abort();
    await expect(posting).rejects.toMatchObject({ kind: "unavailable" });
    await expect(post("a", late.signal)).rejects.toMatchObject({ kind: "unanswered" });
  });

  it("takes half a response for no answer", async () => {
    const { post } = await setUp((_, response) => void response.write("{", () => response.destroy()));
    await expect(post("a")).rejects.toMatchObject({ kind: "unanswered" });
  });

  it("downloads a file up to its limit, and not a byte more", async () => {
    const { download } = await setUp((_, response) => void response.end("12345"));
    expect((await download(5)).body.toString()).toBe("12345");
    await expect(download(4)).rejects.toStrictEqual(new FileTooLarge(4));
  });

  it("refuses an oversized response", async () => {
    const { post } = await setUp((_, response) => void response.end(Buffer.alloc(33 * 2 ** 20)));
    await expect(post("a")).rejects.toThrow("its response is over");
  });
});
