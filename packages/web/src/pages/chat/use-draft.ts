import type { OutputOf } from "@picofleet/api/calls";
import { useState } from "react";
import { call, upload } from "../../lib/api.ts";
import { formatBytes } from "../../lib/format.ts";
import { useStored } from "./stored.ts";
import type { ChatFile } from "./use-outbox.ts";
import { text } from "./words.ts";

export type ChatOptions = OutputOf<"GET /api/chat/options">;

const EMPTY = { text: "", files: [] as ChatFile[] };

export interface Draft {
  text: string;
  files: ChatFile[];
  uploading: File[];
  problem: string | undefined;
  write(text: string): void;
  attach(files: File[]): void;
  remove(file: ChatFile): void;
  clear(): void;
}

/** What is typed and attached in one topic. A file is uploaded at once, so that it outlasts a reload as the text does. */
export function useDraft(name: string, topic: string | undefined, { maxFiles, maxFileBytes }: ChatOptions): Draft {
  const { value, read, update } = useStored(`draft.${name}`, EMPTY);
  const [uploading, setUploading] = useState<File[]>([]);
  const [problem, setProblem] = useState<string>();

  /** One after another, which keeps their order and leaves the browser its other connections. */
  async function uploadAll(files: File[]): Promise<void> {
    setUploading((all) => [...all, ...files]);
    for (const file of files) {
      await upload("POST /api/chat/files", { topic, name: file.name }, file).then(
        (saved) => update((draft) => ({ ...draft, files: [...draft.files, saved] })),
        (error: Error) => setProblem(`${file.name}: ${error.message}`),
      );
      setUploading((all) => all.filter((each) => each !== file));
    }
  }

  return {
    ...value,
    uploading,
    problem,
    write: (text) => update((draft) => ({ ...draft, text })),
    attach(given) {
      const large = given.find(({ size }) => size > maxFileBytes);
      const fitting = given.filter(({ size }) => size <= maxFileBytes);
      const room = Math.max(0, maxFiles - read().files.length - uploading.length);
      const tooMany = fitting.length > room ? text.tooMany(maxFiles) : undefined;
      setProblem(large ? text.tooLarge(large.name, formatBytes(maxFileBytes)) : tooMany);
      void uploadAll(fitting.slice(0, room));
    },
    remove({ id }) {
      update((draft) => ({ ...draft, files: draft.files.filter((each) => each.id !== id) }));
      // If that fails, it lapses by itself.
      call("DELETE /api/chat/files/:id", { id }).catch(() => undefined);
    },
    clear() {
      update(() => EMPTY);
      setProblem(undefined);
    },
  };
}
