import { randomUUID } from "node:crypto";
import type { ModelEntry } from "@picofleet/config";
import type { Model } from "@picofleet/models";
import { Refusal, type Speaker } from "@picofleet/protocol";
import { type ClaimedSession, type RecordedCall, recordCall, releaseHold, type Transaction } from "@picofleet/store";
import { type Amount, costOf, type Ledger, type Rates, type Sound } from "@picofleet/usage";
import { observeUsage } from "../models/observed-model.ts";
import type { WorkerParts } from "../turn/step-scope.ts";
import {
  type Counted,
  countChat,
  countInput,
  countSound,
  type Ending,
  mostOfChat,
  mostOfSound,
  NO_TOKENS,
} from "./counts.ts";
import { failureCode, Timeline } from "./timeline.ts";

type MeterParts = Pick<WorkerParts, "telemetry"> & { ledger: Ledger };

interface MeteredCall<Result> {
  entry: ModelEntry;
  signal: AbortSignal | undefined;
  /** The dearest ways in which it can turn out. */
  most(): Amount[];
  run(): Promise<Result>;
  /** Undefined if it cost nothing. */
  count(ending: Ending<Result>): Counted | undefined;
  isDeclined?(result: Result): boolean | undefined;
}

/** Counts the model calls of one step, which come one after another, against one person. */
export class Meter {
  readonly timeline = new Timeline();
  readonly #parts: MeterParts;
  readonly #ledger: Ledger;
  readonly #session: ClaimedSession;
  readonly #person: Speaker;
  readonly #calls: RecordedCall[] = [];
  readonly #hasLimits: boolean;
  #mayHold = false;

  constructor(parts: MeterParts, session: ClaimedSession, person: Speaker, hasOwnBudget = false) {
    this.#parts = parts;
    this.#ledger = parts.ledger;
    this.#session = session;
    this.#person = person;
    this.#hasLimits = hasOwnBudget || parts.ledger.hasLimits;
  }

  /** Its `complete` throws a `Refusal`, before any call, if a limit is reached. */
  wrap(model: Model): Model {
    const complete: Model["complete"] = (request, options) => {
      let streamed = "";
      const onText = (text: string): void => {
        streamed = text;
        options.onText(text);
      };
      return this.#meter({
        entry: model.entry,
        signal: options.signal,
        most: () => mostOfChat(model, request),
        run: () => model.complete(request, { ...options, onText }),
        count: (ending) => countChat(request, ending, streamed, options.signal),
        isDeclined: ({ declined }) => declined,
      });
    };
    return { ...model, complete };
  }

  /**
   * The same for sound, which is priced by the seconds heard or the characters spoken. `amount` is read again after
   * the call, which may put the provider's own figure in it. `signal` ends a wait for room in a budget.
   */
  charge<Result>(entry: ModelEntry, amount: Sound, run: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const count = (ending: Ending<Result>): Counted | undefined => countSound(amount, ending, signal);
    return this.#meter({ entry, signal, most: () => [mostOfSound(amount)], run, count });
  }

  /** The same for a call that only reads, such as for embeddings. `estimate` counts unless the provider does. */
  chargeInput<Result extends { tokens: number | undefined }>(
    entry: ModelEntry,
    estimate: number,
    run: () => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result> {
    const most = (): Amount[] => [{ ...NO_TOKENS, inputTokens: Math.ceil(estimate) }];
    return this.#meter({ entry, signal, most, run, count: (ending) => countInput(estimate, ending, signal) });
  }

  /** True if `record` has something to write. */
  get used(): boolean {
    return this.#calls.length > 0 || this.#mayHold;
  }

  /** Runs in the step's commit, or in one of its own if the step has none. Running it twice counts nothing twice. */
  async record(tx: Transaction): Promise<void> {
    for (const call of this.#calls) await recordCall(tx, call);
    if (this.#mayHold) await releaseHold(tx, this.#session);
  }

  async #meter<Result>(call: MeteredCall<Result>): Promise<Result> {
    // Without limits, a first look-up hides behind the call.
    const rates = this.#ledger.ratesOf(call.entry);
    if (this.#hasLimits) {
      await this.#enter(call, await rates).catch((error: unknown) => {
        if (error instanceof Refusal) this.timeline.begin("budget", call.entry.model_name);
        throw error;
      });
    }
    call.signal?.throwIfAborted();
    const calledAt = this.#ledger.now();
    const step = this.timeline.begin("model", call.entry.model_name);
    const ending: Ending<Result> = await call.run().then(
      (result) => ({ result }),
      (error: unknown) => ({ error }),
    );
    step.ms = Date.now() - step.at;
    if ("error" in ending) step.failure = failureCode(ending.error, call.signal);
    else if (call.isDeclined?.(ending.result)) step.failure = "declined";
    const counted = call.count(ending);
    if (counted && "inputTokens" in counted.amount) {
      const { inputTokens, cachedInputTokens, outputTokens } = counted.amount;
      Object.assign(step, { inputTokens, cachedTokens: cachedInputTokens || undefined, outputTokens });
    }
    if (counted) this.#add(call.entry, counted, costOf(await rates, counted.amount, calledAt), calledAt);
    if ("error" in ending) throw ending.error;
    return ending.result;
  }

  #enter({ entry, signal, most }: MeteredCall<unknown>, rates: Rates): Promise<void> {
    const amounts = most();
    const cost = Math.max(...amounts.map((amount) => costOf(rates, amount, this.#ledger.now()) ?? Number.NaN));
    const { inputTokens, outputTokens } = { ...NO_TOKENS, ...amounts[0] };
    return this.#ledger.enter({
      lease: this.#session,
      person: this.#person,
      isDirect: this.#session.route.chat.kind === "direct",
      modelName: entry.model_name,
      most: { tokens: inputTokens + outputTokens, microdollars: Number.isNaN(cost) ? undefined : cost },
      signal,
      settle: (tx) => this.record(tx),
      onHold: () => {
        this.#mayHold = true;
      },
    });
  }

  #add({ model }: ModelEntry, { amount, estimated }: Counted, cost: number | undefined, calledAt: number): void {
    const tokens = "inputTokens" in amount ? { ...NO_TOKENS, ...amount } : NO_TOKENS;
    this.#calls.push({
      ...tokens,
      id: randomUUID(),
      calledAt,
      day: this.#ledger.dayOf(calledAt),
      personId: this.#person.id,
      agent: this.#session.agent,
      model,
      microdollars: cost ?? null,
      estimated: Number(estimated),
    });
    observeUsage(this.#parts.telemetry.metrics, model, tokens, cost ?? 0);
    this.#ledger.noteCall();
  }
}
