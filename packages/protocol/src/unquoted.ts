import { clip } from "./clip.ts";
import type { Reply } from "./delivery.ts";

const MAX_LENGTH = 400;
/** A shared stretch of this many bytes is a quotation: about three words of English, or four Chinese characters. */
const QUOTATION_BYTES = 12;
const IN_MARKS = /(?<=["'`“‘「«<[])[^"'`“”‘’「」«»<>[\]]+(?=["'`”’」»>\]])/g;

/** A platform's reason for not taking a reply may quote it. This is that reason for those who may not read the reply. */
export function unquoted(
  reason: string,
  { markdown, file, route }: Pick<Reply, "markdown" | "file" | "route">,
): string {
  const text = clip(reason, MAX_LENGTH);
  const words = `${markdown}\n${file?.name ?? ""}`.replaceAll(/\s{2,}|[^\S ]/g, " ");
  const plain = words.replaceAll(/[*_`~]/g, "");
  const isSaid = (part: string): boolean =>
    words.includes(part) || (plain.length < words.length && plain.includes(part));
  const hidden = new Array<boolean>(text.length).fill(false);

  for (let from = 0; from < text.length; from++) {
    let to = from + 1;
    while (to <= text.length && Buffer.byteLength(text.slice(from, to)) < QUOTATION_BYTES) to++;
    if (to <= text.length && isSaid(text.slice(from, to))) hidden.fill(true, from, to);
  }
  for (const { 0: part, index } of text.matchAll(IN_MARKS))
    if (part !== route.account && isSaid(part)) hidden.fill(true, index, index + part.length);
  for (const whole of [markdown.trim(), file?.name]) {
    if (!whole || whole.length < 3) continue;
    for (let at = text.indexOf(whole); at >= 0; at = text.indexOf(whole, at + 1))
      hidden.fill(true, at, at + whole.length);
  }
  const shown = hidden.map((isHidden, at) => (isHidden ? (hidden[at - 1] ? "" : "…") : text[at]));
  return shown.join("").toWellFormed();
}
