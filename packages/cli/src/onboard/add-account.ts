import { ACCOUNT_TYPES, type AccountType, type Env } from "@picofleet/config";
import {
  accountFields,
  fileValues,
  type Json,
  type Source,
  typedValue,
  valueAt,
  withValue,
} from "@picofleet/config/edit";
import { OperatorError } from "@picofleet/protocol";
import { checkAccount } from "../doctor/check-account.ts";
import { HOW_TO_PAIR } from "../first-run/plan.ts";
import { COMMAND } from "../installation.ts";
import { NO_MODEL } from "../models/describe.ts";
import type { Addition } from "./addition.ts";

export interface AccountPlan {
  type: AccountType;
  name: string;
  values: Record<string, Json>;
  /** For `webhooks.public_url`. */
  publicUrl?: string;
}

/** Its credentials are a stored login, which can only be made once the account is in the config. */
export function logsInByQr(type: AccountType): boolean {
  return type === "wechat";
}

/** The keys of an account that exists are replaced one by one, and its others stay. */
export function accountAddition({ type, name, values, publicUrl }: AccountPlan, source: Source): Addition {
  const path = ["channels", name];
  const account = { ...(name !== type && { type }), ...values };
  return {
    title: name === type ? `the ${type} account` : `the ${type} account ${name}`,
    edit(before) {
      if (before === undefined) throw new OperatorError(NO_MODEL);
      const text = publicUrl ? withValue(before, ["webhooks", "public_url"], publicUrl) : before;
      const present = accountsIn(text)[name];
      if (!present) return withValue(text, path, account);
      if (typeOf(name, present) !== type)
        throw new OperatorError(`The account ${name} is of another type. Choose another name.`);
      return Object.entries(values).reduce((edited, [key, value]) => withValue(edited, [...path, key], value), text);
    },
    fragment: { channels: { [name]: account }, ...(publicUrl && { webhooks: { public_url: publicUrl } }) },
    async check(config) {
      const loaded = config.channels[name];
      if (!loaded) throw new Error("The account is not in the edited config");
      return { detail: await checkAccount(name, loaded, config, source) };
    },
  };
}

export function accountsIn(text: string | undefined): Record<string, Record<string, Json>> {
  return (valueAt(fileValues(text ?? "{}"), ["channels"]) ?? {}) as Record<string, Record<string, Json>>;
}

function typeOf(name: string, account: Record<string, Json>): AccountType | undefined {
  return ACCOUNT_TYPES.find((type) => type === String(account.type ?? name).toLowerCase());
}

/** Keys from variables such as SLACK_APP_TOKEN and TELEGRAM_BOT_TOKEN. A secret stays in its variable. */
export function valuesFromEnvironment(type: AccountType, env: Env): Record<string, { variable: string; value: Json }> {
  const fields = [...accountFields(type), { key: "allow_from", kind: "list" }];
  const found = fields.flatMap(({ key, kind }) => {
    const variable = [`${type}_${key}`, `${type}_bot_${key}`]
      .map((name) => name.toUpperCase())
      .find((name) => env[name]?.trim());
    if (!variable) return [];
    const value = kind === "secret" ? `\${${variable}}` : typedValue(["channels", type, key], env[variable] ?? "");
    return [[key, { variable, value }] as const];
  });
  return Object.fromEntries(found);
}

/** What is left to do before the bot answers there. */
export function nextStep({ type, name, values }: AccountPlan): string | undefined {
  if (logsInByQr(type)) return `Log it in with "${COMMAND} channels login ${name}".`;
  if (values.allow_from !== undefined) return undefined;
  return HOW_TO_PAIR;
}
