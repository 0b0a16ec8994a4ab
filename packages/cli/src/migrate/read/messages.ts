import { clip, MAX_MESSAGE_LENGTH } from "@picofleet/protocol";
import type { Said } from "../plan.ts";
import { isRecord } from "./fields.ts";

const LATEST_MS = 8.64e15;
/** `Date.parse` would guess at any other order of day and month. */
const ISO_DATE = /^\d{4}-\d\d-\d\d/;
const MACHINE_ROLES = /^(tool|function|system|developer|custom|bash)/;

/** Milliseconds or ISO 8601. Without a zone it is this machine's time, as nanobot means it. */
export function instantIn(value: unknown): number | undefined {
  const instant =
    typeof value === "number" ? value : ISO_DATE.test(String(value)) ? Date.parse(String(value)) : Number.NaN;
  return instant > 0 && instant < LATEST_MS ? Math.round(instant) : undefined;
}

/** A message in OpenAI's shape, or in OpenClaw's, whose content is a list of blocks. */
export function saidIn(message: unknown, id?: string): Said {
  if (!isRecord(message) || typeof message.role !== "string") return { type: "damaged" };
  const { role, content } = message;
  const blocks = (Array.isArray(content) ? content : [{ type: "text", text: content }]).filter(isRecord);
  const words = blocks.flatMap(({ type, text }) => {
    if (type === "text" && typeof text === "string") return text;
    return String(type).startsWith("image") ? "[an image]" : [];
  });
  const text = clip(words.join("\n").trim(), MAX_MESSAGE_LENGTH);
  if (role !== "user" && role !== "assistant") return { type: MACHINE_ROLES.test(role) ? "tool" : "damaged" };
  if (!text) return { type: "tool" };
  return { type: role, text, id, at: instantIn(message.timestamp ?? message.created_at) };
}
