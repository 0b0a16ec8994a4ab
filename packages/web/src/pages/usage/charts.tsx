import type { ReactNode } from "react";
import { words } from "../../lib/language.ts";
import { Card } from "../../ui/page.tsx";
import { Table } from "../../ui/table.tsx";
import { formatAmount, type Share, sharesBy, sum, type Unit, type Usage } from "./amounts.ts";
import styles from "./charts.module.css";

/** One colour is left for all the rest. */
const NAMED_MODELS = 5;

const text = words({
  others: ["Others", "其他"],
  cost: ["Cost", "费用"],
  tokens: ["Tokens", "Token 数"],
  peak: [(amount: string) => `Use on each day, at most ${amount}`, (amount) => `每日用量，最高 ${amount}`],
});

const colourOf = (index: number): string => `var(--series-${index + 1})`;

/** The least of 1, 2, 4, 6, 8 or 10 times a power of ten that is no lower. */
function roundedUp(amount: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(amount, 2)));
  return power * ([1, 2, 4, 6, 8].find((step) => step * power >= amount) ?? 10);
}

/** A column for each day of the month, stacked by model. */
export function DailyChart({ usage: { month, totals }, unit }: { usage: Usage; unit: Unit }): ReactNode {
  const models = sharesBy("model", totals, unit).map(({ name }) => name);
  const series = [...models.slice(0, NAMED_MODELS), ...(models.length > NAMED_MODELS ? [text.others] : [])];
  const [year = 0, monthNumber = 0] = month.split("-").map(Number);
  const days = Array.from({ length: new Date(year, monthNumber, 0).getDate() }, (_, index) => {
    const own = totals.filter(({ day }) => day === index + 1);
    const bySeries = Map.groupBy(own, ({ model }) => Math.min(models.indexOf(model), NAMED_MODELS));
    const parts = series.map((name, at) => ({ name, colour: colourOf(at), amount: sum(bySeries.get(at) ?? [], unit) }));
    return { day: index + 1, amount: sum(own, unit), parts: parts.filter(({ amount }) => amount > 0) };
  });
  const peak = Math.max(...days.map(({ amount }) => amount));
  const top = roundedUp(peak);
  return (
    <>
      <div className={styles.chart} role="img" aria-label={text.peak(formatAmount(unit, peak))}>
        <div className={styles.scale}>
          {[1, 0.5, 0].map((part) => (
            <span key={part}>{formatAmount(unit, top * part)}</span>
          ))}
        </div>
        <div className={styles.columns}>
          {days.map(({ day, parts }) => (
            <div
              key={day}
              title={[
                `${month}-${`${day}`.padStart(2, "0")}`,
                ...parts.map(({ name, amount }) => `${name}: ${formatAmount(unit, amount)}`),
              ].join("\n")}
            >
              {parts.map(({ name, colour, amount }) => (
                <div key={name} style={{ height: `${(100 * amount) / top}%`, background: colour }} />
              ))}
            </div>
          ))}
        </div>
        <div className={styles.days}>
          {days.map(({ day }) => (
            <span key={day}>{(day === 1 || day % 5 === 0) && day}</span>
          ))}
        </div>
      </div>
      <ul className={`row ${styles.legend}`}>
        {series.map((name, index) => (
          <li key={name}>
            <i style={{ background: colourOf(index) }} />
            {name}
          </li>
        ))}
      </ul>
    </>
  );
}

export function Bar({ part, isLimit }: { part: number; isLimit?: boolean }): ReactNode {
  return (
    <div className={styles.bar} data-full={isLimit && part >= 1}>
      <div style={{ width: `${100 * Math.min(part || 0, 1)}%` }} />
    </div>
  );
}

interface SharesProps<Row extends Share> {
  title: string;
  heading: string;
  rows: Row[];
  unit: Unit;
  nameOf?(row: Row): ReactNode;
}

export function Shares<Row extends Share & { id?: string }>({
  title,
  heading,
  rows,
  unit,
  nameOf,
}: SharesProps<Row>): ReactNode {
  const most = Math.max(...rows.map((row) => row[unit]));
  return (
    <Card title={title}>
      <Table
        label={title}
        rows={rows.toSorted((a, b) => b[unit] - a[unit])}
        keyOf={({ id, name }) => id ?? name}
        columns={[
          {
            heading,
            cell: (row) => (
              <>
                {nameOf?.(row) ?? row.name}
                <Bar part={row[unit] / most} />
              </>
            ),
          },
          { heading: text.tokens, cell: ({ tokens }) => formatAmount("tokens", tokens), kind: "number" },
          {
            heading: text.cost,
            cell: ({ microdollars }) => formatAmount("microdollars", microdollars),
            kind: "number",
          },
        ]}
      />
    </Card>
  );
}
