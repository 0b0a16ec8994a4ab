import { API_ACCOUNT, WEB_ACCOUNT } from "@picofleet/protocol";
import { audit } from "@picofleet/store/console/audit";
import { readFact } from "@picofleet/store/console/login/facts";
import { addLink, LOGIN_LINK_MINUTES } from "@picofleet/store/console/login/links";
import type { CommandHandler } from "./context.ts";

const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])(:|$)/;
const ONLY_HERE =
  "It opens only on the machine where I run. For other devices, my operator has to set `console.public_url`.";

export const loginCommand: CommandHandler = async ({ tx, envelope: { route }, person }) => {
  if (route.chat.kind !== "direct") return "Anybody here could use your link. Ask me for it in a direct chat.";
  // The web chat keeps its replies, and an API token must not become a login that outlives it.
  if (route.account === WEB_ACCOUNT || route.account === API_ACCOUNT)
    return "To log in on another device, open Account in the web app.";
  const origin = await readFact(tx, "address");
  if (!origin) return "The web app is not running. My operator has to start the console.";

  const { id } = await addLink(tx, { kind: "login", personId: person.id, source: route.account });
  await audit(tx, person.id, { action: "login.link", detail: { via: route.account } });
  const warning = `This link logs in as you, so give it to nobody. It works once, within ${LOGIN_LINK_MINUTES} minutes.`;
  return { markdown: LOOPBACK.test(origin) ? `${warning} ${ONLY_HERE}` : warning, link: { id, origin } };
};
