import type { Bus } from "@picofleet/bus";
import { completionProgress } from "@picofleet/protocol";

const EVERY_MS = 20;
/** Even fully escaped, a piece fits a message on the bus. */
const MAX_PIECE_LENGTH = 100_000;

/** Passes a turn's text on to the console that streams it. A piece may be lost, since the result is stored. */
export class CompletionText {
  readonly #bus: Bus;
  readonly #id: string;
  #sent = { position: -1, text: "" };
  #unsent: { position: number; text: string } | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(bus: Bus, id: string) {
    this.#bus = bus;
    this.#id = id;
  }

  /** `text` is all that the model has written in this step. */
  show(text: string, position: number): void {
    this.#unsent = { position, text };
    this.#timer ??= setTimeout(() => this.flush(), EVERY_MS);
  }

  retract(): void {
    this.#unsent = undefined;
    this.#sent = { position: -1, text: "" };
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#unsent) return;
    const { position } = this.#unsent;
    // The stored answer is trimmed, and half a character cannot be sent.
    const text = this.#unsent.text.trim().replace(/[\uD800-\uDBFF]$/, "");
    const goesOn = position === this.#sent.position && text.startsWith(this.#sent.text);
    for (let from = goesOn ? this.#sent.text.length : 0; from < text.length; from += MAX_PIECE_LENGTH) {
      const piece = text.slice(from, from + MAX_PIECE_LENGTH);
      this.#bus.publish(completionProgress(this.#id), { type: "text", position, from, text: piece });
    }
    this.#sent = { position, text };
    this.#unsent = undefined;
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#bus.publish(completionProgress(this.#id), { type: "ended" });
  }
}
