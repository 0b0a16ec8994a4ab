// WebSockets, apart from the rest so that a channel without them does not load the library.
import { once } from "node:events";
import { agentFor, hostAndPort, proxyFor } from "@picofleet/network";
import { openTunnel } from "@picofleet/network/tunnel";
import { messageOf, unlessAborted } from "@picofleet/protocol";
import { type ClientOptions, WebSocket } from "ws";
import { ChannelError } from "../channel.ts";

const HANDSHAKE_MS = 15_000;
const PING_MS = 20_000;
const CLOSE_MS = 1000;
export const MAX_FRAME_BYTES = 32 * 2 ** 20;

export interface SocketOptions {
  /** Closes the socket. */
  signal: AbortSignal;
  /** If it throws or rejects, the connection ends with that error. */
  onFrame(data: Buffer, socket: PlatformSocket): unknown;
  /** Called for each frame and pong. */
  alive?(): void;
  /** A ping goes out this often, and silence for two such times ends the connection. */
  pingMs?: number;
  /** For a platform that has a ping of its own. */
  ping?(socket: PlatformSocket): unknown;
}

export interface Closure {
  code: number;
  reason: string;
}

/** One connection. It never reconnects: `receive` ends with it, and the host calls that again. */
export class PlatformSocket {
  /** Resolves when either side has closed it, and rejects with the error given to `fail`. */
  readonly closed: Promise<Closure>;
  readonly #socket: WebSocket;
  readonly #calls = new Map<string, PromiseWithResolvers<unknown>>();
  #failure: unknown;

  /** Errors name the host and never the address, which may hold a ticket. `cure` is for a handshake refused with 401 or 403. */
  static async dial(
    address: string,
    options: SocketOptions & { headers?: Record<string, string>; cure?: string },
  ): Promise<PlatformSocket> {
    const url = new URL(address.replace(/^ws/i, "http"));
    try {
      const route = await routeTo(url, options.signal);
      const limits = { handshakeTimeout: HANDSHAKE_MS, maxPayload: MAX_FRAME_BYTES, perMessageDeflate: false };
      const socket = new WebSocket(address, { ...route, headers: options.headers, ...limits });
      const dialled = new PlatformSocket(socket, options);
      await once(socket, "open");
      return dialled;
    } catch (error) {
      const problem = `Cannot reach ${url.host}: ${messageOf(error)}`;
      if (options.cure && /response: 40[13]$/.test(problem))
        throw new ChannelError("misconfigured", `${problem}. ${options.cure}`);
      throw new ChannelError("unavailable", problem);
    }
  }

  /** Takes over a socket, such as one that the platform opened. */
  constructor(socket: WebSocket, options: SocketOptions) {
    const { signal, onFrame, alive, pingMs = PING_MS, ping = () => socket.ping() } = options;
    const ending = Promise.withResolvers<Closure>();
    this.#socket = socket;
    this.closed = ending.promise;
    this.closed.catch(() => undefined);

    let silentBeats = 0;
    const guarded = (work: () => unknown): void => void (async () => work())().catch((error) => this.fail(error));
    const heard = (): void => {
      silentBeats = 0;
      alive?.();
    };
    const beat = setInterval(() => {
      if (++silentBeats > 2) this.fail(new ChannelError("unavailable", "The platform stopped answering pings"));
      else if (this.isOpen) guarded(() => ping(this));
    }, pingMs);
    const hangUp = (): void => this.close();

    socket.on("pong", heard).on("ping", heard);
    socket.on("pong", (id) => this.settle(id.toString(), undefined));
    socket.on("message", (data: Buffer) => {
      heard();
      guarded(() => onFrame(data, this));
    });
    socket.on("error", (error) => {
      this.#failure ??= new ChannelError("unavailable", `The connection failed: ${messageOf(error)}`);
    });
    socket.on("close", (code, reason) => {
      clearInterval(beat);
      signal.removeEventListener("abort", hangUp);
      for (const call of this.#calls.values()) call.reject(new ChannelError("unanswered", "The connection was lost"));
      if (this.#failure && !signal.aborted) ending.reject(this.#failure);
      else ending.resolve({ code, reason: reason.toString() });
    });
    signal.addEventListener("abort", hangUp);
    if (signal.aborted) queueMicrotask(hangUp);
  }

  get isOpen(): boolean {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** An object goes as JSON. Resolves once it is written, which does not say that it arrived. */
  async send(frame: object | Uint8Array): Promise<void> {
    if (!this.isOpen) throw new ChannelError("unavailable", "The platform is not connected");
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    this.#socket.send(frame instanceof Uint8Array ? frame : JSON.stringify(frame), (error) =>
      error ? reject(new ChannelError("unanswered", `The connection was lost: ${messageOf(error)}`)) : resolve(),
    );
    return promise;
  }

  /** Sends a frame, and waits until `settle` is given the same id. */
  async call<Answer>(id: string, frame: object, signal: AbortSignal): Promise<Answer> {
    if (signal.aborted) throw new ChannelError("unavailable", "No time was left to call the platform");
    const call = Promise.withResolvers<unknown>();
    this.#calls.set(id, call);
    try {
      const [answer] = await unlessAborted(Promise.all([call.promise, this.send(frame)]), signal);
      return answer as Answer;
    } catch (error) {
      throw error instanceof ChannelError
        ? error
        : new ChannelError("unanswered", "The platform did not answer in time");
    } finally {
      if (this.#calls.get(id) === call) this.#calls.delete(id);
    }
  }

  /** For a protocol with no answers. The pong to a ping that follows the frame shows that the other side has read it. */
  sendConfirmed(id: string, frame: object, signal: AbortSignal): Promise<void> {
    const confirmed = this.call<void>(id, frame, signal);
    if (this.isOpen) this.#socket.ping(id);
    return confirmed;
  }

  /** False if no call has that id. */
  settle(id: string, answer: unknown): boolean {
    this.#calls.get(id)?.resolve(answer);
    return this.#calls.delete(id);
  }

  fail(error: unknown): void {
    this.#failure ??= error;
    this.#socket.terminate();
  }

  close(code = 1000): void {
    this.#socket.close(code);
    setTimeout(() => this.#socket.terminate(), CLOSE_MS).unref();
  }
}

/** A proxy that is given plain HTTP drops the upgrade, so a socket without TLS needs a tunnel too. */
async function routeTo(url: URL, signal: AbortSignal): Promise<ClientOptions> {
  const proxy = url.protocol === "http:" ? proxyFor(url) : undefined;
  if (!proxy) return { agent: await agentFor(url, {}) };
  const { host, port } = hostAndPort(url);
  const tunnel = await openTunnel(proxy, host, port, signal);
  return { createConnection: () => tunnel };
}
