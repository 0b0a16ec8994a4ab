import {
  deleteMemory,
  editMemory,
  exportMemory,
  importMemory,
  listMemories,
  listOwnAgents,
  saveMemory,
} from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import { allAgents } from "@picofleet/config";
import { DEFAULT_AGENT } from "@picofleet/protocol";
import type { Transaction } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { ownScope } from "@picofleet/store/console/own";
import {
  type Change,
  findShelf,
  fromMarkdown,
  loadShelf,
  planDelete,
  planEdit,
  planImport,
  planSave,
  type Shelf,
  type ShelvedMemory,
  searchShelves,
  TEAM,
  toMarkdown,
  USER_FILE,
} from "@picofleet/store/memory";
import { agentNamed } from "./agents.ts";
import { type Context, checkRole, type Route, route } from "./route.ts";

type Which = { shelf: "own" | "team"; agent: string };

export function memoryRoutes(): Route[] {
  return [
    route(listOwnAgents, (_, { store, config, caller }) =>
      store.transaction(async (tx) => {
        const agents = [];
        for (const [agent] of allAgents(config)) if (await ownScope(tx, agent, caller.id)) agents.push(agent);
        return { agents: agents.length > 0 ? agents : [DEFAULT_AGENT] };
      }),
    ),

    // A shelf is bounded and read whole, so a position is cursor enough.
    route(listMemories, async ({ query, cursor, limit, ...which }, context) => {
      const shelf = await context.store.transaction((tx) => open(tx, which, context));
      const all = query.trim()
        ? searchShelves([shelf], query).map(({ memory }) => memory)
        : shelf.memories.toReversed().sort((a, b) => Number(b.id === USER_FILE) - Number(a.id === USER_FILE));
      const from = Number.parseInt(cursor ?? "", 10) || 0;
      return { items: all.slice(from, from + limit), next: from + limit < all.length ? `${from + limit}` : undefined };
    }),

    route(saveMemory, ({ kind, text, ...which }, context) =>
      change(which, context, (shelf) => planSave(shelf, { kind, day: null, text }, context.caller.id)),
    ),
    route(editMemory, async ({ id, text, ...which }, context) => {
      await change(which, context, (shelf) => planEdit(shelf, memoryOn(shelf, id), text, context.caller.id));
      return {};
    }),
    route(deleteMemory, async ({ id, ...which }, context) => {
      await change(which, context, (shelf) => planDelete(shelf, memoryOn(shelf, id)));
      return {};
    }),
    route(importMemory, ({ markdown, ...which }, context) =>
      change(which, context, (shelf) => planImport(shelf, fromMarkdown(markdown), context.caller.id)),
    ),

    route(exportMemory, async (which, context) => {
      const { memories } = await context.store.transaction((tx) => open(tx, which, context));
      return { type: "text/markdown; charset=utf-8", body: toMarkdown(memories), fileName: "MEMORY.md" };
    }),
  ];
}

/** Given `shards`, it makes the scope of somebody who has not written yet. */
async function open(
  tx: Transaction,
  { shelf, agent }: Which,
  { config, caller }: Context,
  shards?: number,
): Promise<Shelf> {
  if (shelf === "team") return loadShelf(tx, TEAM);
  agentNamed(config, agent);
  return loadShelf(tx, await findShelf(tx, agent, { key: [caller.id] }, shards));
}

function change<Made extends Change>(which: Which, context: Context, plan: (shelf: Shelf) => Made): Promise<Made> {
  const { store, config, caller } = context;
  if (which.shelf === "team") checkRole("admin", caller);
  return store.transaction(async (tx) => {
    const made = plan(await open(tx, which, context, config.executor.shards));
    await made.write(tx);
    if (which.shelf === "team") await audit(tx, caller.id, { action: "team-memory.change" });
    return made;
  });
}

function memoryOn(shelf: Shelf, id: string): ShelvedMemory {
  const memory = shelf.byId.get(id);
  if (!memory) throw new ApiError(404, "There is no such memory. It may have been deleted.");
  return memory;
}
