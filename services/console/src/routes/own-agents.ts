// An agent brings its prompt, tools and MCP servers, so wherever a person names one, `agents.routing` still decides.
import { allAgents, type Config, isAtLeast, routedAgent } from "@picofleet/config";
import { isAdmitted } from "@picofleet/jobs";
import { API_ACCOUNT, type Route, WEB_ACCOUNT, webRoute } from "@picofleet/protocol";
import { listIdentities, type Transaction } from "@picofleet/store";
import { chatsIn, ownScope } from "@picofleet/store/console/own";
import type { Caller } from "./route.ts";

/** Those that would answer the caller in some direct chat, or all for an admin. The API's own comes first. */
export async function agentsOpenTo(tx: Transaction, config: Config, { id, name, role }: Caller): Promise<string[]> {
  const directOn = (account: string, chatId: string): Route => ({
    ...webRoute(id),
    account,
    chat: { kind: "direct", id: chatId },
  });
  const agents = [API_ACCOUNT, WEB_ACCOUNT].map((account) =>
    routedAgent(config, { route: directOn(account, id), sender: { id, name } }),
  );
  if (isAtLeast(role, "admin")) return [...new Set([...agents, ...allAgents(config).map(([agent]) => agent)])];

  const known = await knownRoutes(tx, config, id);
  for (const identity of await listIdentities(tx, id)) {
    const { account, senderId, username, vouchedAt } = identity;
    if (!config.channels[account] || !(vouchedAt !== null || isAdmitted(identity, config))) continue;
    const sender = { id: senderId, name, username: username ?? undefined };
    // On some platforms a direct chat has an id of its own, which only a message tells.
    const routes = known.filter((route) => route.account === account);
    for (const route of routes.length > 0 ? routes : [directOn(account, senderId)])
      agents.push(routedAgent(config, { route, sender }));
  }
  return [...new Set(agents)];
}

async function knownRoutes(tx: Transaction, config: Config, personId: string): Promise<Route[]> {
  const routes: Route[] = [];
  if (!config.agents.routing.some(({ chat, topic }) => chat || topic)) return routes;
  for (const [agent] of allAgents(config)) {
    const scope = await ownScope(tx, agent, personId);
    if (scope) routes.push(...(await chatsIn(tx, scope.id)).map(({ route }) => route));
  }
  return routes;
}
