export { calendarOf, dateOf } from "./calendar.ts";
export { Ledger } from "./ledger.ts";
export {
  asLimit,
  type Cap,
  configuredCaps,
  deploymentCaps,
  describeAmount,
  limitsDollars,
  personalCaps,
  roleCaps,
} from "./limits.ts";
export { describePrices } from "./prices.ts";
export { type Amount, costOf, type Rates, type Sound } from "./rates.ts";
