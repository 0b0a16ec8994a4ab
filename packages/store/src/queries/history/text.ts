// What can be searched and read of a log entry. The index holds offsets into this text.
import type { LogEntry, ToolCall } from "@picofleet/protocol";

/** Never a model's reasoning, nor what only the chat was told. */
export function textOf(entry: LogEntry): string {
  switch (entry.type) {
    case "user":
      return entry.command ? "" : entry.text;
    case "assistant":
      return [entry.text, ...entry.calls.toSorted(memoryLast).map(callText)].filter(Boolean).join("\n");
    case "tool":
      return entry.output;
    case "note":
      return entry.briefing ? "" : entry.text;
    case "opened":
    case "summary":
      return entry.text;
    case "end":
    case "reset":
      return "";
  }
}

/** Searches would otherwise find earlier searches, and forgotten memories. Their results are left out by whoever knows their calls. */
export function searchedTextOf(entry: LogEntry): string {
  if (entry.type !== "assistant") return textOf(entry);
  return textOf({ ...entry, calls: entry.calls.filter((call) => !isAboutMemory(call)) });
}

export function isAboutMemory(call: ToolCall | undefined): boolean {
  return call?.name === "recall" || call?.name === "memory";
}

/** That makes the searched text a prefix of the whole, so an offset holds in both. */
function memoryLast(a: ToolCall, b: ToolCall): number {
  return Number(isAboutMemory(a)) - Number(isAboutMemory(b));
}

/** Strings are unescaped, since `\n` would join the word after it. */
function callText({ name, arguments: written }: ToolCall): string {
  try {
    const fields = Object.entries(JSON.parse(written)).map(
      ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
    );
    return [`Called ${name}`, ...fields].join("\n");
  } catch {
    return `Called ${name}\n${written}`;
  }
}
