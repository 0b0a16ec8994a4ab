import { unescape as percentDecoded } from "node:querystring";
import type { Fetched } from "@picofleet/network/public";
import type { Confine } from "../tools/confine.ts";
import { saveInInbox } from "../tools/inbox.ts";
import { ToolError } from "../tools/tool.ts";
import { typeOf } from "./content.ts";

export async function saveDownload(
  confine: Confine,
  scope: string,
  fetched: Fetched,
  signal: AbortSignal,
): Promise<string> {
  const saved = await saveInInbox(confine, scope, { name: nameOf(fetched), content: fetched.body }, signal);
  if ("path" in saved) return saved.path;
  throw new ToolError(`This is not text, and it could not be saved. ${saved.problem}`);
}

/** A file is sent on with the type that its extension gives, and a path such as /pdf/2401.00001 has none. */
function nameOf(fetched: Fetched): string {
  const name = percentDecoded(fetched.url.pathname.split("/").findLast(Boolean) ?? "download");
  const [, extension] = /\/(pdf|zip|png|jpeg|gif|webp|mp4|ogg)$/.exec(typeOf(fetched)) ?? [];
  return extension && !/\.[a-z][a-z\d]{1,4}$/i.test(name) ? `${name}.${extension}` : name;
}
