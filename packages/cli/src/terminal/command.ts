import { homeFolder } from "@picofleet/config";
import { OperatorError } from "@picofleet/protocol";
import { remoteAddress } from "../api/address.ts";
import { loadOrCreateConfig } from "../wiring/first-config.ts";
import { linkToDemo } from "./demo.ts";
import { GatewayLink, type Heard } from "./gateway-link.ts";
import { answersRequest, MessageReader } from "./message-reader.ts";
import { ReplyPrinter } from "./reply-printer.ts";

/** The turn waits for an approval, and goes on when that comes. */
const ASKING = 3;
const INTERRUPTED = 130;
const STOP_DEADLINE_MS = 5000;

interface AgentOptions {
  message?: string;
  session: string;
  demo?: boolean;
}

export async function runAgent(options: AgentOptions): Promise<void> {
  const { message, session, demo } = options;
  const { env } = process;
  if (remoteAddress(env)) return (await import("../api/ask.ts")).askRemotely(options);
  const home = homeFolder(env);
  const link = demo ? linkToDemo(home) : new GatewayLink(home, env, () => loadOrCreateConfig(home, env));
  try {
    await link.connect();
    if (message === undefined) {
      if ((await chat(link, session, false)) === ASKING) explainAsking(options);
      return;
    }
    const interrupt = new AbortController();
    process.once("SIGINT", () => interrupt.abort());
    let code = await exchange(link, session, message, interrupt.signal);
    if (code === ASKING && process.stdin.isTTY && process.stderr.isTTY) code = await chat(link, session, true);
    if (code === ASKING) explainAsking(options);
    process.exitCode = code;
  } finally {
    await link.close();
  }
}

/** Returns an exit code. An interrupt stops the turn too, not only the waiting. */
async function exchange(link: GatewayLink, session: string, text: string, interrupt: AbortSignal): Promise<number> {
  const printer = new ReplyPrinter();
  async function* events(): AsyncGenerator<Heard> {
    yield* link.ask(session, text, interrupt);
    // The turn that was waiting for this answer goes on.
    if (answersRequest(text)) yield* link.follow(session, interrupt);
  }
  for await (const event of events()) {
    printer.show(event);
    if (event.type !== "state" || event.state !== "asking") continue;
    printer.endLine();
    return ASKING;
  }
  if (!interrupt.aborted) return Number(printer.failed);
  printer.endLine();
  for await (const event of link.ask(session, "/stop", AbortSignal.timeout(STOP_DEADLINE_MS))) {
    if (event.isAnswer) printer.show(event);
  }
  return INTERRUPTED;
}

function explainAsking({ session, demo }: AgentOptions): void {
  const command = `picofleet agent${demo ? " --demo" : ""} -s ${session} -m`;
  console.error(`The turn waits for approval. Go on with: ${command} /approve\nOr refuse with: ${command} /deny`);
}

function report(error: unknown): number {
  if (!(error instanceof OperatorError)) throw error;
  console.error(error.message);
  return 1;
}

async function printAll(events: AsyncIterable<Heard>, input: MessageReader): Promise<void> {
  const printer = new ReplyPrinter();
  for await (const event of events) input.above(() => printer.show(event));
}

/** Returns the exit code of the last exchange. `whileAsking` ends it once no request for approval holds up the turn. */
async function chat(link: GatewayLink, session: string, whileAsking: boolean): Promise<number> {
  const input = new MessageReader();
  const left = new AbortController();
  let code = whileAsking ? ASKING : 0;
  if (input.interactive) {
    if (!whileAsking) console.error("/help lists the commands. Ctrl-C stops an answer, and Ctrl-D leaves.");
    void printAll(link.watch(session, left.signal), input);
  }
  for (let text = await input.next(); text && !/^\s*\/?(exit|quit)\s*$/i.test(text); text = await input.next()) {
    const turn = new AbortController();
    input.onInterrupt = () => turn.abort();
    input.onAnswer = (answer) => void printAll(link.ask(session, answer, left.signal), input).catch(report);
    code = await exchange(link, session, text, turn.signal).catch(report);
    input.onInterrupt = input.onAnswer = undefined;
    if (whileAsking && code !== ASKING) break;
    if (input.interactive) console.error();
  }
  left.abort();
  input.close();
  return code;
}
