import type { InputOf } from "@picofleet/api/calls";
import type { Account } from "@picofleet/config";
import { accountFields } from "@picofleet/config/edit";
import type { Settings } from "@picofleet/console/settings";
import { messageOf } from "@picofleet/protocol";
import { checkAccount } from "../doctor/check-account.ts";
import type { Wiring } from "../wiring/services.ts";
import { type Candidate, candidateAt } from "./candidate.ts";
import { type ConfigDocument, problemsOf } from "./document.ts";

export async function testChannel(
  { name, keys = {} }: InputOf<"POST /api/setup/test-channel">,
  document: ConfigDocument,
  wiring: Wiring,
): ReturnType<Settings["testChannel"]> {
  let candidate: Candidate;
  try {
    candidate = candidateAt(["channels", name], keys, document);
  } catch (error) {
    return { outcome: "invalid", problems: problemsOf(error) };
  }
  const { config } = candidate;
  const account = config.channels[name] as Account;
  // Its only credential is the login, which is made once it is saved.
  if (account.type === "wechat") return { outcome: "works" };
  if (!keepsSecretsInPlace(candidate, account)) return { outcome: "withheld" };
  try {
    const bot = await checkAccount(name, account, config, wiring);
    return { outcome: "works", message: bot, link: linkTo(account, bot) };
  } catch (error) {
    return { outcome: "fails", message: messageOf(error) };
  }
}

/** Any of a platform's own keys may decide where its secrets go, so none of them may change beside a borrowed one. */
function keepsSecretsInPlace({ borrowed, changed }: Candidate, { type }: Account): boolean {
  const fields = accountFields(type);
  const lent = fields.filter(({ key }) => borrowed.includes(key));
  const isRedirecting = ({ key, kind }: (typeof fields)[number]): boolean =>
    changed.includes(key) && (kind !== "secret" || borrowed.includes(key));
  return lent.length === 0 || !(changed.includes("type") || fields.some(isRedirecting));
}

/** `bot` is what the channel's check calls it. */
function linkTo(account: Account, bot: string): string | undefined {
  const handle = (pattern: RegExp, link: (found: string) => string): string | undefined => {
    const found = pattern.exec(bot)?.[1];
    return found && link(found);
  };
  switch (account.type) {
    case "telegram":
      return handle(/^@(\w+)/, (name) => `https://t.me/${name}`);
    case "line":
      return handle(/\((@[\w.-]+)\)/, (id) => `https://line.me/R/ti/p/${encodeURIComponent(id)}`);
    case "matrix":
      return handle(/^(@[^\s;]+)/, (id) => `https://matrix.to/#/${encodeURIComponent(id)}`);
    case "whatsapp":
      return account.own_number
        ? `https://wa.me/${account.own_number}`
        : handle(/\+(\d[\d ()-]{5,})/, (number) => `https://wa.me/${number.replaceAll(/\D/g, "")}`);
    case "feishu":
      return `https://applink.${account.is_lark ? "larksuite.com" : "feishu.cn"}/client/bot/open?appId=${account.app_id}`;
    case "email":
      return `mailto:${account.address}`;
    default:
      return undefined;
  }
}
