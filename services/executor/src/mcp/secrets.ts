import type { McpServer, Secret } from "@picofleet/config";

/** Hiding every value would shred results, since variables also hold paths, hosts and words such as "production". */
const SECRET_NAME = /key|token|secret|pass|auth|credential|cookie|(^|_)(pat|dsn)$/i;
/** Inside any value: a URL's password, and a header's token. */
const EMBEDDED = /:\/\/[^\s/:@]*:([^\s/@]+)@|\bBearer +([\w.~+/=-]+)/gi;
/** `--api-key=…`, `API_KEY=…` and `X-Api-Key: …`. */
const NAMED_ARGUMENT = /^([\w-]+)[=:] *(.+)$/s;
/** Hosted servers take their key as a long piece of the path, which a 404 quotes. */
const KEY_IN_PATH = /(?=[\w=+%:-]*\d)[\w=+%:-]{20,}/g;
const MIN_LENGTH = 6;

type Named = [name: string, value: string];

/** Gives a function that takes a server's secrets out of what it said. Servers do quote them, in errors above all. */
export function secretRemover(server: McpServer, token: string | undefined): (text: string) => string {
  const declared = valuesOf(server).flatMap(([name, value]) => [
    SECRET_NAME.test(name) ? value.replace(/^(Bearer|Basic|Token) +/i, "") : "",
    ...[...value.matchAll(EMBEDDED)].map(([, password, bearer]) => password ?? bearer ?? ""),
  ]);
  const inPath = URL.parse(server.url ?? "")?.pathname.match(KEY_IN_PATH) ?? [];
  const spellings = [token ?? "", ...declared, ...inPath]
    .filter(({ length }) => length >= MIN_LENGTH)
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())])
    .sort((a, b) => b.length - a.length);
  return (text) => spellings.reduce((rest, spelling) => rest.replaceAll(spelling, "[secret]"), text);
}

/** Pasted entries often have their key in an argument, or in the query of an address. */
function valuesOf({ env, headers, args, url }: McpServer): Named[] {
  const settings = [...Object.entries(env), ...Object.entries(headers)];
  const given = [
    ...settings.map(([name, secret]): Named => [name, revealed(secret)]),
    ...args.flatMap((arg, index): Named[] => {
      const [, name = "", value = ""] = NAMED_ARGUMENT.exec(arg) ?? [];
      const option = arg.startsWith("-") ? undefined : /^--[\w-]+$/.exec(args[index - 1] ?? "")?.[0];
      return [
        [name, value],
        [option ?? "", arg],
      ];
    }),
  ];
  const addresses = [url ?? "", ...given.map(([, value]) => value)];
  return [...given, ...addresses.flatMap((address) => [...(URL.parse(address)?.searchParams ?? [])])];
}

function revealed(secret: Secret | ""): string {
  try {
    return secret === "" ? "" : secret.reveal();
  } catch {
    // No server has been given it.
    return "";
  }
}
