export * from "./agents.ts";
export * from "./chat.ts";
export * from "./login.ts";
export * from "./mcp.ts";
export * from "./skills.ts";
export * from "./terminal.ts";
