import type { Call } from "@picofleet/api/calls";
import { OperatorError, printable } from "@picofleet/protocol";
import { withApi } from "../api/index.ts";
import { printJson, printTable } from "../print.ts";
import { UsageError } from "../usage-error.ts";
import { allPeople, everyItem, identityIn, type Person, personNamed, personOn, roleNamed } from "./find.ts";

type Output = { json?: boolean };

const ADMISSIONS: Record<Person["identities"][number]["admission"], string> = {
  operator: "console token",
  paired: "paired",
  listed: "while in allow_from",
  linked: "linked",
  none: "none",
};

function report({ json }: Output, value: object, sentence: string): void {
  if (json) printJson(value);
  else console.log(printable(sentence));
}

export async function showPeople({ json, search, role }: Output & { search?: string; role?: string }): Promise<void> {
  const filter = { search: search || undefined, role: role === undefined ? undefined : roleNamed(role) };
  const isFiltered = Boolean(filter.search || filter.role);
  const { people, pairings } = await withApi(async ({ call }) => ({
    people: await allPeople(call, filter),
    pairings: isFiltered ? [] : await everyItem((page) => call("GET /api/pairings", page)),
  }));
  if (json) return printJson({ people, pairings });
  const rows = [
    ...people.flatMap(({ identities, role, access, name }) =>
      identities.map(({ account, id, admission }) => {
        const how = access === "active" ? ADMISSIONS[admission] : access === "removed" ? access : ADMISSIONS.none;
        return [account, id, role, how, name];
      }),
    ),
    ...pairings.map(({ code, account, senderId, name }) => [account, senderId, "stranger", `code ${code}`, name]),
  ];
  if (rows.length === 0) console.log(isFiltered ? "Nobody matches." : "Nobody has written yet.");
  else printTable([["ACCOUNT", "ID", "ROLE", "ACCESS", "NAME"], ...rows]);
}

/** The last word is the role. */
export function changeRole(words: string[], output: Output): Promise<void> {
  const who = words.slice(0, -1);
  if (who.length === 0) throw new UsageError('Name a person and a role, as in "telegram:100001 admin".');
  const role = roleNamed(words.at(-1) ?? "");
  async function personAt(call: Call, { account, id }: { account: string; id: string }): Promise<Person> {
    const person = await personOn(call, account, id);
    if (person) return person;
    throw new OperatorError(
      `Nobody with the id "${id}" has been admitted on "${account}". "picofleet people" lists those who have written, and a stranger gets a role with "picofleet people approve CODE --role ${role}".`,
    );
  }
  return withApi(async ({ call }) => {
    const typed = who.join(" ");
    const person = await (who.length === 1 ? personNamed(call, typed) : personAt(call, identityIn(who)));
    await call("PUT /api/people/:id/role", { id: person.id, role });
    report(output, { id: person.id, role }, `${typed} has the role ${role} from their next message on.`);
  });
}

export async function approve(code: string, options: Output & { role: string }): Promise<void> {
  const asked = { code, role: roleNamed(options.role) };
  const admitted = await withApi(({ call }) => call("POST /api/pairings/:code/approve", asked));
  const { name, account, senderId, role } = admitted;
  report(options, admitted, `Admitted ${name} (${account} ${senderId}) as ${role}.`);
}

export async function decline(code: string, output: Output): Promise<void> {
  await withApi(({ call }) => call("POST /api/pairings/:code/decline", { code }));
  report(output, { code }, "Declined. They are not told, and get no new code until this one expires.");
}

export function revoke(words: string[], output: Output): Promise<void> {
  const { account, id } = identityIn(words);
  return withApi(async ({ call }) => {
    const person = await personOn(call, account, id);
    if (!person)
      throw new OperatorError(`Nobody with the id "${id}" is paired on "${account}". "picofleet people" shows who is.`);
    await call("POST /api/people/:id/unpair", { id: person.id, account });
    report(
      output,
      { id: person.id },
      `${account} ${id} is no longer paired. If allow_from lists them, remove them there too.`,
    );
  });
}

export function unlink(words: string[], output: Output): Promise<void> {
  const { account, id } = identityIn(words);
  return withApi(async ({ call }) => {
    const person = await personNamed(call, `${account}:${id}`);
    await call("POST /api/people/:id/unlink", { id: person.id, account });
    report(output, { id: person.id }, `${account} ${id} is no longer linked to ${person.name}, who keeps all data.`);
  });
}

export function changeAccess(verb: "remove" | "restore", typed: string, output: Output): Promise<void> {
  return withApi(async ({ call }) => {
    const { id, name } = await personNamed(call, typed);
    await call(`POST /api/people/:id/${verb}`, { id });
    const sentence =
      verb === "remove"
        ? `${name} has no access any more. Their data is kept, and "picofleet people restore" undoes this.`
        : `${name} is no longer removed. They have to log in again, and to resume any job that was paused.`;
    report(output, { id }, sentence);
  });
}
