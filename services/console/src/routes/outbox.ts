import { dropReplies, listOutbox, readReplies, retryReplies } from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import { chatKey, noSignals, unquoted, withoutLoginCodes } from "@picofleet/protocol";
import { dropDeadLetter, retryDeadLetter, type Transaction } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import {
  dropWaitingReply,
  findUnsent,
  hurryReply,
  lastReplyId,
  listUnsent,
  type ReplyState,
  type UnsentReply,
} from "@picofleet/store/console/outbox";
import { type Context, type Route, route } from "./route.ts";

/** A retry locks its session, whose chat waits until the transaction ends. */
const BATCH = 100;

const ACTIONS = {
  retry: { dead: retryDeadLetter, waiting: hurryReply },
  drop: { dead: dropDeadLetter, waiting: dropWaitingReply },
};

type Choice = { state: ReplyState; ids?: number[] };

export function outboxRoutes(): Route[] {
  return [
    route(listOutbox, async ({ cursor = "0", state, limit }, { store }) => {
      const rows = await store.transaction((tx) => listUnsent(tx, { after: Number(cursor), state, limit: limit + 1 }));
      const items = rows.slice(0, limit).map(({ reply, error, unconfirmed, ...row }) => ({
        ...row,
        account: reply.route.account,
        chat: reply.route.chat,
        problem: error ? unquoted(error, reply) : undefined,
        mayHaveArrived: row.state === "dead" && unconfirmed > 0,
        fileBytes: reply.file?.bytes,
        turnId: reply.records?.[0],
      }));
      return { items, next: rows.length > limit ? String(items.at(-1)?.id) : undefined };
    }),

    route(retryReplies, (choice, context) => settle("retry", choice, context)),
    route(dropReplies, (choice, context) => settle("drop", choice, context)),

    route(readReplies, ({ ids }, { store, caller }) =>
      store.transaction(async (tx) => {
        const items = [];
        for (const id of new Set(ids)) {
          const found = await findUnsent(tx, id);
          if (!found) continue;
          await auditReply(tx, caller.id, "read", found);
          const { markdown, file } = found.reply;
          items.push({
            id,
            text: withoutLoginCodes(markdown),
            fileName: file?.name,
            problem: found.error ?? undefined,
          });
        }
        return { items };
      }),
    ),
  ];
}

async function settle(action: keyof typeof ACTIONS, choice: Choice, context: Context): Promise<{ count: number }> {
  const { store, caller, publish } = context;
  let count = 0;
  for await (const batch of batchesOf(choice, context)) {
    const signals = noSignals();
    await store.transaction(async (tx) => {
      for (const unsent of batch) {
        if (!(await ACTIONS[action][choice.state](tx, unsent.id))) continue;
        await auditReply(tx, caller.id, action, unsent);
        signals.chats.push(chatKey(unsent.reply.route.account, unsent.reply.route.chat));
        count++;
      }
    });
    publish(signals);
  }
  return { count };
}

async function* batchesOf({ state, ids }: Choice, { store }: Context): AsyncGenerator<UnsentReply[]> {
  if (ids) {
    const named = await store.transaction((tx) => findAll(tx, state, ids));
    while (named.length > 0) yield named.splice(0, BATCH);
    return;
  }
  // One that is retried gets a new id, and may be dead again before this has ended.
  const last = await store.transaction(lastReplyId);
  for (let after = 0; after < last; ) {
    const batch = await store.transaction((tx) => listUnsent(tx, { after, state, limit: BATCH }));
    yield batch.filter(({ id }) => id <= last);
    after = batch.at(-1)?.id ?? last;
  }
}

async function findAll(tx: Transaction, state: ReplyState, ids: number[]): Promise<UnsentReply[]> {
  const all: UnsentReply[] = [];
  for (const id of [...new Set(ids)].sort((a, b) => a - b)) {
    const found = await findUnsent(tx, id);
    if (found?.state !== state)
      throw new ApiError(
        404,
        `${id} is no ${state === "dead" ? "dead letter" : "waiting reply"}, so nothing was changed.`,
      );
    all.push(found);
  }
  return all;
}

function auditReply(tx: Transaction, actorId: string, verb: string, unsent: UnsentReply): Promise<void> {
  const { id, state, person, reply } = unsent;
  const detail = { id, state, account: reply.route.account };
  return audit(tx, actorId, { action: `reply.${verb}`, subjectId: person?.id, detail });
}
