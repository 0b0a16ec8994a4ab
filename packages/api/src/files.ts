import { DEFAULT_AGENT, FolderListing } from "@picofleet/protocol";
import * as z from "zod";
import { endpoint, Id, Nothing } from "./endpoint.ts";

const agent = Id.default(DEFAULT_AGENT);

const Path = z
  .string()
  .max(4096)
  .refine(
    (path) => !path.includes("\0") && path.split("/").every((name) => !["", ".", ".."].includes(name)),
    'must lead down from your folder, as "inbox/notes.txt" does',
  );

export const listFiles = endpoint({
  route: "GET /api/files",
  summary: "What the caller's folder, or one inside it, holds",
  access: "guest",
  input: z.object({ agent, path: Path.optional() }),
  output: FolderListing,
});

export const downloadFile = endpoint({
  route: "GET /api/files/content",
  summary: "One of the caller's files",
  access: "guest",
  input: z.object({ agent, path: Path }),
  output: { mediaTypes: ["application/octet-stream"] },
});

export const deleteFile = endpoint({
  route: "DELETE /api/files",
  summary: "Delete one of the caller's files, or a folder with all that it holds",
  access: "guest",
  input: z.object({ agent, path: Path }),
  output: Nothing,
});
