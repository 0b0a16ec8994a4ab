import { approvePairing, declinePairingRequest, listPairingRequests } from "@picofleet/api";
import { ApiError, type OutputOf } from "@picofleet/api/calls";
import {
  addReply,
  declinePairing,
  findIdentity,
  listIdentities,
  listPairings,
  type Pairing,
  pairPerson,
  type Transaction,
  takePairing,
} from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { restoreAccess } from "@picofleet/store/console/people";
import { checkRole, type Route, route } from "../route.ts";
import { standsAlone } from "./describe.ts";
import { changing, personToChange } from "./guards.ts";

type Described = OutputOf<"GET /api/pairings">["items"][number];

async function describe(tx: Transaction, { code, route: { account }, sender, askedAt }: Pairing): Promise<Described> {
  const personId = (await findIdentity(tx, account, sender.id))?.personId ?? null;
  return {
    code,
    account,
    senderId: sender.id,
    name: sender.name,
    username: sender.username ?? null,
    askedAt,
    personId,
  };
}

function unknown(code: string): ApiError {
  return new ApiError(
    404,
    `"${code}" is not a pairing code, or is used or expired. "picofleet people" lists the codes.`,
  );
}

export function pairingRoutes(): Route[] {
  return [
    route(listPairingRequests, ({ cursor = "", limit }, { store }) =>
      store.transaction(async (tx) => {
        const [, askedAt = 0, code = ""] = /^(\d{1,15})-(\w+)$/.exec(cursor) ?? [];
        const found = await listPairings(tx, limit + 1, { askedAt: Number(askedAt), code });
        const items: Described[] = [];
        for (const pairing of found.slice(0, limit)) items.push(await describe(tx, pairing));
        const last = found.length > limit ? items.at(-1) : undefined;
        return { items, next: last && `${last.askedAt}-${last.code}` };
      }),
    ),

    route(approvePairing, ({ code, role: asked }, context) =>
      changing(context, async (change) => {
        const { tx, config, caller, signals } = change;
        checkRole(asked, caller);
        const pairing = await takePairing(tx, code);
        if (!pairing) throw unknown(code);
        const { route: chat, sender } = pairing;
        const known = await findIdentity(tx, chat.account, sender.id);
        if (known) await personToChange(change, known.personId);
        const others = known?.removedAt === null ? await listIdentities(tx, known.personId) : [];
        const role = others.find((each) => each.account !== chat.account && standsAlone(each, config))?.role ?? asked;
        await pairPerson(tx, chat.account, sender, role);
        const admitted = await describe(tx, pairing);
        const subjectId = admitted.personId ?? "";
        await restoreAccess(tx, subjectId);
        await audit(tx, caller.id, { action: "pairing.approve", subjectId, detail: { account: chat.account, role } });
        signals.chats.push(
          await addReply(tx, { route: chat, markdown: "You are in. What can I do for you?", answers: [] }, null),
        );
        return { ...admitted, role };
      }),
    ),

    route(declinePairingRequest, ({ code }, context) =>
      changing(context, async ({ tx, caller }) => {
        const pairing = await declinePairing(tx, code);
        if (!pairing) throw unknown(code);
        const detail = { account: pairing.route.account, sender: pairing.sender.id };
        await audit(tx, caller.id, { action: "pairing.decline", detail });
      }),
    ),
  ];
}
