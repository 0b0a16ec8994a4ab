import type { Command } from "commander";

const ROLES = "owner, admin, member or guest";

export function definePeople(program: Command): void {
  const people = program
    .command("people")
    .description("list, admit and remove people, set their roles, and see what they approved");
  people
    .command("list", { isDefault: true })
    .description("list people, and strangers who are waiting to pair")
    .action(async () => (await import("../commands/people.ts")).showPeople());
  people
    .command("approve <code>")
    .description("admit the stranger who was given this pairing code")
    .option("--role <role>", ROLES, "member")
    .action(async (code, options) => (await import("../commands/people.ts")).approve(code, options.role));
  people
    .command("role <account> <id> <role>")
    .description(`change somebody's role: ${ROLES}`)
    .action(async (account, id, role) => (await import("../commands/people.ts")).changeRole(account, id, role));
  people
    .command("login [person]")
    .description("print a one-time link to the web app, for the owner or for a name or ACCOUNT:ID")
    .option("--json", "print JSON")
    .action(async (person, options) => (await import("./login.ts")).printLoginLink(person, options));
  people
    .command("audit")
    .description("list requests for approval and what became of them, newest first")
    .option("--limit <count>", "how many entries to show", "50")
    .option("--before <entry>", "show those older than this entry")
    .option("--json", "print JSON, with each call in full")
    .action(async (options) => (await import("./audit.ts")).showAudit(options));
  people
    .command("revoke <account> <id>")
    .description("undo a pairing; history and files are kept")
    .action(async (account, id) => (await import("../commands/people.ts")).revoke(account, id));
}
