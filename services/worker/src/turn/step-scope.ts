import type { ModelCall, OpenTurn } from "@picofleet/agent";
import type { Bus } from "@picofleet/bus";
import type { Config } from "@picofleet/config";
import type { StoredKeys } from "@picofleet/models";
import type { LogEntry, McpTokens, Reply, Signals, Speaker } from "@picofleet/protocol";
import type { ClaimedSession, Store, Transaction } from "@picofleet/store";
import type { Logger, Telemetry } from "@picofleet/telemetry";
import type { McpState } from "../mcp/state.ts";
import type { SharedMedia } from "../media/shared.ts";
import type { MemoryState } from "../memory/state.ts";
import type { Meter } from "../metering/meter.ts";
import type { SkillsState } from "../skills/state.ts";
import type { Persona } from "./personas.ts";

export interface WorkerParts {
  bus: Bus;
  store: Store;
  log: Logger;
  telemetry: Telemetry;
  config: Config;
  keys: StoredKeys & McpTokens;
}

/** What the chats of one worker share, of the parts that are loaded only when they are first used. */
export interface LazyParts {
  media?: SharedMedia;
  mcp?: McpState;
  memory?: MemoryState;
  skills?: SkillsState;
}

/** What a step causes besides its entry in the log. It commits with that entry, so it happens once or not at all. */
export interface Effects {
  writes: ((tx: Transaction, signals: Signals) => Promise<void>)[];
  /** Sent to the session's chat, after the step's own reply if it has one. */
  replies: Pick<Reply, "markdown" | "file" | "buttons">[];
}

/** What the parts of one step are given. Nothing that a model wrote can name another session. */
export interface StepScope extends WorkerParts {
  lazy: LazyParts;
  session: ClaimedSession;
  persona: Persona;
  /** The entries from `session.contextFrom` on. */
  history: readonly LogEntry[];
  turn: OpenTurn;
  /** Whoever spoke last, with the least trusted role of all who have spoken in this turn. */
  speaker: Speaker;
  signal: AbortSignal;
  meter: Meter;
  effects: Effects;
  /** For `callModel`: the models of those names in order, charged to this step, and shown in no preview. */
  callTo(modelNames: string[]): ModelCall;
}
