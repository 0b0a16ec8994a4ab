import { randomUUID } from "node:crypto";
import type { Config } from "@picofleet/config";
import {
  messageOf,
  OperatorError,
  pause,
  printable,
  type TerminalEvent,
  type TerminalListening,
  TerminalMessage,
} from "@picofleet/protocol";
import type { Fleet } from "../wiring/fleet.ts";
import { type ConsoleAddress, HomeInUseError, readConsoleAddress, storeLocation } from "../wiring/home.ts";
import { storeMismatch } from "../wiring/last-store.ts";
import { isRestartingElsewhere } from "../wiring/restart.ts";
import { answers, converse, fetchHealth } from "./console-client.ts";

const FIND_DEADLINE_MS = 30_000;
const MAX_RECONNECTS = 5;
/** A gateway that went away may be restarting, and should get its home back before we take it. */
const RESTART_GRACE_MS = 5000;

const HINT_MS = 3000;
const WATCH_AGAIN_MS = 1000;

export type Heard = TerminalEvent & { isAnswer: boolean };

async function explainWait(address: ConsoleAddress): Promise<void> {
  const parts = Object.entries((await fetchHealth(address)) ?? {});
  const down = parts.filter(([name, { state }]) => state === "down" && !name.startsWith("channel"));
  for (const [name, { detail }] of down) console.error(printable(`(Waiting, since the ${name} is down: ${detail})`));
}

/** The terminal's way to a gateway: the one running on this home, or else one in this process. */
export class GatewayLink {
  readonly #home: string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #loadConfig: () => Promise<Config>;
  #address: ConsoleAddress | undefined;
  #own: Fleet | undefined;

  constructor(home: string, env: NodeJS.ProcessEnv, loadConfig: () => Promise<Config>) {
    this.#home = home;
    this.#env = env;
    this.#loadConfig = loadConfig;
  }

  async connect(graceMs = 0): Promise<ConsoleAddress> {
    for (const began = performance.now(); !this.#address; ) {
      const address = readConsoleAddress(this.#home);
      const waited = performance.now() - began;
      if (address && (await answers(address))) this.#address = address;
      else if (waited > FIND_DEADLINE_MS)
        throw new OperatorError(`The gateway on ${this.#home} does not answer. Restart it.`);
      else if (waited < graceMs || this.#own || !(await this.#startOwn())) await pause(100);
    }
    return this.#address;
  }

  /** Yields events up to the reply that settles the message. A gateway's restart in between loses nothing. */
  async *ask(session: string, text: string, signal: AbortSignal): AsyncGenerator<Heard> {
    const parsed = TerminalMessage.safeParse({ session, id: randomUUID(), text });
    if (!parsed.success) throw new OperatorError(`${parsed.error.issues[0]?.message}.`);
    for await (const event of this.#hear(parsed.data, signal)) {
      const isAnswer = event.type === "delivery" && event.settles?.messageIds.includes(parsed.data.id) === true;
      yield { ...event, isAnswer };
      if (isAnswer) return;
    }
  }

  /** Yields what happens in the chat until it has nothing more to do or to say. */
  async *follow(session: string, signal: AbortSignal): AsyncGenerator<Heard> {
    for await (const event of this.#hear({ session, follows: true }, signal)) {
      if (event.type === "state" && event.state === "idle") return;
      yield { ...event, isAnswer: true };
    }
  }

  /** Yields the whole replies that come while no message waits for one. It never starts a gateway. */
  async *watch(session: string, signal: AbortSignal): AsyncGenerator<Heard> {
    for (; !signal.aborted; await pause(WATCH_AGAIN_MS, signal)) {
      const address = readConsoleAddress(this.#home);
      if (!address) continue;
      try {
        for await (const event of converse(address, { session, follows: false }, signal)) {
          if (event.type === "piece" || (event.type === "delivery" && event.key)) yield { ...event, isAnswer: true };
        }
      } catch {
        // Replies wait in the outbox meanwhile, and the next message says what is wrong.
      }
    }
  }

  async *#hear(message: TerminalMessage | TerminalListening, signal: AbortSignal): AsyncGenerator<TerminalEvent> {
    let problem = "it closed the connection";
    for (let reconnects = 0; reconnects <= MAX_RECONNECTS && !signal.aborted; reconnects++) {
      if (reconnects > 0) console.error("(Lost the gateway; reconnecting.)");
      const address = await this.connect(reconnects > 0 ? RESTART_GRACE_MS : 0);
      const hint = setTimeout(explainWait, HINT_MS, address);
      try {
        for await (const event of converse(address, message, signal)) {
          clearTimeout(hint);
          yield event;
        }
      } catch (error) {
        if (error instanceof OperatorError) throw error;
        problem = messageOf(error);
      } finally {
        clearTimeout(hint);
      }
      if (!signal.aborted) this.#address = undefined;
    }
    if (!signal.aborted) throw new OperatorError(`Lost the gateway: ${problem}. "picofleet status" may say why.`);
  }

  async close(): Promise<void> {
    await this.#own?.stop();
  }

  /** False if another gateway holds the home, and so is still starting or already stopping. */
  async #startOwn(): Promise<boolean> {
    if (isRestartingElsewhere(this.#home)) return false;
    const mismatch = storeMismatch(this.#home, storeLocation(this.#home, this.#env));
    if (mismatch) throw new OperatorError(mismatch);
    const config = await this.#loadConfig();
    const [{ Fleet }, { startEdge }, { plainLines }] = await Promise.all([
      import("../wiring/fleet.ts"),
      import("../wiring/edge.ts"),
      import("@picofleet/telemetry"),
    ]);
    // It lives only as long as this terminal, so it takes neither the chat apps nor the console's port.
    const options = {
      home: this.#home,
      env: this.#env,
      config: { ...config, channels: {}, console: { host: "127.0.0.1", port: 0 } },
      logging: { level: "warn" as const, destination: plainLines },
    };
    const fleet = new Fleet(options, true);
    for (const name of Object.keys(config.channels)) {
      fleet.note(`channel ${name}`, { state: "down", detail: 'off, since "picofleet agent" started this gateway' });
    }
    try {
      await startEdge(fleet, options, AbortSignal.timeout(FIND_DEADLINE_MS));
      this.#own = fleet;
      return true;
    } catch (error) {
      await fleet.stop();
      if (error instanceof HomeInUseError) return false;
      throw error;
    }
  }
}
