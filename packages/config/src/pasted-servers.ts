// Servers' own instructions give JSON in the dialects of several clients. The web app reads it too, so this
// imports no schema, and a mistake is a `SyntaxError`.
import { evaluate, parse } from "@humanwhocodes/momoa";

export type Entry = Record<string, unknown>;

const OWN_KEYS = [
  "command",
  "args",
  "env",
  "folders",
  "url",
  "headers",
  "agents",
  "roles",
  "timeout_seconds",
  "disabled",
];
const ADDRESS_KEYS = ["serverUrl", "httpUrl", "baseUrl"];

/** `leftOut` has the keys that mean nothing here. A lone entry takes `name`, and so does the only one of a block. */
export function readPasted(text: string, name: string | undefined): { servers: [string, Entry][]; leftOut: string[] } {
  const root = parseLoosely(text);
  const block = [root.mcpServers, objectOf(root.mcp)?.servers, root.servers].map(objectOf).find(Boolean);
  const isLone = !block && ["command", "url", ...ADDRESS_KEYS].some((key) => typeof root[key] === "string");
  if (isLone && name === undefined) throw new SyntaxError("That JSON has no name. Give the server one.");
  const entries = isLone ? [["", root] as const] : Object.entries(block ?? root);
  if (entries.length === 0) throw new SyntaxError("That JSON has no server.");
  if (entries.length > 1 && name !== undefined) {
    throw new SyntaxError("That JSON has several servers, so leave the name out.");
  }
  const leftOut = new Set<string>();
  const servers = entries.map(([own, value]): [string, Entry] => {
    const given = objectOf(value);
    if (!given) throw new SyntaxError(`In that JSON, ${JSON.stringify(own)} is not a server: { "command": … }.`);
    const entry: Entry = {};
    for (const [key, setting] of Object.entries(given)) {
      if (OWN_KEYS.includes(key) || ADDRESS_KEYS.includes(key)) entry[OWN_KEYS.includes(key) ? key : "url"] = setting;
      else if (key !== "type" && key !== "transport") leftOut.add(key);
      // The config's check says why that cannot work.
      else if (setting === "sse") entry.type = setting;
    }
    return [name ?? own, entry];
  });
  return { servers, leftOut: [...leftOut] };
}

function parseLoosely(text: string): Entry {
  const bare = text
    .trim()
    .replace(/^```\w*|```$/g, "")
    .replaceAll("${env:", "${")
    .trim();
  if (bare.includes("${input:")) {
    throw new SyntaxError("That JSON asks for an ${input:…}. Put the value there, or ${NAME} for a variable.");
  }
  // Pages often show only the member, without the braces around it.
  for (const candidate of [bare, `{${bare}\n}`]) {
    try {
      const root = objectOf(evaluate(parse(candidate, { mode: "json5" })));
      if (root) return root;
    } catch {
      // The parser's message may quote a part of a key.
    }
  }
  throw new SyntaxError('That is not valid JSON. Copy all of it, as in { "mcpServers": { "name": { … } } }.');
}

function objectOf(value: unknown): Entry | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Entry) : undefined;
}
