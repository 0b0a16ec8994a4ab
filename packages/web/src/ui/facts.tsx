import { Fragment, type ReactNode } from "react";
import styles from "./facts.module.css";

/** Labels with their values. One without a value is left out. */
export function Facts({ items }: { items: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className={styles.facts}>
      {items.map(
        ([label, value]) =>
          value && (
            <Fragment key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}
