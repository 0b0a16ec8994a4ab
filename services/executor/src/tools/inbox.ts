import { hash, randomBytes } from "node:crypto";
import { PIECE_BYTES, pieceAt } from "@picofleet/protocol";
import type { Confine } from "./confine.ts";
import { answerScopeFile } from "./scope-files.ts";

/** As a file from the chat is saved, so nothing is overwritten and saving again gives the same path. */
export async function saveInInbox(
  confine: Confine,
  scope: string,
  { name, content }: { name: string; content: Buffer },
  signal: AbortSignal,
): Promise<{ path: string } | { problem: string }> {
  const draft = randomBytes(8).toString("hex");
  const file = { type: "save", scope, draft, name, sha256: hash("sha256", content), bytes: content.length } as const;
  for (let offset = 0; ; offset += PIECE_BYTES) {
    const answer = await answerScopeFile(confine, { ...file, offset, base64: pieceAt(content, offset) }, signal);
    if (answer.status === "saved") return { path: answer.path };
    if (answer.status === "refused") return { problem: answer.reason };
    if (answer.status !== "ready") return { problem: "The folder was busy." };
  }
}
