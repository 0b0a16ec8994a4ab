import { AccountName, CONSOLE_ACCOUNTS } from "@picofleet/protocol";
import { type Completing, isSecret, unwrap } from "../fields.ts";
import { formatPath, type Problems } from "../problems.ts";
import type { Draft } from "../read.ts";
import type { ConfigFile } from "../schema.ts";
import { type Account, type AccountFile, platformOf } from "./index.ts";

export function checkAccounts({ channels = {} }: Draft<ConfigFile>, problems: Problems): void {
  const bots = new Map<string, string>();
  for (const [name, account] of Object.entries(channels)) {
    const path = ["channels", name];
    if (CONSOLE_ACCOUNTS.includes(name)) {
      problems.add(path, "is the name of a built-in chat. Choose another.");
    } else if (!AccountName.safeParse(name).success) {
      problems.add(path, "is not a valid account name. Use up to 64 letters, digits, _ and -.");
    }
    if (!account?.type) continue;
    const { identity, check } = platformOf(account.type);
    if (!problems.hasAnyUnder(path)) check?.(account, (key, problem) => problems.add([...path, key], problem));

    const key = identity.findLast((each) => account[each] !== undefined);
    if (key === undefined) continue;
    const bot = JSON.stringify([account.type, ...identity.map((each) => account[each])]);
    const earlier = bots.get(bot);
    if (earlier) problems.add([...path, key], `is also the ${key} of ${earlier}. Give each account its own bot.`);
    else bots.set(bot, formatPath(path));
  }
}

export function completeAccounts(files: Record<string, AccountFile>, completing: Completing): Record<string, Account> {
  const accounts = Object.entries(files).map(([name, file]) => {
    const account: AccountFile = { ...file, allow_from: [...new Set(file.allow_from)] };
    for (const [key, schema] of Object.entries(platformOf(file.type).keys)) {
      const template = file[key];
      if (typeof template !== "string" || !isSecret(unwrap(schema))) continue;
      account[key] = completing[key.endsWith("password") ? "secretText" : "secret"](template, "channels", name, key);
    }
    return [name, account];
  });
  return Object.fromEntries(accounts);
}
