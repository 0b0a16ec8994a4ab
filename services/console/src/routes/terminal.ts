import { PassThrough } from "node:stream";
import { getHealth, listenFromTerminal, ping, sendFromTerminal } from "@picofleet/api";
import { type Listener, TerminalChannel } from "../terminal.ts";
import { type Route, route, type Served, type Surroundings } from "./route.ts";

type Attach = (terminal: TerminalChannel, listener: Listener, detached: AbortSignal) => Promise<void>;

export function terminalRoutes(): Route[] {
  let terminal: TerminalChannel | undefined;

  function stream({ live, http, store }: Surroundings, attach: Attach): Served {
    terminal ??= new TerminalChannel(live().bus, store);
    const { closed } = http();
    const events = new PassThrough();
    attach(terminal, (event) => events.write(`${JSON.stringify(event)}\n`), closed)
      // The terminal asks again when its response breaks off.
      .catch((error: Error) => events.destroy(closed.aborted ? undefined : error));
    return { type: "application/x-ndjson", body: events };
  }

  return [
    route(ping, async () => ({})),
    route(getHealth, (_, { live }) => live().survey()),
    route(sendFromTerminal, async (message, context) => stream(context, (to, ...rest) => to.send(message, ...rest))),
    route(listenFromTerminal, async (chat, context) => stream(context, (to, ...rest) => to.listen(chat, ...rest))),
  ];
}
