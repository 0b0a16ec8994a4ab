import { createDecipheriv, createHash, hash } from "node:crypto";
import { isSameSecret, parseJson, type WebhookRequest, type WebhookResponse } from "@picofleet/channel-kit";
import { excessIn } from "@picofleet/protocol";
import type { FeishuEvent } from "./events.ts";

/** A retry may keep its first signature for this long. The router knows a message again for longer. */
const MAX_AGE_MS = 72 * 3_600_000;
const IV_BYTES = 16;
/** One answer for every fault, so that none tells a stranger whether a guess decrypted. */
const REFUSAL: WebhookResponse = { status: 401, body: "The signature or the Encrypt Key is wrong." };

export async function answerWebhook(
  request: WebhookRequest,
  key: string,
  take: (event: FeishuEvent) => Promise<void>,
): Promise<WebhookResponse> {
  // Anybody can send this, and it is parsed before any signature is checked.
  const body = request.body.toString();
  if (excessIn(body)) return REFUSAL;
  const plain = decrypt(parseJson<{ encrypt: string }>(body)?.encrypt ?? "", key);
  const event = parseJson<FeishuEvent & { type?: string; challenge?: string }>(plain);
  // The test of a new address is encrypted, but not signed.
  if (event?.type === "url_verification") return { status: 200, body: { challenge: event.challenge } };
  if (!event || !isSigned(request, key)) return REFUSAL;
  await take(event);
  return { status: 200, body: {} };
}

/** Empty for what was not encrypted with this key. */
export function decrypt(base64: string, key: string): string {
  try {
    const sealed = Buffer.from(String(base64), "base64");
    const cipher = createDecipheriv("aes-256-cbc", hash("sha256", key, "buffer"), sealed.subarray(0, IV_BYTES));
    return Buffer.concat([cipher.update(sealed.subarray(IV_BYTES)), cipher.final()]).toString();
  } catch {
    return "";
  }
}

function isSigned({ header, body }: WebhookRequest, key: string): boolean {
  const timestamp = header("x-lark-request-timestamp");
  const digest = createHash("sha256").update(timestamp + header("x-lark-request-nonce") + key);
  // Seconds, or else a written date, whose zone hardly matters at this age.
  const signedAt = Number(timestamp) * 1000 || Date.parse(timestamp.slice(0, 19));
  return (
    isSameSecret(header("x-lark-signature"), digest.update(body).digest("hex")) && Date.now() - signedAt < MAX_AGE_MS
  );
}
