import type { Bus } from "@picofleet/bus";
import type { Account } from "@picofleet/config";
import {
  activities,
  clip,
  DELIVERY_DEADLINE_MS,
  type DeliveryResult,
  messageOf,
  type Preview,
  previews,
  type Route,
  unlessAborted,
  waitAtMost,
} from "@picofleet/protocol";
import type { ClaimedSession } from "@picofleet/store";
import { CompletionText } from "./completion-text.ts";

/** An answer that comes sooner needs no sign of work. */
const FIRST_TYPING_MS = 250;
const TYPING_EVERY_MS = 4000;
/** A preview that takes longer to appear is left in the chat, and the reply comes as a new message. */
const CREATION_MS = 10_000;
const PREVIEW_DEADLINE_MS = DELIVERY_DEADLINE_MS + 2000;
const RETRACTED = "…";

/**
 * What a chat sees while one turn is under way: typing, tool progress and a preview of the answer.
 * None of it is needed for the reply to arrive, so nothing here is retried and nothing fails the turn.
 */
export class LiveOutput {
  /** The message that shows the preview. The reply will replace it. */
  previewId: string | null;
  /** True while that message shows only a sign of work, and none of the model's words. */
  showsSign = false;
  readonly #bus: Bus;
  readonly #route: Route;
  readonly #progress: Account["tool_progress"];
  readonly #savePreviewId: (id: string) => Promise<void>;
  readonly #completion: CompletionText | undefined;
  #typingTimer: NodeJS.Timeout;
  #previewTimer: NodeJS.Timeout | undefined;
  #sending: Promise<void> | undefined;
  /** The newest text, until a preview takes it. */
  #unshown: { text: string; step: Preview["step"]; isSign: boolean } | undefined;
  #shown = "";
  #previewsEnded = false;

  constructor(
    bus: Bus,
    { id, route, previewId, parentId, side }: Pick<ClaimedSession, "id" | "route" | "previewId" | "parentId" | "side">,
    progress: Account["tool_progress"],
    savePreviewId: (id: string) => Promise<void>,
  ) {
    this.#bus = bus;
    this.#route = route;
    this.previewId = previewId;
    this.#progress = progress;
    this.#savePreviewId = savePreviewId;
    this.#typingTimer = setTimeout(() => this.#showTyping(), FIRST_TYPING_MS);
    // A subagent writes for its parent, not for the chat, and a side turn may end in silence.
    if (parentId || side) this.close();
    this.#completion = side?.completion && new CompletionText(bus, id);
  }

  /** Runs for every token, so it does not look into `text`: that would copy the whole of it each time. */
  showText(text: string, step: Preview["step"], isSign = false): void {
    if (!isSign) this.#completion?.show(text, step.logLength);
    this.#unshown = { text, step, isSign };
    const { edits } = this.#route.abilities;
    if (edits) this.#schedulePreview(this.previewId === null ? edits.afterMs : edits.everyMs);
  }

  /** Takes back what a model wrote before it failed, since the next one starts afresh. */
  retract(step: Preview["step"]): void {
    this.#completion?.retract();
    if (this.#shown) this.showText(RETRACTED, step, true);
    else this.#unshown = undefined;
  }

  showTool(name: string, summary: string, step: Preview["step"]): void {
    const { account, chat } = this.#route;
    this.#bus.publish(activities(account, chat.id), { type: "tool", chat, name, summary });
    if (this.#progress === "off") return;
    // In a code span the model's text stays text.
    const shown = this.#progress === "details" && summary ? `${name}: ${summary}` : name;
    this.showText(`Running \`${shown.replaceAll("`", "'")}\` …`, step, true);
  }

  /** Waits only for a preview that is being created, since the reply needs its id. A late edit is refused. */
  async endStep(signal: AbortSignal): Promise<void> {
    this.#completion?.flush();
    this.#unshown = undefined;
    clearTimeout(this.#previewTimer);
    this.#previewTimer = undefined;
    if (this.#sending && this.previewId === null) await waitAtMost(CREATION_MS, unlessAborted(this.#sending, signal));
  }

  close(): void {
    this.#completion?.close();
    this.#previewsEnded = true;
    clearTimeout(this.#typingTimer);
    clearTimeout(this.#previewTimer);
  }

  #showTyping(): void {
    const { account, chat } = this.#route;
    this.#bus.publish(activities(account, chat.id), { type: "typing", chat });
    this.#typingTimer = setTimeout(() => this.#showTyping(), TYPING_EVERY_MS);
  }

  #schedulePreview(inMs: number): void {
    if (!this.#unshown || this.#previewTimer || this.#sending || this.#previewsEnded) return;
    this.#previewTimer = setTimeout(() => {
      this.#previewTimer = undefined;
      this.#sending = this.#sendPreview().then(() => {
        this.#sending = undefined;
        this.#schedulePreview(this.#route.abilities.edits?.everyMs ?? 0);
      });
    }, inMs);
  }

  async #sendPreview(): Promise<void> {
    if (!this.#unshown) return;
    const { id, epoch, logLength } = this.#unshown.step;
    // A preview is one message. Twice its length in Markdown is enough to fill it.
    const markdown = clip(this.#unshown.text, this.#route.abilities.maxLength * 2);
    this.showsSign = this.#unshown.isSign;
    this.#unshown = undefined;
    if (markdown === this.#shown) return;
    this.#shown = markdown;
    const preview = { step: { id, epoch, logLength }, route: this.#route, markdown, edit: this.previewId ?? undefined };
    const result = await this.#bus
      .request(previews, preview, PREVIEW_DEADLINE_MS)
      .catch((error: unknown): DeliveryResult => ({ outcome: "unknown", reason: messageOf(error) }));
    if (result.outcome === "sent" && this.previewId === null && !this.#previewsEnded) {
      this.previewId = result.messageId;
      await this.#savePreviewId(result.messageId);
    }
    // After an unknown outcome, a second try could leave two previews in the chat.
    if (result.outcome === "unknown" || result.outcome === "refused") this.#previewsEnded = true;
  }
}
