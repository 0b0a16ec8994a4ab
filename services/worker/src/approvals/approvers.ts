import { type Config, isAtLeast } from "@picofleet/config";
import { hasAccess } from "@picofleet/jobs";
import { OIDC_ACCOUNT, ROLES, type Role, type Route, WEB_ACCOUNT, webRoute } from "@picofleet/protocol";
import { directRouteOf, listPeopleInRole, type Person, type Transaction } from "@picofleet/store";

const MAX_ASKED = 10;

/**
 * The direct chats in which to ask, the most trusted people's first, or undefined if nobody could see the request.
 * Each is asked once: in a chat app, or else in the web app. The terminal is not among them, since nobody may be looking at it for days.
 */
export async function approversChats(
  tx: Transaction,
  config: Config,
  approver: Role,
  origin: Route,
): Promise<Route[] | undefined> {
  let trusted: Person[] = [];
  for (const role of ROLES) if (isAtLeast(role, approver)) trusted = trusted.concat(await listPeopleInRole(tx, role));
  const entitled = stillAdmitted(trusted, config);
  const routes: Route[] = [];
  for (const [personId, identities] of Map.groupBy(trusted, (each) => each.personId)) {
    let route: Route | undefined;
    for (const { account } of stillAdmitted(identities, config)) route ??= await directRouteOf(tx, personId, account);
    const isOnWeb = identities.some(({ account }) => account === WEB_ACCOUNT || account === OIDC_ACCOUNT);
    if (isOnWeb && hasAccess(identities, config)) route ??= webRoute(personId);
    if (route && routes.push(route) === MAX_ASKED) break;
  }
  const mayBeInGroup = origin.chat.kind === "group" && entitled.some(({ account }) => account === origin.account);
  return routes.length > 0 || mayBeInGroup ? routes : undefined;
}

/** Those of all identities that may still write in a chat app. */
export function stillAdmitted(identities: Person[], config: Config): Person[] {
  const byPerson = Map.groupBy(identities, ({ personId }) => personId);
  const isVouchedFor = ({ account, vouchedAt, personId }: Person): boolean =>
    vouchedAt !== null && Object.hasOwn(config.channels, account) && hasAccess(byPerson.get(personId) ?? [], config);
  return identities.filter((each) => each.removedAt === null && (isPairedOrListed(each, config) || isVouchedFor(each)));
}

/** A username is not stored and can pass to somebody else, so an entry of that kind proves nothing here. */
function isPairedOrListed({ account, senderId, pairedAt }: Person, { channels }: Config): boolean {
  const listed = channels[account]?.allow_from;
  return listed !== undefined && (pairedAt !== null || listed.includes("*") || listed.includes(senderId));
}
