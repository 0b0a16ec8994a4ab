import type { Command } from "commander";
import { remotely } from "../api/define.ts";

export function defineSessions(program: Command): void {
  remotely(program.command("sessions").description("list, show and export conversations"));
}
