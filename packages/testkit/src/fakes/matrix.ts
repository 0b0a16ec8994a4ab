// The client-server API of a homeserver, for one bot. Its refusals follow the specification.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { MATRIX_BOT, MatrixRooms } from "./matrix/rooms.ts";

const MAX_EVENT_BYTES = 65_536;
/** What a server adds to the content: ids, hashes and signatures. */
const EVENT_OVERHEAD_BYTES = 1000;
const MAX_UPLOAD_BYTES = 50 * 2 ** 20;

interface Answer {
  status: number;
  body: object;
  headers?: Record<string, string>;
}

/** `cut` takes effect, and then loses its answer. */
type Fault = Answer | "cut";

const ok = (body: object): Answer => ({ status: 200, body });

export function matrixError(status: number, errcode: string, more: object = {}): Answer {
  return { status, body: { errcode, error: "Refused", ...more } };
}

export class FakeMatrix {
  readonly token = "syt_Ym90_0123456789abcdef";
  readonly rooms = new MatrixRooms();
  readonly media = new Map<string, Buffer>();
  readonly requests: { path: string; authorization: string | undefined; body: Buffer }[] = [];
  url = "";
  /** Whether a download is answered with a redirect to a CDN. */
  hasCdn = false;
  /** Answers every request whose path matches, until it is unset. */
  outage: { path: RegExp; answer: Answer } | undefined;
  readonly #transactions = new Map<string, string>();
  readonly #faults = new Map<string, Fault>();
  readonly #server = createServer((request, response) => {
    this.#serve(request, response).catch(() => response.destroy());
  });
  #since = 0;

  async listen(): Promise<void> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => this.#server.close().closeAllConnections());
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** For the next request whose path holds `part`. */
  fail(part: string, fault: Fault): void {
    this.#faults.set(part, fault);
  }

  dropConnections(): void {
    this.#server.closeAllConnections();
  }

  /** People's messages beyond the newest token that the bot has synced from. */
  unacknowledged(): number {
    const later = this.rooms.stream.slice(this.#since);
    return later.filter(({ type, sender }) => type === "m.room.message" && sender !== MATRIX_BOT).length;
  }

  store(content: Buffer): string {
    const uri = `mxc://example.org/media${this.media.size}`;
    this.media.set(uri, content);
    return uri;
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? "", this.url);
    const { authorization } = request.headers;
    const body = await buffer(request);
    this.requests.push({ path: url.pathname, authorization, body });
    const [part = "", fault] = [...this.#faults].find(([each]) => url.pathname.includes(each)) ?? [];
    this.#faults.delete(part);

    const isAdmitted = authorization === `Bearer ${this.token}` || url.pathname.startsWith("/cdn/");
    const refusal = isAdmitted
      ? this.outage?.path.test(url.pathname)
        ? this.outage.answer
        : fault
      : matrixError(401, "M_UNKNOWN_TOKEN");
    const answer = typeof refusal === "object" ? refusal : await this.#route(request.method, url, body, response);
    if (fault === "cut") return void response.destroy();
    const isFile = Buffer.isBuffer(answer.body);
    const type = isFile ? "application/octet-stream" : "application/json";
    response.writeHead(answer.status, { "content-type": type, ...answer.headers });
    response.end(isFile ? answer.body : JSON.stringify(answer.body));
  }

  #route(method: string | undefined, url: URL, body: Buffer, response: ServerResponse): Answer | Promise<Answer> {
    const asked = `${method} ${url.pathname.replace("/_matrix/client/v3", "")}`;
    const [, place, file] = /^GET \/(cdn|_matrix\/client\/v1\/media\/download)\/(.*)/.exec(asked) ?? [];
    if (file) {
      if (this.hasCdn && place !== "cdn") return { status: 307, body: {}, headers: { location: `/cdn/${file}` } };
      return found(this.media.get(`mxc://${file}`));
    }
    if (asked === "POST /_matrix/media/v3/upload") {
      return body.length > MAX_UPLOAD_BYTES ? matrixError(413, "M_TOO_LARGE") : ok({ content_uri: this.store(body) });
    }
    if (asked === "GET /account/whoami") return ok({ user_id: MATRIX_BOT });
    if (asked === "GET /sync") return this.#sync(url.searchParams, response);
    if (asked === "POST /createRoom") {
      const { invite, initial_state } = JSON.parse(body.toString());
      const room_id = this.rooms.create([MATRIX_BOT]);
      for (const { type, content } of initial_state) this.rooms.add(room_id, MATRIX_BOT, type, content, "");
      for (const user of invite) this.rooms.setMember(room_id, user, "invite", MATRIX_BOT);
      return ok({ room_id });
    }
    const [start, section, room = "", action, ...rest] = asked.split("/").map(decodeURIComponent);
    if (section !== "rooms") return matrixError(404, "M_UNRECOGNIZED");
    return this.#inRoom(room, `${start}${action}`, rest, url.searchParams, body);
  }

  #inRoom(
    room: string,
    action: string,
    [first = "", second = ""]: string[],
    query: URLSearchParams,
    body: Buffer,
  ): Answer {
    const membership = this.rooms.membership(room, MATRIX_BOT);
    if (membership === "invite" && (action === "POST join" || action === "POST leave")) {
      this.rooms.setMember(room, MATRIX_BOT, action.slice("POST ".length));
      return ok({});
    }
    if (membership !== "join") return matrixError(403, "M_FORBIDDEN");
    switch (action) {
      case "GET state":
        return first ? found(this.rooms.stateOf(room, first, second)?.content) : ok(this.rooms.state(room));
      case "GET event":
        return found(this.rooms.event(first));
      case "GET messages": {
        if (query.get("dir") !== "b") return matrixError(400, "M_INVALID_PARAM");
        const [from, to] = [position(query.get("from")), position(query.get("to"))];
        return ok(this.rooms.pageBack(room, from, to, Number(query.get("limit") ?? 10)));
      }
      case "PUT typing":
        return first === MATRIX_BOT ? ok({}) : matrixError(403, "M_FORBIDDEN");
      case "PUT send":
        return this.#send(room, first, second, body);
      default:
        return matrixError(404, "M_UNRECOGNIZED");
    }
  }

  #send(room: string, type: string, transaction: string, body: Buffer): Answer {
    if (body.length + EVENT_OVERHEAD_BYTES > MAX_EVENT_BYTES) return matrixError(413, "M_TOO_LARGE");
    const content = JSON.parse(body.toString());
    if (typeof content.body !== "string" || typeof content.msgtype !== "string") return matrixError(400, "M_BAD_JSON");
    const target = content["m.relates_to"]?.event_id;
    if (target && this.rooms.event(target)?.room_id !== room) return matrixError(400, "M_UNKNOWN");
    const key = `${room} ${transaction}`;
    const event_id = this.#transactions.get(key) ?? this.rooms.add(room, MATRIX_BOT, type, content);
    this.#transactions.set(key, event_id);
    return ok({ event_id });
  }

  async #sync(query: URLSearchParams, response: ServerResponse): Promise<Answer> {
    const since = position(query.get("since"));
    if (Number.isNaN(since)) return matrixError(400, "M_INVALID_PARAM");
    this.#since = since;
    const limit = JSON.parse(query.get("filter") ?? "{}").room?.timeline?.limit ?? 10;
    const ended = new AbortController();
    response.on("close", () => ended.abort());
    const timer = setTimeout(() => ended.abort(), Number(query.get("timeout")));
    let batch = this.rooms.sync(since, limit);
    while (!batch.rooms && !ended.signal.aborted) {
      await once(this.rooms, "event", ended).catch(() => undefined);
      batch = this.rooms.sync(since, limit);
    }
    clearTimeout(timer);
    return ok(batch);
  }
}

function found(body: object | undefined): Answer {
  return body ? ok(body) : matrixError(404, "M_NOT_FOUND");
}

function position(token: string | null): number {
  return Number(token?.slice(1) ?? 0);
}

export async function startFakeMatrix(): Promise<FakeMatrix> {
  const matrix = new FakeMatrix();
  await matrix.listen();
  return matrix;
}
