// Anybody can write any From, and two programs that answer each other never stop. This decides who is answered.
import { domainToASCII } from "node:url";
import type { Sender } from "@picofleet/protocol";
import { addressParser, type Email } from "postal-mime";
import { doubtAbout } from "./authentication.ts";

/** With no quotes, comments or routes, an address is the same to every program that reads it. */
const PLAIN_ADDRESS = /^([\w.#$&'*+/=?^`{|}~-]{1,64})@([\p{L}\p{N}.-]{1,190})$/u;
/** A name and one address in brackets, or a bare address. Programs disagree on whom any other form names. */
const PLAIN_FROM = /^(?:(?:"(?:[^"\\]|\\.)*"|[^"<>])*<([^<>\s]+)>|([^<>\s()]+))\s*(?:\([^()<>@]*\))?$/;
const MAX_FROM_LENGTH = 2000;
/** A signature covers the last of each, and readers take the first. */
const SINGLE = ["subject", "to", "cc", "message-id", "content-type", "content-transfer-encoding"];
const ROBOT = /^(mailer-daemon|postmaster|(no|do[-_.]?not)[-_.]?reply)([-+.].*)?@/;
/** Headers, with the values that mark a mail as automatic. */
const AUTOMATIC: [string, RegExp][] = [
  ["auto-submitted", /^(?!no\b)/i],
  ["precedence", /bulk|list|junk|auto_reply/i],
  ["return-path", /^(<\s*>)?$/],
  ["content-type", /^multipart\/report/i],
  ["list-id", /^/],
  ["list-post", /^/],
  ["list-unsubscribe", /^/],
  ["x-autoreply", /^/],
  ["x-autorespond", /^/],
  ["x-failed-recipients", /^/],
  ["x-auto-response-suppress", /\b(all|autoreply)\b/i],
];

export type Verdict = { type: "admitted"; sender: Sender } | { type: "ignored"; reason: string };

export function screen(mail: Email, own: string, authservId: string): Verdict {
  const ignored = (reason: string): Verdict => ({ type: "ignored", reason });
  // Servers take "From :" for a From too.
  const valuesOf = (name: string): string[] =>
    mail.headers.flatMap(({ key, value }) => (key.trim() === name ? value : []));

  const [from = "", ...others] = valuesOf("from");
  const [author, ...coauthors] = addressParser(from);
  const [, bracketed, bare] = (from.length <= MAX_FROM_LENGTH && PLAIN_FROM.exec(from)) || [];
  // Checked as it is written, since the Kelvin sign's lower case is a plain "k".
  const [, local, host = ""] = PLAIN_ADDRESS.exec(bracketed ?? bare ?? "") ?? [];
  const domain = domainToASCII(host);
  if (!local || !domain || author?.address !== (bracketed ?? bare) || others.length + coauthors.length > 0) {
    return ignored("its From is not one plain address");
  }
  const address = `${local.toLowerCase()}@${domain}`;
  if (address === own) return ignored("it is the bot's own");
  if (ROBOT.test(address)) return ignored("it is automatic (From)");
  const [marker] = AUTOMATIC.find(([name, mark]) => valuesOf(name).some((value) => mark.test(value.trim()))) ?? [];
  if (marker) return ignored(`it is automatic (${marker})`);

  // A signed mail stays valid when somebody who received it adds headers, and passes it on to the bot.
  const doubled = SINGLE.find((name) => valuesOf(name).length > 1);
  if (doubled) return ignored(`it has more than one ${doubled} header`);
  const isOwn = (recipient = ""): boolean => [recipient, recipient.replace(/^([^+@]*)\+[^@]*@/, "$1@")].includes(own);
  const addressedIn = ["to", "cc"].find((name) =>
    addressParser(valuesOf(name)[0] ?? "", { flatten: true }).some((each) => isOwn(each.address?.toLowerCase())),
  );
  if (!addressedIn) return ignored(`${own} is not in its To or Cc`);

  const doubt = doubtAbout(domain, mail.headers, authservId, addressedIn);
  return doubt ? ignored(doubt) : { type: "admitted", sender: { id: address, name: author?.name || address } };
}
