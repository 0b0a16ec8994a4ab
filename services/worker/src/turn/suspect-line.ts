import { waitAtMost } from "@picofleet/protocol";

const LONGEST_TURN_ALONE_MS = 30_000;
/** However many suspects there are, the last has begun after about this long. */
const WHOLE_LINE_MS = 300_000;

/**
 * Turns that have seen two crashes take their last try one after another, so that the guilty one crashes
 * alone. One that outlasts its share of the time goes on beside the next, since no chat may wait for ever.
 */
export class SuspectLine {
  /** In order of arrival. Each is told whether its time has come, or it was excused. */
  readonly #waiting = new Map<string, (alone: boolean) => Promise<unknown>>();
  #moving = false;

  /** Resolves as `attempt` does, once it has been called. */
  join<Result>(sessionId: string, attempt: (alone: boolean) => Promise<Result>): Promise<Result> {
    return new Promise((resolve) => {
      this.#waiting.set(sessionId, (alone) => {
        this.#waiting.delete(sessionId);
        const attempting = attempt(alone);
        resolve(attempting);
        return attempting;
      });
      if (!this.#moving) void this.#move();
    });
  }

  /** Lets a session leave the line at once, for one that has been told to stop. */
  excuse(sessionId: string): void {
    void this.#waiting.get(sessionId)?.(false);
  }

  async #move(): Promise<void> {
    this.#moving = true;
    let longest = 0;
    for (const begin of this.#waiting.values()) {
      longest = Math.max(longest, this.#waiting.size);
      await waitAtMost(Math.min(LONGEST_TURN_ALONE_MS, WHOLE_LINE_MS / longest), begin(true));
    }
    this.#moving = false;
  }
}
