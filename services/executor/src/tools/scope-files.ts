// A chat's files, on their way into or out of a scope's folder. As with the file tools, each piece is a script in the
// sandbox. Nothing is kept in memory between two pieces, so the next executor goes on where this one stopped.
import {
  FILE_HOLD_MS,
  messageOf,
  PIECE_BYTES,
  type ScopeFileRequest,
  type ScopeFileResponse,
  safeFileName,
} from "@picofleet/protocol";
import type { Confine } from "./confine.ts";
import { absolute, COMMON, NEED_READABLE_FILE, runScript } from "./files.ts";
import { listFolder, removePath } from "./scope-folder.ts";
import type { JobContext } from "./tool.ts";

const INBOX = "inbox";

/** Prints the file's size, $3 bytes from offset $2, and its version. The version comes last to cover the read. */
const READ_PIECE = `${NEED_READABLE_FILE}
stat -L -c %s "$path" && dd if="$path" iflag=skip_bytes,count_bytes skip="$2" count="$3" bs=64K status=none &&
  echo && stat -L -c '%i %s %y' "$path"`;

/**
 * Writes stdin into a draft in the folder $1. Once that is whole, it takes the first name that is free or already has
 * this content, so that saving again gives the same path. Prints "ready", "lost", or "saved" and the name.
 */
const SAVE_PIECE = `${COMMON}
draft=.draft-$2 offset=$3 last=$4 sum=$5 stem=$6 mark=$7 extension=$8
mkdir -p "$path" 2> /dev/null && cd "$path" 2> /dev/null && [ -w . ] ||
  { echo "${INBOX} is not a folder that can be written to. Rename or remove it."; exit 1; }
if [ "$offset" = 0 ]; then
  find . -maxdepth 1 -name '.draft-????????????????' -mmin +60 -delete 2> /dev/null
  rm -f "$draft"
elif [ ! -f "$draft" ]; then echo lost; exit
fi
trap 'rm -f "$draft"' EXIT
dd of="$draft" oflag=seek_bytes,nofollow conv=notrunc seek="$offset" bs=64K status=none || exit
if [ "$last" = false ]; then trap - EXIT; echo ready; exit; fi

is_it() { [ -f "$1" ] && [ ! -L "$1" ] && [ "$(sha256sum < "$1" 2> /dev/null)" = "$sum  -" ]; }
is_it "$draft" || { echo lost; exit; }
chmod 644 "$draft" && sync "$draft" || exit
for suffix in "" "-$mark" $(seq -f "-$mark-%g" 2 99); do
  name=$stem$suffix$extension
  mv -nT "$draft" "$name" 2> /dev/null
  if [ ! -e "$draft" ] || { [ "$(stat -c %s "$name")" = "$(stat -c %s "$draft")" ] && is_it "$name"; }; then
    sync . 2> /dev/null
    echo "saved $name"
    exit
  fi
done
echo "${INBOX} has too many files named $stem$extension. Remove some."
exit 1`;

/** A piece that `stopping` cuts short is no failure: the worker asks again, and the next executor answers. */
export async function answerScopeFile(
  confine: Confine,
  request: ScopeFileRequest,
  stopping: AbortSignal,
): Promise<ScopeFileResponse> {
  const waiting = AbortSignal.timeout(FILE_HOLD_MS);
  try {
    return await confine(request.scope, "file", waiting, (sandbox) => {
      const context = { sandbox, signal: stopping };
      switch (request.type) {
        case "read":
          return readPiece(context, request);
        case "save":
          return savePiece(context, request);
        case "list":
          return listFolder(context, request.path);
        case "remove":
          return removePath(context, request.path);
      }
    });
  } catch (error) {
    if (stopping.aborted || error === waiting.reason) return { status: "waiting" };
    return { status: "refused", reason: messageOf(error) };
  }
}

async function readPiece(
  context: JobContext,
  { path, offset }: ScopeFileRequest & { type: "read" },
): Promise<ScopeFileResponse> {
  const args = [absolute(context, path), `${offset}`, `${PIECE_BYTES}`];
  const output = await runScript(context, READ_PIECE, args, PIECE_BYTES);
  const [start, end] = [output.indexOf("\n"), output.lastIndexOf("\n", -2)];
  return {
    status: "piece",
    bytes: Number(output.toString("latin1", 0, start)),
    base64: output.toString("base64", start + 1, end),
    version: output.toString("latin1", end + 1),
  };
}

async function savePiece(
  context: JobContext,
  { draft, name, sha256, bytes, offset, base64 }: ScopeFileRequest & { type: "save" },
): Promise<ScopeFileResponse> {
  const input = Buffer.from(base64, "base64");
  const { stem, extension } = safeFileName(name);
  const last = offset + input.length >= bytes;
  const args = [absolute(context, INBOX), draft, `${offset}`, `${last}`, sha256, stem, sha256.slice(0, 6), extension];
  const output = await runScript(context, SAVE_PIECE, args, 0, input);
  const [word, savedAs] = output.toString().trim().split("\n").at(-1)?.split(" ") ?? [];
  if (word === "saved") return { status: "saved", path: `${INBOX}/${savedAs}` };
  return { status: word === "ready" ? "ready" : "lost" };
}
