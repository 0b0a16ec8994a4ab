import type { ConfigTrial } from "./config-trial.ts";

/** What the console may do to the gateway that it is part of. */
export interface GatewayControl {
  phase: "starting" | "running" | "restarting";
  startedAt: number;
  /** The config's text when it started. Null if there was no file. */
  fileAtStart: string | null;
  /** What it runs on, which is the same unless there was no file. */
  text: string;
  trial: ConfigTrial;
  restart(): void;
}
