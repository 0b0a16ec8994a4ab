/** `JSON.stringify` and schemas recurse, and overflow the stack some thousand levels down. */
const MAX_DEPTH = 64;
/** Two bytes of JSON can become a value of 50, and a schema's complaint about it 500 more. */
const MAX_VALUES = 50_000;

/** Why `json` is too costly to parse, whatever its length, as the end of a sentence that starts with "it has". */
export function excessIn(json: string): string | undefined {
  let depth = 0;
  let values = 1;
  let isInString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{" || character === ",") {
      if (character !== "," && ++depth > MAX_DEPTH) return `over ${MAX_DEPTH} levels of nesting`;
      if (++values > MAX_VALUES) return `over ${MAX_VALUES} values`;
    }
  }
  return undefined;
}
