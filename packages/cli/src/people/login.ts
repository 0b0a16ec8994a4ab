import { homeFolder, loadConfig } from "@picofleet/config";
import { admittedPerson } from "@picofleet/jobs";
import { OperatorError, printable } from "@picofleet/protocol";
import { listPeople, operatorId, type Transaction } from "@picofleet/store";
import { audit } from "@picofleet/store/console/audit";
import { readFact } from "@picofleet/store/console/login/facts";
import { addLink, CLAIM_HOURS, LOGIN_LINK_MINUTES, linkUrl } from "@picofleet/store/console/login/links";
import { remoteAddress } from "../api/address.ts";
import { withStore } from "../wiring/with-store.ts";
import { named } from "./named.ts";

/** It needs the database itself, and so is never open to a token. The link alone goes to standard output. */
export async function printLoginLink(typed: string | undefined, { json }: { json?: boolean }): Promise<void> {
  if (remoteAddress(process.env))
    throw new OperatorError('"picofleet people login" works only on the deployment\'s own machine. Run it there.');
  const config = loadConfig(homeFolder(process.env), process.env);
  const { note, ...link } = await withStore(async (tx) => {
    const address = config.console.public_url ?? (await readFact(tx, "address"));
    if (!address) throw new OperatorError("The console has not run on this database yet. Start it first.");
    const { origin } = new URL(address);
    if (typed === undefined && !(await readFact(tx, "claimed"))) {
      const { code, expiresAt } = await addLink(tx, { kind: "claim" });
      return {
        url: linkUrl(origin, code),
        expiresAt,
        note: `To become the owner, open this within ${CLAIM_HOURS} hours:`,
      };
    }
    const personId = typed === undefined ? await operatorId(tx) : await idOf(tx, typed.trim());
    const person = await admittedPerson(tx, config, personId);
    if (!person)
      throw new OperatorError(
        `"${typed}" has no access. Give it back first: "picofleet people" shows how they had it.`,
      );
    await audit(tx, await operatorId(tx), { action: "login.link", subjectId: personId, detail: { via: "command" } });
    const { code, expiresAt } = await addLink(tx, { kind: "login", personId });
    const note = `This logs in as ${person.name} (${person.role}), once, within ${LOGIN_LINK_MINUTES} minutes:`;
    return { url: linkUrl(origin, code), expiresAt, note };
  });
  if (!json) console.error(printable(note));
  console.log(json ? JSON.stringify(link) : link.url);
}

async function idOf(tx: Transaction, typed: string): Promise<string> {
  const people = await listPeople(tx);
  if (people.some(({ personId }) => personId === typed)) return typed;
  const byId = named(people, typed, ({ senderId }) => senderId);
  const found = byId.length > 0 ? byId : people.filter(({ name }) => name.toLowerCase() === typed.toLowerCase());
  const [id, another] = new Set(found.map(({ personId }) => personId));
  if (id && !another) return id;
  throw new OperatorError(
    `${id ? "More than one person is" : "Nobody is"} known as "${typed}". Give a name or ACCOUNT:ID, as "picofleet people" lists them.`,
  );
}
