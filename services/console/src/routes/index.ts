import { agentRoutes } from "./agents.ts";
import { auditRoutes } from "./audit.ts";
import { chatRoutes } from "./chat.ts";
import { fileRoutes } from "./files.ts";
import { jobRoutes } from "./jobs.ts";
import { linkingRoutes } from "./linking.ts";
import { loginRoutes } from "./login.ts";
import { mcpRoutes } from "./mcp.ts";
import { memoryRoutes } from "./memory.ts";
import { openApiRoutes } from "./openapi.ts";
import { outboxRoutes } from "./outbox.ts";
import { overviewRoutes } from "./overview.ts";
import { peopleRoutes } from "./people/index.ts";
import { restartRoutes } from "./restart.ts";
import type { Route } from "./route.ts";
import { sessionRoutes } from "./sessions/index.ts";
import { settingsRoutes } from "./settings.ts";
import { setupRoutes } from "./setup.ts";
import { skillRoutes } from "./skills.ts";
import { terminalRoutes } from "./terminal.ts";
import { turnRoutes } from "./turns.ts";
import { usageRoutes } from "./usage.ts";
import { v1Routes } from "./v1/index.ts";

/** Made once for each console, so that an area can keep state between its requests. */
export function allRoutes(): Route[] {
  return [
    ...loginRoutes(),
    ...memoryRoutes(),
    ...jobRoutes(),
    ...fileRoutes(),
    ...usageRoutes(),
    ...agentRoutes(),
    ...skillRoutes(),
    ...mcpRoutes(),
    ...chatRoutes(),
    ...settingsRoutes(),
    ...restartRoutes(),
    ...setupRoutes(),
    ...overviewRoutes(),
    ...turnRoutes(),
    ...outboxRoutes(),
    ...linkingRoutes(),
    ...peopleRoutes(),
    ...auditRoutes(),
    ...terminalRoutes(),
    ...sessionRoutes(),
    ...v1Routes(),
    ...openApiRoutes(),
  ];
}
