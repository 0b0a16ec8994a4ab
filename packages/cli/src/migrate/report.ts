import { printable } from "@picofleet/protocol";
import { AREAS, type Item } from "./plan.ts";

const HEADINGS: Record<Item["status"], string> = {
  new: "To import",
  earlier: "Imported earlier, and left as it is now",
  kept: "Here already, and kept",
  left: "Not carried over",
};
/** Of things with one note. `--json` has all. */
const MAX_NAMED = 20;
const LABEL_WIDTH = 16;

/** Names come from the source, so each is kept to one harmless line. */
export function oneLine(text: string): string {
  return printable(text).replaceAll(/\s+/g, " ");
}

export function printPreview(items: Item[]): void {
  for (const [status, heading] of Object.entries(HEADINGS)) {
    const lines = AREAS.flatMap((area) => {
      const own = items.filter((item) => item.status === status && item.area === area);
      return [...Map.groupBy(own, ({ note }) => note)].flatMap(([note, group]) => {
        const more = group.length > MAX_NAMED ? [`and ${group.length - MAX_NAMED} more, which --json lists`] : [];
        const names = [...group.slice(0, MAX_NAMED).map(({ what }) => oneLine(what)), ...more].join("; ");
        const explained = note ? wrapped(oneLine(note), " ".repeat(LABEL_WIDTH + 2)) : [];
        return [...wrapped(names, `  ${area}`.padEnd(LABEL_WIDTH)), ...explained];
      });
    });
    if (lines.length > 0) console.log(`\n${heading}\n${lines.join("\n")}`);
  }
}

/** Only a terminal has a width. */
function wrapped(text: string, lead: string): string[] {
  if (!process.stdout.isTTY) return [lead + text];
  const width = Math.max((process.stdout.columns || 80) - lead.length - 1, 20);
  const lines = text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, "g")) ?? [];
  return lines.map((line, index) => (index === 0 ? lead : " ".repeat(lead.length)) + line);
}
