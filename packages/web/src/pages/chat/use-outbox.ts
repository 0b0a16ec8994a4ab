// A message stays in the browser until a router has it, and is sent again under the same id, also after a reload.
import { ApiError, type OutputOf } from "@picofleet/api/calls";
import { useCallback, useEffect, useEffectEvent } from "react";
import { call, isLoggedOut } from "../../lib/api.ts";
import { useStored } from "./stored.ts";

const RESEND_MS = 1500;
const NONE: Outgoing[] = [];

export type ChatFile = OutputOf<"POST /api/chat/files">;

export interface Outgoing {
  id: string;
  topic: string | undefined;
  text: string;
  files: ChatFile[];
  pressed?: boolean;
  /** Why the server will not take it. It then waits for the person. */
  refusal?: string;
}

export interface Outbox {
  items: Outgoing[];
  send(message: Omit<Outgoing, "id">): void;
  /** In the topic where it is shown, which is another if its own has gone. */
  retry(id: string, topic: string | undefined): void;
  discard(id: string): void;
}

/** `randomUUID` is missing over plain HTTP. */
function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Sends one at a time, oldest first. A message is shown as unsent until `onSent` has resolved. */
export function useOutbox(onSent: (message: Outgoing, topic: string) => Promise<void>): Outbox {
  const { value: items, update } = useStored("outbox", NONE);
  const discard = useCallback((id: string) => update((all) => all.filter((each) => each.id !== id)), [update]);
  const mark = (id: string, change: Partial<Outgoing>): void =>
    update((all) => all.map((each) => (each.id === id ? { ...each, ...change } : each)));
  const next = items.find(({ refusal }) => refusal === undefined);

  /** False if it is worth another attempt. */
  const attempt = useEffectEvent(async (): Promise<boolean> => {
    if (!next) return true;
    const { id, topic, text, files, pressed } = next;
    try {
      const sent = await call("POST /api/chat/messages", {
        id,
        topic,
        text,
        pressed,
        files: files.map(({ id }) => id),
      });
      await onSent(next, sent.topic);
      discard(id);
    } catch (error) {
      if (!(error instanceof ApiError) || error.status >= 500 || isLoggedOut(error)) return false;
      mark(id, { refusal: error.message });
    }
    return true;
  });

  const nextId = next?.id;
  useEffect(() => {
    let isWanted = nextId !== undefined;
    async function persist(): Promise<void> {
      if (isWanted && !(await attempt())) setTimeout(persist, RESEND_MS);
    }
    void persist();
    return () => {
      isWanted = false;
    };
  }, [nextId]);

  const send = useCallback<Outbox["send"]>(
    (message) => update((all) => [...all, { ...message, id: randomId() }]),
    [update],
  );
  return { items, send, discard, retry: (id, topic) => mark(id, { topic, refusal: undefined }) };
}
