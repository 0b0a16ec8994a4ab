import { endpoint, Nothing } from "./endpoint.ts";

export const getOpenApi = endpoint({
  route: "GET /api/openapi.json",
  summary: "This document",
  access: "guest",
  input: Nothing,
  output: { mediaTypes: ["application/json"] },
});
