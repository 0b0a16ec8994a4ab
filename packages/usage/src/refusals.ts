// What a chat is told. An amount is named only to the person whose own limit it is, where nobody else reads along.
import { BudgetRefusal, Refusal } from "@picofleet/protocol";
import { EVERYBODY } from "@picofleet/store";
import { startOfNextMonth } from "./calendar.ts";
import { type Cap, describeAmount } from "./limits.ts";

export function usedUp(cap: Cap, chat: { isDirect: boolean; day: number; timeZone: string }): Refusal {
  const { payer, span, unit, amount } = cap;
  const whose = payer === EVERYBODY ? "the shared" : "your";
  const kind = `${span === "day" ? "daily" : "monthly"} ${unit === "tokens" ? "token" : "spending"} limit`;
  const size = chat.isDirect && payer !== EVERYBODY ? ` of ${describeAmount(unit, amount)}` : "";
  const reset = span === "day" ? "at midnight" : `on ${startOfNextMonth(chat.day)}`;
  // Nothing comes back to a limit of 0.
  const cure =
    amount === 0
      ? "Only the operator can raise it."
      : `It resets ${reset} (${chat.timeZone}), or the operator can raise it.`;
  return new BudgetRefusal(`I cannot go on: ${whose} ${kind}${size} is used up. ${cure}`);
}

export function heldTooLong(): Refusal {
  return new Refusal(
    "I could not start: other answers that are under way may need what is left of the budget. Try again in a minute.",
  );
}

export function unpriced(modelName: string): Refusal {
  return new Refusal(
    `I could not answer: the model "${modelName}" has no known price, so a spending limit cannot be kept. The operator needs to set its price in model_list.`,
  );
}
