// A platform's schema is built only when the file has an account of its type, so that the others cost no memory.
import * as z from "zod";
import { dingtalk } from "./dingtalk.ts";
import { discord } from "./discord.ts";
import { email } from "./email.ts";
import { feishu } from "./feishu.ts";
import { irc } from "./irc.ts";
import { line } from "./line.ts";
import { maixcam } from "./maixcam.ts";
import { matrix } from "./matrix.ts";
import { onebot } from "./onebot.ts";
import { type CommonAccount, commonKeys, type Platform } from "./platform.ts";
import { qq } from "./qq.ts";
import { slack } from "./slack.ts";
import { telegram } from "./telegram.ts";
import { ACCOUNT_TYPES, type AccountType } from "./types.ts";
import { wechat } from "./wechat.ts";
import { wecom } from "./wecom.ts";
import { whatsapp } from "./whatsapp.ts";

const PLATFORMS = {
  telegram,
  discord,
  slack,
  feishu,
  wechat,
  wecom,
  dingtalk,
  qq,
  line,
  whatsapp,
  onebot,
  maixcam,
  matrix,
  irc,
  email,
} satisfies Record<AccountType, unknown>;

export { ACCOUNT_TYPES, type AccountType };

type OwnKeys<Type extends AccountType> = ReturnType<(typeof PLATFORMS)[Type]> extends Platform<infer Own> ? Own : never;
export type AccountOf<Type extends AccountType> = {
  [Each in Type]: { type: Each } & CommonAccount & OwnKeys<Each>;
}[Type];
export type Account = AccountOf<AccountType>;

/** An account as it is read: its secrets are still text. */
export type AccountFile = CommonAccount & { type: AccountType; [key: string]: unknown };

type AnyPlatform = Platform<Record<string, unknown>>;

/** Weak, so that a schema is built once while a config is read, and is not kept afterwards. */
const built = new Map<AccountType, WeakRef<AnyPlatform>>();

export function platformOf(type: AccountType): AnyPlatform {
  const platform = built.get(type)?.deref() ?? (PLATFORMS[type]() as unknown as AnyPlatform);
  built.set(type, new WeakRef(platform));
  return platform;
}

export function accountSchema(type: AccountType): z.ZodObject {
  const platform = platformOf(type);
  const named = z.enum([type]).default(type).describe("The platform. The default is the account's name.");
  return z.strictObject({ type: named, ...platform.keys, ...commonKeys(platform) });
}

/** The reader picks the platform's own schema in place of this one, which is for editors. */
export const AnyAccount = z.lazy(() => z.union(ACCOUNT_TYPES.map(accountSchema))) as unknown as z.ZodType<AccountFile>;
