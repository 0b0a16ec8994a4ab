import { parseConfig } from "@picofleet/config";
import { expect, it } from "vitest";
import { secretRemover } from "./secrets.ts";

const KEY = "sk-only-for-the-server";

function removerFor(server: object) {
  const text = JSON.stringify({ model_list: { model_name: "main", model: "demo/scripted" }, mcpServers: { server } });
  const { mcp } = parseConfig(text, { file: "config.json", home: "/nowhere", env: {} });
  return secretRemover(mcp.servers.server, undefined);
}

it.each([
  { command: "server", args: ["--api-key", KEY] },
  { command: "server", args: [`--access-token=${KEY}`] },
  { command: "server", args: [`postgresql://app:${KEY}@db.test/app`] },
  { command: "server", args: ["--header", `Authorization: Bearer ${KEY}`] },
  { command: "server", args: ["--header", `X-Api-Key:${KEY}`] },
  { command: "server", args: [`https://mcp.test/?apiKey=${KEY}`] },
  { command: "server", env: { HEADERS: `{"Authorization": "Bearer ${KEY}"}` } },
  { url: `https://mcp.test/mcp?profile=team&api_key=${KEY}` },
])("hides the key of %j", (server) => {
  expect(removerFor(server)(`Refused ${KEY}.`)).toBe("Refused [secret].");
});

it("leaves ordinary arguments in the text", () => {
  const args = ["keycloak-server", "/workspace", "--no-auth", "--mode", "production"];
  expect(removerFor({ command: "server", args })(args.join(" "))).toBe(args.join(" "));
});

it("hides a key in the address's path", () => {
  const path = "/api/s/0123456789abcdefghijklmn/mcp";
  expect(removerFor({ url: `https://host${path}` })(`Cannot POST ${path}`)).toBe("Cannot POST /api/s/[secret]/mcp");
});
