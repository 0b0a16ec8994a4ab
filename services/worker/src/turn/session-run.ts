import { failure, type OpenTurn, openTurn } from "@picofleet/agent";
import { publishSignals } from "@picofleet/bus";
import { messageOf, pause, type TurnStep, toolCancels, turns, WEB_ACCOUNT, webChanges } from "@picofleet/protocol";
import {
  claimSession,
  handBackSession,
  lockHeldSession,
  outlastOutage,
  readInbox,
  type SessionLease,
  StoreUnavailableError,
  savePreviewId,
  type Transaction,
} from "@picofleet/store";
import type { Span } from "@picofleet/telemetry";
import type { Ledger } from "@picofleet/usage";
import { Meter } from "../metering/meter.ts";
import { Burst } from "./burst.ts";
import { type Committed, commitOf, commitStep, type SessionState } from "./commit-step.ts";
import { countFailedStart, MAX_TRIES } from "./failed-start.ts";
import { LiveOutput } from "./live-output.ts";
import type { LogCache } from "./log-cache.ts";
import type { Personas } from "./personas.ts";
import { runStep, type Step, type StepParts } from "./run-step.ts";

const CRASH_NOTICE = `I could not answer: working on this crashed me ${MAX_TRIES} times, so I have given up on it. If that goes on, /new starts afresh.`;

export interface RunContext extends StepParts {
  owner: string;
  logs: LogCache;
  personas: Personas;
  ledger: Ledger;
}

/** A session after a commit, with the turn that it leaves open. */
interface Held {
  state: Committed;
  turn: OpenTurn | undefined;
}

function tracesOf({ messages }: OpenTurn): string[] {
  return messages.flatMap(({ trace }) => trace ?? []);
}

async function hasStop(tx: Transaction, sessionId: string): Promise<boolean> {
  return (await readInbox(tx, sessionId)).some(({ item }) => item.type === "stop");
}

/** One worker's hold on one session: from the claim, step by step, until it is idle or handed back. */
export class SessionRun {
  /** Undefined until the claim has committed. */
  lease: SessionLease | undefined;
  readonly #context: RunContext;
  readonly #id: string;
  readonly #leaving = new AbortController();
  readonly #burst = new Burst(performance.now());
  #step: { turn: OpenTurn; control: AbortController } | undefined;
  #live: LiveOutput | undefined;
  #takenThrough = 0;
  #stopItem = 0;
  #turnStartedAt = performance.now();

  constructor(context: RunContext, sessionId: string) {
    this.#context = context;
    this.#id = sessionId;
  }

  /** Cuts the current step short, unless that stop has already been obeyed. */
  stop(item: number): void {
    this.#stopItem = Math.max(this.#stopItem, item);
    if (this.#stopItem > this.#takenThrough) this.#step?.control.abort();
  }

  /** Starts the turn again with that message in it, if the two are a burst. */
  arrived(arrival: { item: number; person: string }): void {
    this.#burst.note(arrival);
    if (this.#step && this.#joinsBurst(this.#step.turn)) this.#step.control.abort();
  }

  /** Gives the session up after its last stored step. A running tool goes on, and the next worker joins it. */
  leave(): void {
    this.#leaving.abort();
    this.#step?.control.abort();
  }

  /**
   * A turn that has seen two crashes may be their cause, or merely their neighbour. Its last try must not
   * run beside another such turn, so unless `alone` is set it is left as it was, and reported as a suspect.
   */
  async run(alone: boolean): Promise<"suspect" | "done"> {
    try {
      const { store, telemetry } = this.#context;
      const claimed = await store.transaction((tx) => this.#claim(tx, alone), "claim");
      if (claimed === "suspect") return claimed;
      for (let held = claimed && this.#adopt(claimed); held; ) {
        const { state, turn } = held;
        if (!turn) return "done";
        const { agent } = state.session;
        const attributes = {
          "gen_ai.operation.name": "invoke_agent",
          "gen_ai.agent.name": agent,
          "gen_ai.conversation.id": this.#id,
        };
        held = await telemetry.tracer.span(
          `invoke_agent ${agent}`,
          { parent: tracesOf(turn)[0], kind: "internal", attributes },
          (span) => this.#runTurn(state, turn, span),
        );
      }
      await this.#handBack(false);
    } catch (err) {
      if (err instanceof StoreUnavailableError) throw err;
      // A fault of ours counts as a crash, so that one which always recurs ends in a notice.
      this.#context.log.error({ err, session: this.#id }, "A turn failed unexpectedly");
      await (this.lease ? this.#handBack(true) : this.#countFailedStart());
    } finally {
      this.#live?.close();
    }
    return "done";
  }

  /** Takes steps until the turn ends. Undefined if the session has to be given up first. */
  async #runTurn(state: Committed, turn: OpenTurn, span: Span): Promise<Held | undefined> {
    for (;;) {
      const meter = new Meter(this.#context, state.session, turn.latest.person, state.hasOwnBudget);
      const step = await this.#takeStep(state, turn, meter).catch(async (error: unknown) => {
        await this.#recordAlone(meter);
        throw error;
      });
      const committed = await this.#commit(state, step, meter);
      if (!committed) return undefined;
      const held = this.#adopt(committed);
      if (committed.outcome || !held.turn) {
        for (const joined of tracesOf(turn).slice(1)) span.link(joined);
        if (committed.outcome === "failed") span.fail("failed");
        return held;
      }
      [state, turn] = [committed, held.turn];
    }
  }

  async #claim(tx: Transaction, alone: boolean): Promise<Committed | "suspect" | undefined> {
    const { owner, logs, personas } = this.#context;
    const session = await claimSession(tx, this.#id, owner);
    if (!session) return undefined;
    if (session.crashes === MAX_TRIES - 1 && !alone && !(await hasStop(tx, session.id))) {
      await handBackSession(tx, session);
      return "suspect";
    }
    const persona = await personas.load(tx, session);
    // The commit below takes the inbox through its last stop, so every stop so far counts as obeyed.
    const state = { session, log: await logs.load(tx, session), persona, takenThrough: session.stopItem };
    const exhausted = session.crashes >= MAX_TRIES && openTurn(state.log) !== undefined;
    const taken: TurnStep[] = session.crashes > 0 ? [{ type: "crash", at: Date.now(), count: session.crashes }] : [];
    return commitStep(tx, state, exhausted ? { entry: failure(CRASH_NOTICE) } : undefined, owner, taken);
  }

  /** Undefined if the session is being left or its lease is lost. Then nothing is written but what the step cost. */
  async #commit(state: SessionState, step: Step | undefined, meter: Meter): Promise<Committed | undefined> {
    const { store, log, owner, personas } = this.#context;
    if (!step && this.#leaving.signal.aborted) {
      await this.#recordAlone(meter);
      return undefined;
    }
    const previewId = this.#live?.previewId ?? null;
    const write = async (tx: Transaction): Promise<Committed | undefined> => {
      const current = await lockHeldSession(tx, state.session, state.session.logLength);
      const session = { ...state.session, ...current, previewId };
      const isRecast = session.model !== state.session.model || session.expert !== state.session.expert;
      const persona = isRecast ? await personas.load(tx, session) : state.persona;
      const showsSign = this.#live?.showsSign;
      const committed =
        current && (await commitStep(tx, { ...state, session, persona, showsSign }, step, owner, meter.timeline.steps));
      // Last, since other chats may wait for the same totals.
      await meter.record(tx);
      return committed;
    };
    return outlastOutage(() => store.transaction(write, commitOf(step)), log, this.#leaving.signal);
  }

  /** For a step that has no commit. */
  async #recordAlone(meter: Meter): Promise<void> {
    if (meter.used) await this.#context.store.transaction((tx) => meter.record(tx));
  }

  #adopt(state: Committed): Held {
    const { session, log, takenThrough, signals, idle, outcome, takenOver, abandoned } = state;
    const { bus, config, logs, telemetry } = this.#context;
    this.lease = session;
    this.#takenThrough = takenThrough;
    publishSignals(bus, signals);
    // The web chat shows tool calls, todos and subagents from the log.
    if (session.route.account === WEB_ACCOUNT) bus.publish(webChanges(session.route.chat.id), {});
    if (abandoned) {
      // A call to a device runs where the hardware is.
      for (const shard of new Set([session.shard, config.devices.shard]))
        bus.publish(toolCancels(shard), { key: abandoned });
    }
    logs.remember(session.id, session.contextFrom, log);
    if (outcome) {
      const seconds = (performance.now() - this.#turnStartedAt) / 1000;
      this.#turnStartedAt = performance.now();
      this.#burst.beginTurn(this.#turnStartedAt);
      telemetry.metrics.record("turn_duration_seconds", { outcome }, seconds);
      if (takenOver) telemetry.metrics.record("turn_takeovers_total", {}, 1);
      this.#context.log.debug({ session: session.id, outcome, seconds }, "A turn ended");
      this.#live?.close();
      this.#live = undefined;
    }
    return { state, turn: idle ? undefined : openTurn(log) };
  }

  /** An answer that the chat has begun to read is not taken back. */
  #joinsBurst(turn: OpenTurn): boolean {
    return !this.#live?.previewId && this.#burst.joins(turn, this.#takenThrough, performance.now());
  }

  /** Undefined if it was cut short. */
  async #takeStep(state: SessionState, turn: OpenTurn, meter: Meter): Promise<Step | undefined> {
    const { bus, config } = this.#context;
    const { session } = state;
    if (this.#leaving.signal.aborted || this.#stopItem > this.#takenThrough || this.#joinsBurst(turn)) return undefined;
    const progress = config.channels[session.route.account]?.tool_progress ?? "off";
    this.#live ??= new LiveOutput(bus, session, progress, (id) => this.#savePreviewId(session, id));
    this.#step = { turn, control: new AbortController() };
    const { signal } = this.#step.control;
    const live = this.#live;
    try {
      const waitMs = this.#burst.waitMs(performance.now());
      if (waitMs > 0) await pause(waitMs, signal);
      signal.throwIfAborted();
      return await runStep(this.#context, state, { turn, live, meter, signal });
    } catch (error) {
      if (!signal.aborted) throw error;
      return undefined;
    } finally {
      await live.endStep(signal);
      this.#step = undefined;
    }
  }

  async #savePreviewId(lease: SessionLease, previewId: string): Promise<void> {
    const { store, log } = this.#context;
    // The next commit stores it too, so a failure here matters only if a crash comes first.
    await store
      .transaction((tx) => savePreviewId(tx, lease, previewId), "preview")
      .catch((error: unknown) => log.warn(`Could not store a preview's id: ${messageOf(error)}`));
  }

  async #countFailedStart(): Promise<void> {
    const { bus, store, owner } = this.#context;
    publishSignals(bus, await store.transaction((tx) => countFailedStart(tx, this.#id, owner), "hand-back"));
  }

  async #handBack(crashed: boolean): Promise<void> {
    const { lease } = this;
    if (!lease) return;
    await this.#context.store.transaction((tx) => handBackSession(tx, lease, crashed), "hand-back");
    this.#context.bus.publish(turns, { key: this.#id });
  }
}
