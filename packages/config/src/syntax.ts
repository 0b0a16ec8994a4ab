import { type Location, parse, tokenize, type ValueNode } from "@humanwhocodes/momoa";
import { OperatorError } from "@picofleet/protocol";
import { ConfigError } from "./problems.ts";

const MAX_DEPTH = 32;

/** A syntax tree rather than a value: it keeps each key's line, and both of a repeated key. */
export function parseSyntax(text: string, file: string): ValueNode {
  const source = text.replace(/^\uFEFF/, "");
  let unclosed = 0;
  try {
    unclosed = checkOutline(source, file);
    return parse(source, { mode: "json5" }).body;
  } catch (error) {
    if (!hasLocation(error)) throw error;
    // The parser's own message gives no cure, and may quote a character of a secret.
    const cure = unclosed > 0 ? "A { or [ is never closed. Add its } or ]." : cureFor(source.slice(error.offset));
    const predicate = `is not valid JSON5. ${cure}`;
    throw new ConfigError(`${at(file, error)} ${predicate}`, [{ path: [], line: error.line, predicate }]);
  }
}

/** Refuses an empty or too deeply nested file, and counts the brackets that stay open. */
function checkOutline(source: string, file: string): number {
  const tokens = tokenize(source, { mode: "json5" }).filter(({ type }) => !type.endsWith("Comment"));
  if (tokens.length === 0) {
    throw new OperatorError(`${file} is empty. Remove it and run \`picofleet onboard\` to write a new one.`);
  }
  let depth = 0;
  for (const { type, loc } of tokens) {
    if (type === "LBrace" || type === "LBracket") depth++;
    if (type === "RBrace" || type === "RBracket") depth--;
    if (depth > MAX_DEPTH) {
      throw new OperatorError(`${at(file, loc.start)} is nested more than ${MAX_DEPTH} deep. No setting needs that.`);
    }
  }
  return depth;
}

function cureFor(rest: string): string {
  if (rest.trim() === "") return "The file ends too early: close every quote, comment, { and [.";
  if (/^[“”‘’]/.test(rest)) return 'Replace the curly quotes with straight ones (").';
  if (rest.startsWith("```")) return "Remove the ``` lines, which belong to the page it was copied from.";
  if (rest.startsWith("#")) return "Start a comment with //, not #.";
  if (rest.startsWith("=")) return "Put a colon between a key and its value, not =.";
  if (/^\$?\{\w+\}/.test(rest)) return 'Put a reference in quotes: "${NAME}".';
  return "Look there, and just before, for a missing comma, colon or bracket, or for text that is not in quotes.";
}

function at(file: string, { line, column }: Location): string {
  return `${file}: line ${line}, column ${column}`;
}

function hasLocation(error: unknown): error is Location {
  return error instanceof Error && "offset" in error;
}
