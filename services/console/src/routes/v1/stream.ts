import { PassThrough } from "node:stream";
import type { CompletionProgress, Usage } from "@picofleet/protocol";
import { usageOf } from "./answer.ts";

const STARTS_AGAIN = "*(That broke off, and the answer starts again.)*";
const ASKING = "*(Waiting for an approval. See your picofleet web chat.)*";

/** A turn as OpenAI's events. What has been sent cannot be taken back, so each step's text is a paragraph of its own. */
export class ChunkStream {
  readonly body = new PassThrough();
  readonly #head: object;
  readonly #withUsage: boolean;
  readonly #onContent: () => void;
  #step = { position: -1, text: "" };
  #hasContent = false;

  constructor(head: object, withUsage: boolean, onContent: () => void) {
    this.#head = { ...head, object: "chat.completion.chunk", ...(withUsage && { usage: null }) };
    this.#withUsage = withUsage;
    this.#onContent = onContent;
    this.#choice({ role: "assistant", content: "" });
  }

  /** After a piece that was missed, the step's text waits for the stored answer. */
  onText({ position, from, text }: Extract<CompletionProgress, { type: "text" }>): void {
    if (from === 0) this.#begin(position, text);
    else if (position === this.#step.position && from === this.#step.text.length) this.#goOn(text);
  }

  onAsking(): void {
    this.#paragraph(ASKING);
  }

  keepAlive(): void {
    this.body.write(": keep-alive\n\n");
  }

  finish(answer: string, position = 0, usage?: Usage): void {
    const shown = this.#step;
    if (position === shown.position && answer.startsWith(shown.text)) this.#goOn(answer.slice(shown.text.length));
    else this.#begin(position, answer);
    this.#choice({}, "stop");
    if (this.#withUsage && usage) this.#event({ ...this.#head, choices: [], usage: usageOf(usage) });
    this.body.end("data: [DONE]\n\n");
  }

  fail(error: object): void {
    this.#event(error);
    this.body.end();
  }

  #begin(position: number, text: string): void {
    if (position === this.#step.position) this.#paragraph(STARTS_AGAIN);
    this.#step = { position, text };
    this.#paragraph(text);
  }

  #goOn(text: string): void {
    this.#step.text += text;
    if (text) this.#choice({ content: text });
  }

  #paragraph(text: string): void {
    this.#choice({ content: this.#hasContent ? `\n\n${text}` : text });
    this.#hasContent = true;
    this.#onContent();
  }

  #choice(delta: object, finish_reason: "stop" | null = null): void {
    this.#event({ ...this.#head, choices: [{ index: 0, delta, logprobs: null, finish_reason }] });
  }

  #event(data: object): void {
    this.body.write(`data: ${JSON.stringify(data)}\n\n`);
  }
}
