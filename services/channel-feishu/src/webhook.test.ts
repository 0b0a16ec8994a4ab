import { readFileSync } from "node:fs";
import { EventDispatcher, LoggerLevel } from "@larksuiteoapi/node-sdk";
import { FEISHU_ENCRYPT_KEY, sealed } from "@picofleet/testkit/fake-feishu/events";
import { hasOracles, oraclePath } from "@picofleet/testkit/oracles";
import { expect, it } from "vitest";
import { answerWebhook, decrypt } from "./webhook.ts";

const EVENT = { schema: "2.0", header: { event_type: "im.message.receive_v1" }, event: { message: "你好" } };

async function post({ headers, body }: { headers: Record<string, string>; body: string }) {
  const taken: object[] = [];
  const header = (name: string) => headers[name] ?? "";
  const request = { method: "POST", query: new URLSearchParams(), header, body: Buffer.from(body) };
  const response = await answerWebhook(request, FEISHU_ENCRYPT_KEY, async (event) => void taken.push(event));
  return { ...response, taken };
}

it.skipIf(!hasOracles)("decrypts the published vector", () => {
  const vector = JSON.parse(readFileSync(oraclePath("signature-vectors", "feishu.json"), "utf8"));
  expect(decrypt(vector.encrypt, vector.encrypt_key)).toBe(vector.plaintext);
});

it("takes the request that the maker's SDK takes", async () => {
  const request = sealed(EVENT);
  const dispatcher = new EventDispatcher({ encryptKey: FEISHU_ENCRYPT_KEY, loggerLevel: LoggerLevel.error });
  dispatcher.register({ "im.message.receive_v1": ({ message }) => message });
  const asTheSdkWants = Object.assign(Object.create({ headers: request.headers }), JSON.parse(request.body));
  expect(await dispatcher.invoke(asTheSdkWants)).toBe("你好");
  expect(await post(request)).toEqual({ status: 200, body: {}, taken: [EVENT] });
});

it("takes a retry that is hours old, and a timestamp that is a written date", async () => {
  const written = `${new Date().toISOString().replace("T", " ").slice(0, 23)} +0800 CST m=+12.5`;
  for (const timestamp of [String(Math.floor(Date.now() / 1000) - 8 * 3600), written]) {
    expect((await post(sealed(EVENT, { timestamp }))).status).toBe(200);
  }
});

it("answers the unsigned test of an address", async () => {
  const { body } = sealed({ type: "url_verification", challenge: "abc" });
  expect(await post({ headers: {}, body })).toEqual({ status: 200, body: { challenge: "abc" }, taken: [] });
});

it("does not parse a body that has a million values", async () => {
  const { body } = sealed({ type: "url_verification", challenge: "abc" });
  const crowded = body.replace("{", `{"more":[${"{},".repeat(1_000_000)}{}],`);
  expect((await post({ headers: {}, body: crowded })).status).toBe(401);
});

it("gives one and the same refusal to all else", async () => {
  const good = sealed(EVENT);
  const bodies = ["", "null", '{"encrypt":{"length":1e9}}', '{"type":"url_verification","challenge":"a"}'];
  const requests = [
    sealed(EVENT, { key: "another" }),
    sealed(EVENT, { timestamp: "1600000000" }),
    { ...good, body: `${good.body} ` },
    { ...good, headers: {} },
    ...bodies.map((body) => ({ ...good, body })),
  ];
  const refusal = { status: 401, body: "The signature or the Encrypt Key is wrong.", taken: [] };
  expect(await Promise.all(requests.map(post))).toEqual(requests.map(() => refusal));
});
