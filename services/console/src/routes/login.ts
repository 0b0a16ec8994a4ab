import { createToken, getMe, invite, logIn, logOut } from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import { addWebPerson } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { addLink, addLogin, endLogin, takeLink } from "@picofleet/store/console/logins";
import { clearLoginCookie, setLoginCookie } from "../http/cookie.ts";
import { ownOrigin } from "../http/origin.ts";
import { checkRole, type Route, route } from "./route.ts";

const INVITATION_MS = 7 * 86_400_000;

export function loginRoutes(): Route[] {
  return [
    route(getMe, async (_, { caller }) => caller),

    route(logIn, async ({ code }, { store, http, config }) => {
      const { secret } = await store.transaction(async (tx) => {
        const link = await takeLink(tx, code);
        if (!link) throw new ApiError(401, "This link is used or has expired. Ask for a new one.");
        return addLogin(tx, link.personId ?? (await addWebPerson(tx, link.name, link.role)), "browser", "Browser");
      });
      setLoginCookie(http(), config, secret);
      return {};
    }),

    route(logOut, async (_, { store, http, config, caller: { id, loginId } }) => {
      if (loginId) await store.transaction((tx) => endLogin(tx, id, loginId));
      clearLoginCookie(http(), config);
      return {};
    }),

    route(invite, async ({ name, role }, { store, caller, config, http }) => {
      checkRole(role, caller);
      const { code, expiresAt } = await store.transaction(async (tx) => {
        await audit(tx, caller.id, { action: "person.invite", detail: { role } });
        return addLink(tx, { personId: null, name, role }, INVITATION_MS);
      });
      // A fragment reaches no server's log.
      return { url: `${ownOrigin(http().request, config)}/login#${code}`, expiresAt };
    }),

    route(createToken, async ({ name }, { store, caller }) => {
      const { id, secret } = await store.transaction((tx) => addLogin(tx, caller.id, "token", name));
      return { id, token: secret };
    }),
  ];
}
