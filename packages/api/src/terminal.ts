// What `picofleet agent` and `picofleet status` call on their own machine.
import { Health, TerminalListening, TerminalMessage } from "@picofleet/protocol";
import * as z from "zod";
import { endpoint, Nothing } from "./endpoint.ts";

const LINES = { mediaTypes: ["application/x-ndjson"] };

export const ping = endpoint({
  route: "GET /api/ping",
  summary: "Tell a terminal that this is its console",
  access: "operator",
  input: Nothing,
  output: Nothing,
});

export const getHealth = endpoint({
  route: "GET /api/health",
  summary: "The health of each part of the deployment, also while the database is down",
  access: "operator",
  input: Nothing,
  output: z.record(z.string(), Health),
});

export const sendFromTerminal = endpoint({
  route: "POST /api/terminal",
  summary: "Send a message from the terminal, and hear its chat",
  access: "operator",
  input: TerminalMessage,
  output: LINES,
});

export const listenFromTerminal = endpoint({
  route: "POST /api/terminal/listen",
  summary: "Hear a terminal's chat",
  access: "operator",
  input: TerminalListening,
  output: LINES,
});
