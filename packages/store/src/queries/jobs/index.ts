export { inLockstep } from "../../lockstep.ts";
export type { RunOutcome } from "../../tables/jobs.ts";
export * from "../sessions/side-turns.ts";
export * from "./people.ts";
export * from "./rows.ts";
export * from "./runs.ts";
