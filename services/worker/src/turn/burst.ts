import type { OpenTurn } from "@picofleet/agent";

/** Messages this close together are one thought, or one long text that the chat app has split. */
const GAP_MS = 2000;
/** Once a second message has come, a third is likely, and every fresh start is paid for. */
const QUIET_MS = 300;
/** Somebody who never stops typing still gets an answer. */
const LONGEST_MS = 10_000;

/** Decides when a turn starts again with a message that has just come. A lone message waits for nothing. */
export class Burst {
  #startedAt: number;
  #joinedAt: number | undefined;
  #arrival: { item: number; person: string } | undefined;

  constructor(now: number) {
    this.#startedAt = now;
  }

  beginTurn(now: number): void {
    this.#startedAt = now;
    this.#joinedAt = undefined;
  }

  note(arrival: { item: number; person: string }): void {
    this.#arrival = arrival;
  }

  /** True once for a message that is not yet taken, from the same person, before the turn has done anything. */
  joins(turn: OpenTurn, takenThrough: number, now: number): boolean {
    const arrival = this.#arrival;
    this.#arrival = undefined;
    if (!arrival || arrival.item <= takenThrough || arrival.person !== turn.latest.person.id) return false;
    if (turn.modelCalls > 0 || turn.unopened.length > 0 || turn.latest.command) return false;
    if (now - (this.#joinedAt ?? this.#startedAt) > GAP_MS || now - this.#startedAt > LONGEST_MS) return false;
    this.#joinedAt = now;
    return true;
  }

  /** How much longer to wait for the rest. */
  waitMs(now: number): number {
    return this.#joinedAt === undefined ? 0 : this.#joinedAt + QUIET_MS - now;
  }
}
