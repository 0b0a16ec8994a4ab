import { getWaysIn, logIn, previewLink } from "@picofleet/api";
import { ApiError } from "@picofleet/api/calls";
import type { Config } from "@picofleet/config";
import { admittedPerson } from "@picofleet/jobs";
import type { Role } from "@picofleet/protocol";
import { addWebPerson, operatorId, type Transaction } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { readFact, settleFact } from "@picofleet/store/console/login/facts";
import { endLink, findLink, type Link } from "@picofleet/store/console/login/links";
import { setOwnName } from "@picofleet/store/console/login/logins";
import { type Route, route, type Surroundings } from "../route.ts";
import type { Attempt } from "./attempts.ts";
import { logBrowserIn } from "./browsers.ts";
import { standingInvitation } from "./invitations.ts";

type Offer = Pick<Link, "id" | "kind" | "personId" | "source"> & { name: string; role: Role };

export function linkRoutes(attempt: Attempt): Route[] {
  return [
    route(getWaysIn, async (_, { store, config }) => ({
      isClaimed: (await store.transaction((tx) => readFact(tx, "claimed"))) !== undefined,
      oidcLabel: config.console.oidc?.label,
    })),

    route(previewLink, ({ code }, context) => attempt(context, () => offerOf(context, code))),

    route(logIn, ({ code, name }, context) =>
      attempt(context, async () => {
        const offer = await offerOf(context, code);
        // An invitation's source is its maker's account, and not the new person's.
        const source = offer.kind === "login" ? offer.source : null;
        await logBrowserIn(context, "link", async (tx) => ({
          id: await accept(tx, offer, name),
          role: offer.role,
          source,
        }));
        return {};
      }),
    ),
  ];
}

function spent(): ApiError {
  return new ApiError(401, "This link is used or has expired. Ask for a new one.");
}

async function offerOf({ store, config }: Surroundings, code: string): Promise<Offer> {
  const offer = await store.transaction(async (tx) => {
    const link = await findLink(tx, code);
    const who = link && (await personBehind(tx, config, link));
    return link && who && { ...link, name: who.name, role: who.role };
  });
  if (!offer) throw spent();
  return offer;
}

async function personBehind(
  tx: Transaction,
  config: Config,
  link: Link,
): Promise<Pick<Offer, "name" | "role"> | undefined> {
  if (link.personId) return admittedPerson(tx, config, link.personId);
  if (link.kind === "invitation") return standingInvitation(tx, config, link);
  return (await readFact(tx, "claimed")) ? undefined : { name: "", role: "owner" };
}

/** Gives the person's id. */
async function accept(tx: Transaction, offer: Offer, name: string | undefined): Promise<string> {
  if (!(await endLink(tx, offer.id))) throw spent();
  if (offer.personId) return offer.personId;
  if (offer.kind === "invitation") {
    const id = await addWebPerson(tx, name ?? offer.name, offer.role);
    const detail = { via: "invitation", invitation: offer.id, role: offer.role };
    await audit(tx, id, { action: "person.join", detail });
    return id;
  }
  if (!(await settleFact(tx, "claimed", "yes"))) throw spent();
  // The terminal's person, so that both have one memory.
  const id = await operatorId(tx);
  if (name) await setOwnName(tx, id, name);
  await audit(tx, id, { action: "console.claim" });
  return id;
}
