import { type ReactNode, useEffect } from "react";
import styles from "./page.module.css";

interface Section {
  title?: string;
  intro?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · picofleet`;
  }, [title]);
}

function Heading({ as: Title, title, intro, actions }: Section & { as: "h1" | "h2" }): ReactNode {
  return (
    <div className={styles.heading}>
      <div>
        <Title>{title}</Title>
        {intro && <p>{intro}</p>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function Page({ children, ...heading }: Section & { title: string }): ReactNode {
  useTitle(heading.title);
  return (
    <div className={styles.page}>
      <Heading as="h1" {...heading} />
      {children}
    </div>
  );
}

export function Card({ children, ...heading }: Section): ReactNode {
  return (
    <section className={styles.card}>
      {heading.title && <Heading as="h2" {...heading} />}
      {children}
    </section>
  );
}

/** A narrow page without the navigation. */
export function Alone({ children }: { children: ReactNode }): ReactNode {
  return <main className={styles.alone}>{children}</main>;
}

export function Stats({ items }: { items: { label: string; value: ReactNode; note?: ReactNode }[] }): ReactNode {
  return (
    <dl className={styles.stats}>
      {items.map(({ label, value, note }) => (
        <div key={label} className={styles.card}>
          <dt>{label}</dt>
          <dd>
            {value}
            {note && <small>{note}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
