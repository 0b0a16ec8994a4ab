import type { ChatEvent } from "@picofleet/api";
import { urlOf } from "../../lib/api.ts";

const RECONNECT_MS = 1500;
/** The server speaks at least every 15 s, so the connection has died without a word. */
const SILENCE_MS = 40_000;

export interface LivePreview {
  topic: string;
  position: number;
  text: string;
}

/**
 * Listens while the page is visible, since a browser has only six connections to a server for all its tabs.
 * While there is no stream, each attempt counts as a change. Gives the function that ends it.
 */
export function followChat(onChange: () => void, onPreview: (preview: LivePreview) => void): () => void {
  let source: EventSource | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function disconnect(): void {
    source?.close();
    clearTimeout(timer);
  }
  function connectIn(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  }
  function connect(): void {
    disconnect();
    if (document.hidden) return;
    let text = "";
    source = new EventSource(urlOf("GET /api/chat/events"));
    connectIn(SILENCE_MS);
    source.onmessage = ({ data }) => {
      connectIn(SILENCE_MS);
      const event: ChatEvent = JSON.parse(data);
      if (event.type === "changed") return onChange();
      text = text.slice(0, event.keep) + event.add;
      onPreview({ topic: event.topic, position: event.position, text });
    };
    source.onerror = () => {
      disconnect();
      connectIn(RECONNECT_MS);
      onChange();
    };
  }

  connect();
  document.addEventListener("visibilitychange", connect);
  return () => {
    document.removeEventListener("visibilitychange", connect);
    disconnect();
  };
}
