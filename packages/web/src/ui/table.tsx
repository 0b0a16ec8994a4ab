import type { Key, ReactNode } from "react";
import { common } from "../lib/common-words.ts";
import styles from "./table.module.css";

export interface Column<Row> {
  heading: string;
  cell(row: Row): ReactNode;
  /** `number` and `short` do not wrap, and numbers line up at the end. `prose` needs no heading on a phone. */
  kind?: "number" | "short" | "prose";
}

interface TableProps<Row> {
  label: string;
  rows: Row[];
  keyOf(row: Row): Key;
  columns: Column<Row>[];
  actions?(row: Row): ReactNode;
  /** Shown in place of a table without rows. */
  empty?: ReactNode;
}

/** Goes in a `Card`. */
export function Table<Row>({ label, rows, keyOf, columns, actions, empty }: TableProps<Row>): ReactNode {
  if (rows.length === 0) return empty;
  return (
    <table className={styles.table} aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ heading, kind }) => (
            <th key={heading} scope="col" className={kind && styles[kind]}>
              {heading}
            </th>
          ))}
          {actions && (
            <th scope="col">
              <span className="unseen">{common.actions}</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {columns.map(({ heading, kind, cell }) => (
              <td key={heading} data-heading={heading} className={kind && styles[kind]}>
                <div>{cell(row)}</div>
              </td>
            ))}
            {actions && (
              <td className={styles.actions}>
                <div>{actions(row)}</div>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
