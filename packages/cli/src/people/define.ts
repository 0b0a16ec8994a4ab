import type { Command } from "commander";
import { remotely } from "../api/define.ts";

const ROLES = "owner, admin, member or guest";
const LIMIT = 'a number, "unlimited", or "default" for what the config says';

const commands = () => import("./commands.ts");

export function definePeople(program: Command): void {
  const people = remotely(
    program
      .command("people")
      .description("list, admit and remove people, set roles and budgets, and see what they did"),
  );
  const command = (usage: string, description: string): Command =>
    people
      .command(usage, { isDefault: usage === "list" })
      .description(description)
      .option("--json", "print JSON");

  command("list", "list people, and strangers who are waiting to pair")
    .option("--search <text>", "only those with this in their name, username or ACCOUNT:ID")
    .option("--role <role>", `only those of this role: ${ROLES}`)
    .action(async (options) => (await commands()).showPeople(options));
  command("approve <code>", "admit the stranger who was given this pairing code")
    .option("--role <role>", ROLES, "member")
    .action(async (code, options) => (await commands()).approve(code, options));
  command("decline <code>", "turn down the stranger who was given this pairing code").action(async (code, options) =>
    (await commands()).decline(code, options),
  );
  command("role <person-and-role...>", `change the role of a name or ACCOUNT:ID to ${ROLES}`)
    .usage("[options] <person> <role>")
    .action(async (words, options) => (await commands()).changeRole(words, options));
  command("budget <person>", "show or set the budget of a name or ACCOUNT:ID")
    .option("--daily-usd <limit>", LIMIT)
    .option("--monthly-usd <limit>", "the same for a month")
    .option("--daily-tokens <limit>", "the same in tokens")
    .option("--monthly-tokens <limit>", "the same in tokens for a month")
    .action(async (person, options) => (await import("./budget.ts")).showOrSetBudget(person, options));
  command("login [person]", "print a one-time link to the web app, for the owner or for a name or ACCOUNT:ID").action(
    async (person, options) => (await import("./login.ts")).printLoginLink(person, options),
  );
  command("remove <person>", "end all access of a name or ACCOUNT:ID at once; their data is kept").action(
    async (person, options) => (await commands()).changeAccess("remove", person, options),
  );
  command("restore <person>", "undo a removal").action(async (person, options) =>
    (await commands()).changeAccess("restore", person, options),
  );
  command("revoke <identity...>", "undo the pairing of ACCOUNT:ID; history and files are kept").action(
    async (words, options) => (await commands()).revoke(words, options),
  );
  command("unlink <identity...>", "take the linked ACCOUNT:ID away from its person").action(async (words, options) =>
    (await commands()).unlink(words, options),
  );
  command("log", "list the audit log, newest first")
    .option("--person <person>", "only what was done by or to this name or ACCOUNT:ID")
    .option("--actions <patterns>", 'only these, such as "person.*,*.read"')
    .option("--limit <count>", "how many entries to show", "50")
    .option("--cursor <cursor>", "go on where the page before ended")
    .action(async (options) => (await import("./audit.ts")).showLog(options));
  command("audit", "list requests for approval with their calls, newest first")
    .option("--limit <count>", "how many entries to show", "50")
    .option("--before <entry>", "show those older than this entry")
    .action(async (options) => (await import("./audit.ts")).showAudit(options));
}
