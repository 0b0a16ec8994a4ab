import { invite, listOpenInvitations, revokeInvitation } from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import { type Config, isAtLeast } from "@picofleet/config";
import { admittedPerson } from "@picofleet/jobs";
import type { Role } from "@picofleet/protocol";
import type { Transaction } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { addLink, endLink, type Link, linkUrl, listInvitations } from "@picofleet/store/console/login/links";
import { ownOrigin } from "../../http/origin.ts";
import { checkRole, type Route, route } from "../route.ts";
import { refuseToken } from "./no-token.ts";

const MAX_INVITATIONS = 200;

type Invitation = { id: string; name: string; role: Role; by: string; expiresAt: number };

/** Undefined if its maker could not make it now. */
export async function standingInvitation(
  tx: Transaction,
  config: Config,
  { id, makerId, name, role, expiresAt }: Link,
): Promise<Invitation | undefined> {
  const maker = makerId && (await admittedPerson(tx, config, makerId));
  if (!maker || !name || !role || !isAtLeast(maker.role, "admin") || !isAtLeast(maker.role, role)) return undefined;
  return { id, name, role, expiresAt, by: maker.name };
}

async function openInvitations(tx: Transaction, config: Config): Promise<Invitation[]> {
  const open: Invitation[] = [];
  for (const link of await listInvitations(tx)) {
    const invitation = await standingInvitation(tx, config, link);
    if (invitation) open.push(invitation);
  }
  return open;
}

export function invitationRoutes(): Route[] {
  return [
    route(invite, async (asked, { store, caller, config, http }) => {
      refuseToken(caller);
      checkRole(asked.role, caller);
      const origin = ownOrigin(http().request, config);
      return store.transaction(async (tx) => {
        if ((await openInvitations(tx, config)).length >= MAX_INVITATIONS)
          throw new ApiError(
            409,
            `${MAX_INVITATIONS} invitations are open. Withdraw some, or wait until they are used.`,
          );
        const { id, code, expiresAt } = await addLink(tx, {
          kind: "invitation",
          makerId: caller.id,
          source: caller.source,
          ...asked,
        });
        await audit(tx, caller.id, { action: "person.invite", detail: { invitation: id, role: asked.role } });
        return { id, url: linkUrl(origin, code), expiresAt };
      });
    }),

    route(listOpenInvitations, async (_, { store, config }) => ({
      items: await store.transaction((tx) => openInvitations(tx, config)),
    })),

    route(revokeInvitation, ({ id }, { store, caller }) =>
      store.transaction(async (tx) => {
        const role = (await listInvitations(tx)).find((link) => link.id === id)?.role;
        if (role) checkRole(role, caller);
        if (!role || !(await endLink(tx, id))) throw new ApiError(404, "That invitation is used or has expired.");
        await audit(tx, caller.id, { action: "invitation.revoke", detail: { invitation: id, role } });
        return {};
      }),
    ),
  ];
}
