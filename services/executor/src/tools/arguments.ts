import type { ToolRequest } from "@picofleet/protocol";
import { explainArguments } from "@picofleet/tools";
import type * as z from "zod";
import { ToolError } from "./tool.ts";

export function readArguments<Args>(schema: z.ZodType<Args>, request: ToolRequest): Args {
  const parsed = schema.safeParse(request.arguments);
  if (parsed.success) return parsed.data;
  throw new ToolError(explainArguments(request.name, parsed.error));
}
