import { getTurn, listTurnAccounts, listTurns } from "@picofleet/api";
import { ApiError, type OutputOf } from "@picofleet/api/calls";
import { CONSOLE_ACCOUNTS, type TurnStep, unquoted } from "@picofleet/protocol";
import { MAX_STEPS_LENGTH, type Transaction } from "@picofleet/store";
import {
  chatOf,
  findTurnRow,
  firstInLine,
  listTurnRows,
  standingOf,
  type TurnRow,
} from "@picofleet/store/console/turns";
import { type Route, route } from "./route.ts";
import { openState, timelineOf } from "./turns-timeline.ts";

type Turn = Omit<OutputOf<"GET /api/turns/:id">, "steps" | "isCut" | "now">;

export function turnRoutes(): Route[] {
  return [
    route(listTurns, (filter, { store }) =>
      store.transaction(async (tx) => {
        const rows = await listTurnRows(tx, { ...filter, limit: filter.limit + 1 });
        const items: Turn[] = [];
        for (const row of rows.slice(0, filter.limit)) items.push(await describe(tx, row));
        return { items, next: rows.length > filter.limit ? items.at(-1)?.id : undefined };
      }),
    ),

    route(listTurnAccounts, async (_, { config }) => ({
      accounts: [...Object.keys(config.channels), ...CONSOLE_ACCOUNTS],
    })),

    route(getTurn, ({ id }, { store }) =>
      store.transaction(async (tx) => {
        const row = await findTurnRow(tx, id);
        if (!row) throw new ApiError(404, "There is no such turn. Only recent ones are kept, for a week at most.");
        const [turn, now] = [await describe(tx, row), Date.now()];
        return {
          ...turn,
          steps: timelineOf(turn, stepsOf(row), now),
          isCut: row.steps.length >= MAX_STEPS_LENGTH,
          now,
        };
      }),
    ),
  ];
}

function stepsOf({ steps }: TurnRow): TurnStep[] {
  return steps.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
}

/** What is still under way is not recorded as it changes. It is read from the session and the outbox. */
async function describe(tx: Transaction, row: TurnRow): Promise<Turn> {
  const { id, source, account, outcome, delivery, personId, createdAt, updatedAt } = row;
  const state = outcome === "open" ? openState(await standingOf(tx, row), stepsOf(row)) : outcome;
  // A question about an approval can be held up, too.
  const isInLine = delivery === "pending" || state === "awaiting-approval";
  const first = isInLine ? await firstInLine(tx, row.chat) : undefined;
  const pending = !first ? "lost" : first.error ? "blocked" : "sending";
  return {
    ...{ id, source, account, state, createdAt },
    name: row.name ?? undefined,
    person: personId === null ? undefined : { id: personId, name: row.personName ?? "" },
    senderId: row.senderId ?? undefined,
    sessionId: row.conversation ?? undefined,
    chat: chatOf(row.chat),
    delivery: delivery === "pending" ? pending : (delivery ?? undefined),
    problem: first?.error ? unquoted(first.error, first.reply) : undefined,
    endedAt: state === "lost" || (outcome !== "open" && !first) ? updatedAt : undefined,
  };
}
