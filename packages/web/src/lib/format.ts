import { LOCALE } from "./language.ts";

const STEPS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];
const BYTE_UNITS = ["B", "kB", "MB", "GB", "TB"];

const whole = new Intl.NumberFormat(LOCALE);
const compact = new Intl.NumberFormat(LOCALE, { notation: "compact", maximumFractionDigits: 1 });
const rough = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 3 });
const dateTime = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });
const relative = new Intl.RelativeTimeFormat(LOCALE, { numeric: "auto" });

export function formatCount(count: number): string {
  return (count < 100_000 ? whole : compact).format(count);
}

/** Below a dollar it keeps two digits that say something. */
export function formatDollars(dollars: number): string {
  const digits = dollars > 0 && dollars < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return new Intl.NumberFormat(LOCALE, {
    style: "currency",
    currency: "USD",
    currencyDisplay: "narrowSymbol",
    ...digits,
  }).format(dollars);
}

export function formatBytes(bytes: number): string {
  const step = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), BYTE_UNITS.length - 1);
  return `${rough.format(bytes / 1000 ** step)} ${BYTE_UNITS[step]}`;
}

export function formatDuration(ms: number): string {
  const [unit, size] = STEPS.find(([, size]) => ms >= size) ?? (ms >= 1000 ? ["second", 1000] : ["millisecond", 1]);
  return new Intl.NumberFormat(LOCALE, { style: "unit", unit, maximumFractionDigits: size > 1 ? 1 : 0 }).format(
    ms / size,
  );
}

export function formatDateTime(time: number): string {
  return dateTime.format(time);
}

/** "5 minutes ago" or "in 2 days". Past a month, the date. */
export function formatRelative(time: number): string {
  const ahead = time - Date.now();
  if (Math.abs(ahead) > 30 * 86_400_000) return formatDateTime(time);
  const step = STEPS.find(([, size]) => Math.abs(ahead) >= size);
  return step ? relative.format(Math.round(ahead / step[1]), step[0]) : relative.format(0, "second");
}
