import { excessIn } from "@picofleet/protocol";

/** A call's arguments, or undefined if they are cut off, excessive or not a JSON object. A tool without any sends "". */
export function parseArguments(text: string): Record<string, unknown> | undefined {
  if (excessIn(text)) return undefined;
  try {
    const value = JSON.parse(text.trim() || "{}");
    return typeof value === "object" && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
