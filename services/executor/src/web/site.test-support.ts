import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { parseConfig, type WebSettings } from "@picofleet/config";
import type { NetworkPolicy } from "@picofleet/network/public";
import { onTestFinished } from "vitest";

/** Only `site.test` has an address, which stands for a public one. Written out, it is as private as any other. */
export const ONLY_SITE: NetworkPolicy = {
  resolve: async (name) => (name === "site.test" ? ["127.0.0.1"] : []),
  allows: (address, origin) => address === "127.0.0.1" && origin === "name",
};

export interface Site {
  port: number;
  /** Each request's method and path. */
  seen: string[];
}

export async function startSite(
  answer: (response: ServerResponse, request: IncomingMessage, body: string) => unknown,
): Promise<Site> {
  const seen: string[] = [];
  const server = createServer(async (request, response) => {
    seen.push(`${request.method} ${request.url}`);
    answer(response, request, await text(request));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { port: (server.address() as AddressInfo).port, seen };
}

export function webSettings(web: object): WebSettings {
  const file = {
    model_list: { model_name: "main", model: "demo/scripted" },
    tools: { web: { enabled: true, ...web } },
  };
  return parseConfig(JSON.stringify(file), { file: "config.json", home: "/", env: {} }).tools.web;
}
