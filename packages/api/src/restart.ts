import * as z from "zod";
import { endpoint, Nothing, Time } from "./endpoint.ts";

export const getRestart = endpoint({
  route: "GET /api/restart",
  summary: "Whether a restart is needed or under way, and why a config was rolled back",
  access: "owner",
  input: Nothing,
  output: z.object({
    /** `unavailable` outside a gateway. */
    phase: z.enum(["starting", "running", "restarting", "unavailable"]),
    /** Another after each restart. */
    startedAt: Time,
    /** The file differs from what is running. */
    isNeeded: z.boolean(),
    hasModel: z.boolean(),
    rollback: z.object({ reason: z.string(), keptAt: z.string(), at: Time }).optional(),
  }),
});

export const restart = endpoint({
  route: "POST /api/restart",
  summary: "Restart the gateway on its config file, without losing a turn. A config that cannot start is rolled back",
  access: "owner",
  input: Nothing,
  output: z.object({
    /** Of the process that is ending. */
    startedAt: Time,
    /** If the console is about to listen on another. */
    port: z.int().optional(),
  }),
});

export const dismissRollback = endpoint({
  route: "DELETE /api/restart/rollback",
  summary: "Stop reporting the last rollback. The config that failed is kept",
  access: "owner",
  input: Nothing,
  output: Nothing,
});
