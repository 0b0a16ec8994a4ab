import { CONSOLE_ACCOUNTS } from "@picofleet/protocol";
import { recordSilence, requestPairing } from "@picofleet/store";
import { answer, keepRecord, type Routing } from "./routing.ts";

export async function greetStranger(routing: Routing, cure: string | undefined): Promise<void> {
  const { tx, envelope, asked } = routing;
  // Nobody pairs with the console, which has checked a login that has ended since.
  if (CONSOLE_ACCOUNTS.includes(envelope.route.account)) return recordSilence(tx, envelope, "stranger");
  const linking =
    asked?.command === "link" && (await (await import("../commands/link.ts")).linkStranger(routing, asked.rest.trim()));
  const code = linking ? undefined : await requestPairing(tx, envelope.route, envelope.sender);
  const isSilent = !linking && (code === undefined || envelope.route.abilities.discreet);
  const delivery = isSilent ? undefined : "pending";
  await keepRecord(routing, { outcome: "stranger", delivery, senderId: envelope.sender.id });
  if (isSilent) return recordSilence(tx, envelope, "stranger");
  if (cure && !linking) return answer(routing, `To go on here, ${cure}. Then send your message again.`);
  const notice = `I only talk to people who have been let in. Your pairing code is ${code}. An admin can let you in on the web app's People page, or with:\n\n\`picofleet people approve ${code}\`\n\nIf you already talk to me in another app, send \`/link\` there instead.`;
  return answer(routing, linking || notice);
}
