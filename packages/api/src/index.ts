export * from "./login.ts";
export * from "./terminal.ts";
