import { beginLink, cancelLink, confirmLink, getLinks, unlinkOwnIdentity } from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import { CONSOLE_ACCOUNTS, noSignals } from "@picofleet/protocol";
import { findIdentity, listIdentities } from "@picofleet/store";
import { dropLinkRequest, linkRequestOf, lockLinkRequest, saveLinkStep } from "@picofleet/store/linking/requests";
import { refuseToken } from "./login/no-token.ts";
import { describeIdentities } from "./people/describe.ts";
import { changing } from "./people/guards.ts";
import { unlink } from "./people/unlink.ts";
import { type Route, route } from "./route.ts";

export function linkingRoutes(): Route[] {
  return [
    route(getLinks, (_, { store, config, caller }) =>
      store.transaction(async (tx) => {
        const identities = describeIdentities(await listIdentities(tx, caller.id), config);
        const items = identities.filter(({ account }) => !CONSOLE_ACCOUNTS.includes(account));
        const request = await linkRequestOf(tx, caller.id);
        if (!request) return { items, request: null };
        const { state, code, joiner, expiresAt } = request;
        const known = joiner && (await findIdentity(tx, joiner.route.account, joiner.sender.id));
        const other = joiner && {
          name: known?.name ?? joiner.sender.name,
          account: joiner.route.account,
          id: joiner.sender.id,
        };
        const isCallers = caller.via !== "token" && (state === "made" || state === "confirmed");
        return { items, request: { state, other, expiresAt, code: isCallers ? code : undefined } };
      }),
    ),

    route(beginLink, (_, { store, caller }) => {
      refuseToken(caller);
      return store.transaction(async (tx) => {
        if ((await linkRequestOf(tx, caller.id))?.state === "agreed")
          throw new ApiError(409, "Another account is being linked, once its work under way has ended. Wait for that.");
        return saveLinkStep(tx, { personId: caller.id, state: "made" });
      });
    }),

    route(confirmLink, async ({ code }, { store, caller, publish }) => {
      refuseToken(caller);
      await store.transaction(async (tx) => {
        const request = await lockLinkRequest(tx, code);
        if (request?.personId !== caller.id || request.state !== "confirmed")
          throw new ApiError(404, "That request has expired or was replaced. Make a new code.");
        await saveLinkStep(tx, { ...request, state: "agreed" });
      });
      publish({ ...noSignals(), links: true });
      return {};
    }),

    route(cancelLink, async (_, { store, caller }) => {
      await store.transaction((tx) => dropLinkRequest(tx, caller.id));
      return {};
    }),

    route(unlinkOwnIdentity, ({ account }, context) =>
      changing(context, (change) => unlink(change, context.caller.id, account)),
    ),
  ];
}
