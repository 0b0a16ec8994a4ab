// A homeserver's rooms. All events are in one stream, and a token is a position in it.
import { EventEmitter } from "node:events";

type Content = Record<string, unknown>;

export interface MatrixEvent {
  room_id: string;
  event_id: string;
  type: string;
  sender: string;
  origin_server_ts: number;
  state_key?: string;
  content: Content;
  unsigned: Content;
}

export const MATRIX_BOT = "@bot:example.org";

export class MatrixRooms extends EventEmitter {
  readonly stream: MatrixEvent[] = [];
  /** A server may give fewer events than a filter asks for. */
  maxTimeline = 100;
  #rooms = 0;

  add(room: string, sender: string, type: string, content: Content, state_key?: string): string {
    const previous = state_key === undefined ? undefined : this.stateOf(room, type, state_key);
    const event_id = `$event/${this.stream.length}`;
    const unsigned = { prev_content: previous?.content };
    this.append({ room_id: room, event_id, type, sender, origin_server_ts: Date.now(), state_key, content, unsigned });
    return event_id;
  }

  append(event: MatrixEvent): void {
    this.stream.push(event);
    this.emit("event");
  }

  /** Its first member makes it, and the others have joined. */
  create(members: string[], join_rule = "invite"): string {
    const room = `!room${this.#rooms++}:example.org`;
    this.add(room, members[0] ?? "", "m.room.join_rules", { join_rule }, "");
    for (const user of members) this.setMember(room, user, "join");
    return room;
  }

  setMember(room: string, user: string, membership: string, by = user): void {
    const displayname = user.charAt(1).toUpperCase() + user.slice(2, user.indexOf(":"));
    this.add(room, by, "m.room.member", { membership, displayname }, user);
  }

  say(room: string, sender: string, body: string, more: Content = {}): string {
    return this.add(room, sender, "m.room.message", { msgtype: "m.text", body, "m.mentions": {}, ...more });
  }

  state(room: string): MatrixEvent[] {
    const events = this.stream.filter((event) => event.room_id === room && event.state_key !== undefined);
    return [...new Map(events.map((event) => [`${event.type} ${event.state_key}`, event])).values()];
  }

  stateOf(room: string, type: string, key: string, before = this.stream.length): MatrixEvent | undefined {
    const matches = (event: MatrixEvent): boolean =>
      event.room_id === room && event.type === type && event.state_key === key;
    return this.stream.slice(0, before).findLast(matches);
  }

  membership(room: string, user: string, before?: number): unknown {
    return this.stateOf(room, "m.room.member", user, before)?.content.membership;
  }

  /** With its newest edit bundled. */
  event(id: string): MatrixEvent | undefined {
    const event = this.stream.find(({ event_id }) => event_id === id);
    const edit = this.stream.findLast((each) => relatedBy(each, "m.replace") === id);
    return event && edit ? { ...event, unsigned: { "m.relations": { "m.replace": edit } } } : event;
  }

  /** The content of the bot's messages in exactly this room or thread, with edits applied. */
  shown(room: string, thread?: string): Content[] {
    return this.stream
      .filter((event) => event.room_id === room && event.sender === MATRIX_BOT && event.type === "m.room.message")
      .filter((event) => event.content.body !== undefined && !relatedBy(event, "m.replace"))
      .filter((event) => relatedBy(event, "m.thread") === thread)
      .map(({ event_id, content }) => {
        const edit = this.stream.findLast((each) => relatedBy(each, "m.replace") === event_id);
        return (edit?.content["m.new_content"] as Content | undefined) ?? content;
      });
  }

  /** A room that was joined after `since` comes with its history, as in a first sync. */
  sync(since: number, limit: number): { next_batch: string; rooms?: object } {
    const [join, invite]: [Content, Content] = [{}, {}];
    for (const room of new Set(this.stream.slice(since).map((event) => event.room_id))) {
      const own = this.stateOf(room, "m.room.member", MATRIX_BOT);
      if (own?.content.membership === "invite" && this.stream.indexOf(own) >= since) {
        invite[room] = { invite_state: { events: [own] } };
      }
      if (own?.content.membership !== "join") continue;
      const from = this.membership(room, MATRIX_BOT, since) === "join" ? since : 0;
      const all = this.stream.slice(from).filter((event) => event.room_id === room);
      const events = all.slice(-Math.min(limit, this.maxTimeline));
      const state = all.slice(0, -events.length).filter((event) => event.state_key !== undefined);
      const timeline = { events, limited: events.length < all.length, prev_batch: this.#tokenBefore(events[0]) };
      join[room] = { timeline, state: { events: state } };
    }
    const isEmpty = Object.keys({ ...join, ...invite }).length === 0;
    return { next_batch: `s${this.stream.length}`, rooms: isEmpty ? undefined : { join, invite } };
  }

  pageBack(room: string, from: number, to: number, limit: number): object {
    const all = this.stream.slice(to, from).filter((event) => event.room_id === room);
    const chunk = all.slice(-Math.min(limit, this.maxTimeline)).reverse();
    return { start: `s${from}`, chunk, end: chunk.length > 0 ? this.#tokenBefore(chunk.at(-1)) : undefined };
  }

  #tokenBefore(event: MatrixEvent | undefined): string {
    return `s${event ? this.stream.indexOf(event) : 0}`;
  }
}

function relatedBy({ content }: MatrixEvent, type: string): unknown {
  const relation = content["m.relates_to"] as Content | undefined;
  return relation?.rel_type === type ? relation.event_id : undefined;
}
