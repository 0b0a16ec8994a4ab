import { getTableColumns, getTableName } from "drizzle-orm";
import { bigint, pgTable, text } from "drizzle-orm/pg-core";
import { defineTables } from "../schema.ts";
import { SEARCH_TABLES } from "../tables/memory.ts";

/** Values by column name. */
export type Row = Record<string, string | number | null>;

export interface TableShape {
  name: string;
  columns: { name: string; type: "string" | "number"; required: boolean; serial: boolean }[];
}

/** Every table of the schema but the search index, each after those that it refers to. */
export function tableShapes(): TableShape[] {
  const integer = (name: string) => bigint(name, { mode: "number" });
  const serial = (name: string) => integer(name).generatedByDefaultAsIdentity();
  const shapes = Object.values(defineTables({ table: pgTable, text, integer, serial })).map(
    (table): TableShape => ({
      name: getTableName(table),
      columns: Object.values(getTableColumns(table)).map((column) => ({
        name: column.name,
        type: column.dataType === "number" ? "number" : "string",
        required: column.notNull,
        serial: column.generatedIdentity !== undefined,
      })),
    }),
  );
  return shapes.filter(({ name }) => !SEARCH_TABLES.includes(name));
}

export function columnList({ columns }: TableShape): string {
  return columns.map(({ name }) => `"${name}"`).join(", ");
}

/** Why a row from an archive cannot be stored, if it cannot. SQLite itself would take anything. */
export function problemWith(row: Row, { columns }: TableShape): string | undefined {
  for (const { name, type, required } of columns) {
    const value = row[name];
    if (value === undefined || value === null) {
      if (required) return `has no ${name}`;
    } else if (type === "number" ? !Number.isSafeInteger(value) : typeof value !== "string") {
      return `has a ${name} of the wrong type`;
    }
  }
  return undefined;
}
