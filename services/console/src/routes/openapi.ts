import { getOpenApi } from "@picofleet/api";
import { type Route, route } from "./route.ts";

export function openApiRoutes(): Route[] {
  let document: string | undefined;
  return [
    route(getOpenApi, async () => {
      document ??= JSON.stringify((await import("./openapi-document.ts")).openApiDocument());
      return { type: "application/json", body: document };
    }),
  ];
}
