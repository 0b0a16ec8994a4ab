import { allAgents, homeFolder, loadConfig } from "@picofleet/config";
import { DEFAULT_AGENT, OperatorError, Refusal } from "@picofleet/protocol";
import type { StoreLocation, Transaction } from "@picofleet/store";
import { findShelf, listShelves, loadShelf, type Shelf, TEAM } from "@picofleet/store/memory";
import { named } from "../people/named.ts";
import { prepareHome } from "../wiring/home.ts";
import { existingStore, gatewayStore, isMissing, withStoreAt } from "../wiring/with-store.ts";

export interface Target {
  person?: string;
  group?: string;
  team?: boolean;
  agent?: string;
  json?: boolean;
}

/** One transaction on the shelf that the options name. */
export function withShelf<Result>(
  target: Target,
  use: "read" | "write",
  work: (shelf: Shelf, tx: Transaction) => Promise<Result> | Result,
): Promise<Result> {
  if ([target.person, target.group, target.team].filter(Boolean).length !== 1) {
    throw new OperatorError(
      'Say whose memory, with one of --person ACCOUNT:ID, --group ACCOUNT:ID and --team. "picofleet memory list" shows whose there are.',
    );
  }
  if (target.team && target.agent) throw new OperatorError("All agents share the team's memory. Leave --agent out.");
  const location =
    target.team && use === "write" ? storeForTeam() : existingStore(homeFolder(process.env), process.env);
  return withStoreAt(location, async (tx) => work(await loadShelf(tx, await shelfNamed(tx, target, use)), tx)).catch(
    (error: unknown) => {
      throw error instanceof Refusal ? new OperatorError(error.message) : error;
    },
  );
}

/** Team memory can be written before the first start, though not to a home that has no config. */
function storeForTeam(): StoreLocation {
  const home = homeFolder(process.env);
  const location = gatewayStore(home, process.env);
  if (!location.url && isMissing(location.file)) {
    loadConfig(home, process.env);
    prepareHome(home, process.env);
  }
  return location;
}

async function shelfNamed(tx: Transaction, target: Target, use: "read" | "write"): Promise<string> {
  if (target.team) return TEAM;
  const kind = target.person ? "person" : "group";
  const typed = (target.person ?? target.group ?? "").trim();
  const owners = (await listShelves(tx)).filter((each) => each.kind === kind);
  const [owner, another] = named(owners, typed, ({ id }) => id);
  if (!owner || another) {
    const problem = owner ? `More than one ${kind} is` : `No ${kind} is`;
    throw new OperatorError(`${problem} known as "${typed}". Write ACCOUNT:ID, as "picofleet memory list" shows them.`);
  }
  const used = Object.keys(owner.memories);
  if (!target.agent && used.length > 1) {
    throw new OperatorError(`That ${kind} talks to several agents. Add --agent with one of: ${used.join(", ")}.`);
  }
  const agent = target.agent?.toLowerCase() ?? used[0] ?? DEFAULT_AGENT;
  if (used.includes(agent)) return findShelf(tx, agent, owner);
  const config = loadConfig(homeFolder(process.env), process.env);
  const agents = allAgents(config).map(([name]) => name);
  if (!agents.includes(agent))
    throw new OperatorError(`There is no agent "${agent}". Choose from: ${agents.join(", ")}.`);
  return findShelf(tx, agent, owner, use === "write" ? config.executor.shards : undefined);
}
