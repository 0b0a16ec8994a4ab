import { Refusal } from "@picofleet/protocol";
import type { Transaction } from "@picofleet/store";
import { type Draft, findShelf, loadShelf, planImport, type Shelf } from "@picofleet/store/memory";
import { counted } from "../../backup/progress.ts";
import { type Chats, OTHERS_AGENT } from "./chats.ts";
import type { Owner } from "./owner.ts";
import { keyOf, type Settled, type Step } from "./step.ts";

/** The owner's scope under that agent. Given `shards`, it is made if need be. */
export function ownersScope(tx: Transaction, agent: string, { personId }: Owner, shards?: number): Promise<string> {
  return findShelf(tx, agent, { key: [personId] }, shards);
}

export async function planMemory(move: Settled, owner: Owner, chats: Chats): Promise<Step[]> {
  const { plan, source, ledger, config } = move;
  const steps: Step[] = [];
  for (const [agent, memories] of Map.groupBy(plan.memories, (memory) => memory.agent)) {
    const item = { area: "memory", what: `the memory of ${agent}` } as const;
    const keyFor = ({ day, text }: Draft, id = owner.personId): string => keyOf("memory", agent, id, day, text);
    const all = memories.flatMap(({ what, drafts, isMixed }) => {
      if (!move.hasAgent(agent)) return source.leave("memory", what, `There is no agent ${agent}.`) ?? [];
      if (chats.isOthersAgent(agent)) return source.leave("memory", what, OTHERS_AGENT) ?? [];
      if (!isMixed || chats.isOwnerAlone) return drafts;
      return source.leave("memory", what, "It sums up conversations that may be other people's.") ?? [];
    });
    // Where not all fit, lasting facts come first, and then the newest notes.
    const wanted = all
      .filter((draft) => !owner.allIds.some((id) => ledger.has(keyFor(draft, id))))
      .sort((a, b) => (b.day ?? "9").localeCompare(a.day ?? "9"));
    if (wanted.length < all.length) steps.push({ ...item, status: "earlier" });
    if (wanted.length === 0) continue;
    const shelf = await move.store.transaction(async (tx) => loadShelf(tx, await ownersScope(tx, agent, owner)));
    const { drafts, refusal } = fitting(shelf, wanted);
    if (refusal)
      source.leave("memory", `${counted(wanted.length - drafts.length, "memory", "memories")} of ${agent}`, refusal);
    if (drafts.length === 0) continue;
    const notes = drafts.filter(({ kind }) => kind === "note").length;
    steps.push({
      area: "memory",
      what: `${counted(drafts.length - notes, "fact")} and ${counted(notes, "dated note")}, for ${agent}`,
      status: "new",
      write: (store) =>
        store.transaction(async (tx) => {
          const own = await loadShelf(tx, await ownersScope(tx, agent, owner, config.executor.shards));
          // The last one saved counts as the newest.
          await planImport(
            own,
            drafts.toSorted((a, b) => (a.day ?? "9").localeCompare(b.day ?? "9")),
            owner.personId,
          ).write(tx);
          for (const draft of drafts) await ledger.mark(tx, keyFor(draft));
        }),
    });
  }
  return steps;
}

/** The longest start of `wanted` that the shelf takes. */
function fitting(shelf: Shelf, wanted: Draft[]): { drafts: Draft[]; refusal?: string } {
  let [taken, refused] = [0, wanted.length + 1];
  let refusal: string | undefined;
  for (let count = wanted.length; count > taken; count = Math.floor((taken + refused) / 2)) {
    try {
      planImport(shelf, wanted.slice(0, count), null);
      taken = count;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      [refused, refusal] = [count, error.message];
    }
  }
  return { drafts: wanted.slice(0, taken), refusal };
}
