import { printable } from "@picofleet/protocol";

/** Cells hold other people's text, so each is kept to one harmless line. */
export function printTable(rows: string[][]): void {
  const cells = rows.map((row) => row.map((cell) => printable(cell).replaceAll(/\s+/g, " ")));
  const widths: number[] = [];
  for (const row of cells)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  for (const row of cells) {
    const padded = row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
    console.log(padded.join("  ").trimEnd());
  }
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}
