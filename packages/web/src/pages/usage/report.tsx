import { ChartColumn, ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatCount } from "../../lib/format.ts";
import { LOCALE, words } from "../../lib/language.ts";
import { IconButton } from "../../ui/button.tsx";
import { Choice } from "../../ui/choice.tsx";
import { Card, Stats } from "../../ui/page.tsx";
import { Empty } from "../../ui/states.tsx";
import { formatAmount, sharesBy, sum, type Unit, type Usage } from "./amounts.ts";
import styles from "./charts.module.css";
import { Bar, DailyChart, Shares } from "./charts.tsx";

const text = words({
  earlier: ["The month before", "上个月"],
  later: ["The month after", "下个月"],
  cost: ["Cost", "费用"],
  tokens: ["Tokens", "Token 数"],
  calls: ["Model calls", "模型调用"],
  unpriced: [
    (count: string) => `Without ${count} calls that have no known price`,
    (count) => `不含 ${count} 次价格未知的调用`,
  ],
  budgets: ["Budgets", "预算"],
  day: ["Today", "今天"],
  month: ["This month", "本月"],
  of: [(used: string, all: string) => `${used} of ${all}`, (used, all) => `${used} / ${all}`],
  daily: ["By day", "按日"],
  zone: [(zone: string) => `Days begin at midnight, ${zone}.`, (zone) => `每天从 ${zone} 时间的午夜算起。`],
  measure: ["Measure", "计量方式"],
  byModel: ["By model", "按模型"],
  byAgent: ["By agent", "按智能体"],
  model: ["Model", "模型"],
  agent: ["Agent", "智能体"],
  none: ["No use in this month", "本月没有用量"],
  how: ["Every call to a model is counted here, within seconds.", "每次模型调用都会在几秒内计入这里。"],
});

const monthName = new Intl.DateTimeFormat(LOCALE, { year: "numeric", month: "long", timeZone: "UTC" });

export function MonthPicker({
  usage,
  onChange,
}: {
  usage: Usage | undefined;
  onChange(month: string): void;
}): ReactNode {
  if (!usage) return null;
  function move(months: number): void {
    const date = new Date(usage?.month ?? "");
    date.setUTCMonth(date.getUTCMonth() + months);
    onChange(date.toISOString().slice(0, "2026-01".length));
  }
  return (
    <>
      <IconButton icon={ChevronLeft} label={text.earlier} onClick={() => move(-1)} />
      <strong aria-live="polite">{monthName.format(new Date(usage.month))}</strong>
      <IconButton
        icon={ChevronRight}
        label={text.later}
        disabled={usage.today.startsWith(usage.month)}
        onClick={() => move(1)}
      />
    </>
  );
}

/** `more` gives further cards, in the unit that is chosen. */
export function Report({ usage, more }: { usage: Usage; more?(unit: Unit): ReactNode }): ReactNode {
  const { totals, budgets, timeZone } = usage;
  const [chosen, setUnit] = useState<Unit>();
  const unit = chosen ?? (sum(totals, "microdollars") > 0 ? "microdollars" : "tokens");
  const unpriced = sum(totals, "unpricedCalls");
  const agents = sharesBy("agent", totals, unit);
  const units = { microdollars: text.cost, tokens: text.tokens };
  return (
    <>
      <Stats
        items={[
          {
            label: text.cost,
            value: formatAmount("microdollars", sum(totals, "microdollars")),
            note: unpriced > 0 && text.unpriced(formatCount(unpriced)),
          },
          { label: text.tokens, value: formatCount(sum(totals, "tokens")) },
          { label: text.calls, value: formatCount(sum(totals, "calls")) },
        ]}
      />
      {budgets.length > 0 && (
        <Card title={text.budgets}>
          <div className="grid">
            {budgets.map(({ span, unit: own, used, amount }) => (
              <div key={span + own}>
                <p className={styles.budget}>
                  <span>
                    {text[span]} · {units[own]}
                  </span>
                  <span className="muted">{text.of(formatAmount(own, used), formatAmount(own, amount))}</span>
                </p>
                <Bar isLimit part={amount === 0 ? 1 : used / amount} />
              </div>
            ))}
          </div>
        </Card>
      )}
      {totals.length === 0 ? (
        <Card>
          <Empty icon={ChartColumn} title={text.none}>
            {text.how}
          </Empty>
        </Card>
      ) : (
        <>
          <Card
            title={text.daily}
            intro={text.zone(timeZone)}
            actions={<Choice label={text.measure} options={units} value={unit} onChange={setUnit} />}
          >
            <DailyChart usage={usage} unit={unit} />
          </Card>
          <div className="grid">
            {more?.(unit)}
            <Shares title={text.byModel} heading={text.model} rows={sharesBy("model", totals, unit)} unit={unit} />
            {agents.length > 1 && <Shares title={text.byAgent} heading={text.agent} rows={agents} unit={unit} />}
          </div>
        </>
      )}
    </>
  );
}
