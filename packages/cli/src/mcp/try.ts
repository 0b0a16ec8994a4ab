import { join } from "node:path";
import { allAgents, configPath, homeFolder, type McpServer } from "@picofleet/config";
import { trialServers } from "@picofleet/executor/mcp-trial";
import {
  clip,
  MCP_UNAUTHORIZED,
  type McpListing,
  type McpTokens,
  messageOf,
  OperatorError,
  printable,
  type ToolResult,
  withMcpToken,
} from "@picofleet/protocol";
import { printJson, printTable } from "../print.ts";
import { withProgress } from "../terminal/progress.ts";
import { prepareHome } from "../wiring/home.ts";
import { isCluster } from "../wiring/last-store.ts";
import { localConfig, localCredentials, localVault, serverNamed } from "./local.ts";
import { mcpToken } from "./tokens.ts";

const TRIAL_SCOPE = "trial";
const REFUSED: ToolResult = { output: MCP_UNAUTHORIZED, isError: true };

interface Options {
  call?: string;
  arguments: string;
  json?: boolean;
}

interface Report {
  name: string;
  ok: boolean;
  tools: { name: string; description: string }[];
  resources: boolean;
  /** What the call gave. */
  output?: string;
  error?: string;
}

/** Exits with 1 if any fails. */
export async function testServers(typed: string | undefined, options: Options): Promise<void> {
  const { env } = process;
  const [home, config] = [homeFolder(env), localConfig()];
  if (options.call && typed === undefined) throw new OperatorError("With --call, name the server too.");
  const args = parseArguments(options.arguments);
  const enabled = Object.entries(config.mcp.servers).filter(([, { disabled }]) => !disabled);
  const chosen = typed === undefined ? enabled : [serverNamed(config, typed)];
  if (!isCluster(env)) prepareHome(home, env);
  const hasLogins = chosen.some(([, { url }]) => url) && (await localCredentials()).length > 0;
  const tokens: McpTokens = {
    mcpToken: async (...which) => (hasLogins ? mcpToken(localVault(), ...which) : undefined),
  };
  const servers = trialServers({
    folder: join(home, "executor", "mcp-test"),
    hidden: [home, configPath(home, env), ...allAgents(config).map(([, { workspace }]) => workspace)],
    exec: config.tools.exec,
    mcp: config.mcp,
    env,
  });
  const { signal } = new AbortController();

  async function test([server, { url }]: [string, McpServer]): Promise<Report> {
    const report: Report = { name: server, ok: false, tools: [], resources: false };
    async function ask(send: (token: string | undefined) => Promise<ToolResult>): Promise<string> {
      const { output, isError } = await withMcpToken({ server, url }, tokens, send);
      if (isError) throw new Error(output);
      return output;
    }
    try {
      const listed = await ask(async (token) => {
        const listing = await servers.list({ server, token }, signal);
        return listing ? { output: JSON.stringify(listing), isError: false } : REFUSED;
      });
      const { tools, hasResources }: McpListing = JSON.parse(listed);
      report.tools = tools.map(({ name, description }) => ({ name, description }));
      report.resources = hasResources;
      if (!options.call) return { ...report, ok: true };
      const action = { type: "tool", name: options.call, arguments: args } as const;
      const output = await ask(async (token) => {
        const answer = await servers.call({ server, token, action }, TRIAL_SCOPE, signal, () => undefined);
        const lines = answer?.parts.map((part) => (typeof part === "string" ? part : `[${part.mimeType}]`));
        return answer && lines ? { output: lines.join("\n"), isError: answer.isError } : REFUSED;
      });
      return { ...report, ok: true, output };
    } catch (error) {
      return { ...report, error: messageOf(error) };
    }
  }

  const reports = await withProgress("Starting the servers", Promise.all(chosen.map(test))).finally(() =>
    servers.close(),
  );
  if (options.json) printJson(reports);
  else if (reports.length === 0) console.log('There is no MCP server to test. "picofleet mcp add" adds one.');
  else for (const report of reports) print(report, typed !== undefined && !options.call);
  if (reports.some(({ ok }) => !ok)) process.exitCode = 1;
}

function print({ name, tools, resources, output, error }: Report, showsTools: boolean): void {
  if (error !== undefined) {
    console.log(`${name}: failed. ${printable(error)}`);
    return;
  }
  console.log(
    `${name}: ok, ${tools.length} ${tools.length === 1 ? "tool" : "tools"}${resources ? " and resources" : ""}`,
  );
  if (showsTools) printTable(tools.map((tool) => ["", tool.name, clip(tool.description, 100)]));
  if (output !== undefined) console.log(printable(output));
}

function parseArguments(text: string): Record<string, unknown> {
  const problem = new OperatorError(`--arguments must be a JSON object, such as '{"path": "."}'.`);
  if (!text.trim().startsWith("{")) throw problem;
  try {
    return JSON.parse(text);
  } catch {
    throw problem;
  }
}
