// What the page knows of the chat. The server's word always replaces it, so no event has to arrive.
import type { ChatStep, ChatView } from "@picofleet/api";
import { call } from "../../lib/api.ts";
import type { LivePreview } from "./events.ts";

const EARLIER_AT_ONCE = 50;
/** While the page follows the end, it lets go of all but this many. */
const MAX_KEPT = 200;

export interface ChatSnapshot {
  view?: ChatView;
  /** The topic that was asked for, which may have gone. */
  wanted?: string;
  live?: LivePreview;
  error?: Error;
}

export class ChatStore {
  #snapshot: ChatSnapshot = {};
  #wanted: string | undefined;
  #reading: Promise<void> = Promise.resolve();
  #next: Promise<void> | undefined;
  readonly #listeners = new Set<() => void>();

  snapshot = (): ChatSnapshot => this.#snapshot;

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  open(topic: string | undefined): void {
    this.#wanted = topic;
    void this.refresh();
  }

  /** Resolves after a reading that began after the call. Calls that come during one share the next. */
  refresh = (): Promise<void> => {
    this.#next ??= this.#reading.then(() => {
      this.#next = undefined;
      this.#reading = this.#read();
      return this.#reading;
    });
    return this.#next;
  };

  showPreview = (live: LivePreview): void => {
    if (live.topic === this.#snapshot.view?.topic) this.#set({ live });
  };

  async loadEarlier(): Promise<void> {
    const { topic, messages } = this.#snapshot.view ?? {};
    const cursor = messages?.[0]?.id;
    const { items, next } = await call("GET /api/chat/messages", { topic, cursor, limit: EARLIER_AT_ONCE });
    const { view } = this.#snapshot;
    if (!view || view.messages[0]?.id !== cursor) return;
    this.#set({ view: { ...view, messages: [...items.reverse(), ...view.messages], hasEarlier: next !== undefined } });
  }

  trim(): void {
    const { view } = this.#snapshot;
    if (!view || view.messages.length <= MAX_KEPT) return;
    this.#set({ view: { ...view, messages: view.messages.slice(-MAX_KEPT), hasEarlier: true } });
  }

  async #read(): Promise<void> {
    const wanted = this.#wanted;
    const known = this.#snapshot.view;
    const after = known?.topic === wanted ? known?.messages.at(-1)?.id : undefined;
    try {
      const read = await call("GET /api/chat", { topic: wanted, after });
      if (wanted !== this.#wanted) return;
      const { messages = [], hasEarlier = false } = this.#snapshot.view ?? {};
      const joined = read.messages.length > 0 ? [...messages, ...read.messages] : messages;
      this.#set({ view: read.follows ? { ...read, messages: joined, hasEarlier } : read, wanted, error: undefined });
    } catch (error) {
      this.#set({ error: error as Error });
    }
  }

  #set(change: ChatSnapshot): void {
    this.#snapshot = { ...this.#snapshot, ...change };
    for (const listener of this.#listeners) listener();
  }
}

/** The answer so far. The stream's is the newer, unless it broke off and the stored one has gone on from there. */
export function previewOf({ topic, preview, previewsFrom }: ChatView, live: LivePreview | undefined): string {
  const stored = preview?.text ?? "";
  const isCurrent = live && live.topic === topic && live.position >= (preview?.position ?? previewsFrom);
  return isCurrent && !stored.startsWith(live.text) ? live.text : stored;
}

/** A stopped answer's words are stored a moment after the stop, and would be gone until then. */
export function stepsOf({ topic, steps, previewsFrom }: ChatView, live: LivePreview | undefined): ChatStep[] {
  const [before, last] = [steps.at(-2), steps.at(-1)];
  if (last?.type !== "stopped" || !live || live.topic !== topic || live.position !== previewsFrom - 1) return steps;
  const isStored = before?.type === "text" && live.text.startsWith(before.text);
  return [...steps.slice(0, isStored ? -2 : -1), { type: "text", text: live.text }, last];
}
