import { type Config, isAtLeast } from "@picofleet/config";
import { hasAccess } from "@picofleet/jobs";
import { OIDC_ACCOUNT, type Signals, WEB_ACCOUNT } from "@picofleet/protocol";
import { addReply, findIdentity, listIdentities, type Person, type Transaction } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { lockPerson, mergePeople, vouchFor } from "@picofleet/store/linking/people";
import { dropLinkRequest, type Joiner, lockLinkRequest } from "@picofleet/store/linking/requests";
import { identitiesOfJoiner, linkObstacle } from "./obstacles.ts";

const LINKED = "Linked. You now have one memory, and the same files and jobs, in both places.";

/** Carries out a request that both sides have agreed to, unless it has to wait. */
export async function joinPeople(tx: Transaction, config: Config, code: string, signals: Signals): Promise<void> {
  const request = await lockLinkRequest(tx, code);
  if (!request?.joiner) return;
  const { personId, joiner } = request;
  const known = await findIdentity(tx, joiner.route.account, joiner.sender.id);
  for (const id of [personId, known?.personId ?? personId].sort()) await lockPerson(tx, id);

  const obstacle = await linkObstacle(tx, config, personId, joiner);
  if (!obstacle && !(await join(tx, config, personId, joiner, signals))) return;
  await dropLinkRequest(tx, personId);
  for (const route of [joiner.route, request.route]) {
    if (route) signals.chats.push(await addReply(tx, { route, markdown: obstacle ?? LINKED, answers: [] }, null));
  }
}

async function join(
  tx: Transaction,
  config: Config,
  makerId: string,
  joiner: Joiner,
  signals: Signals,
): Promise<boolean> {
  const [makers, joiners] = [await listIdentities(tx, makerId), await identitiesOfJoiner(tx, joiner)];
  const [[maker], [other]] = [makers, joiners];
  const { account } = joiner.route;
  let personId = makerId;
  if (maker && other) {
    // Somebody who has lost access brings their data, but not their old role.
    const role = hasAccess(joiners, config) && isAtLeast(other.role, maker.role) ? other.role : maker.role;
    // The web app's chats are named by their person's id.
    const [leaving, staying] = isOnWeb(joiners) && !isOnWeb(makers) ? [maker, other] : [other, maker];
    if (!(await mergePeople(tx, { leaving, staying, role }, signals))) return false;
    personId = staying.personId;
  }
  const own = joiners.filter((identity) => identity.account === account);
  if (account !== WEB_ACCOUNT && !hasAccess(own, config)) await vouchFor(tx, account, joiner.sender, personId);
  await audit(tx, personId, { action: "identity.link", subjectId: personId, detail: { account } });
  return true;
}

function isOnWeb(identities: Person[]): boolean {
  return identities.some(({ account }) => account === WEB_ACCOUNT || account === OIDC_ACCOUNT);
}
