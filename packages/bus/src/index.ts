export * from "./bus.ts";
export * from "./connect.ts";
export type { BusOptions } from "./dial.ts";
export * from "./persist.ts";
export * from "./scope-file.ts";
export * from "./signals.ts";
export * from "./wake-ups.ts";
