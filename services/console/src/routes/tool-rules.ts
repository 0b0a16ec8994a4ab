import { ApiError } from "@picofleet/api/calls";
import { isAtLeast, permissionFor } from "@picofleet/config";
import type { Context } from "./route.ts";

/** A page must not be a way round a rule for the tool that does the same. Owners make the rules. */
export function checkToolRule({ config, caller: { role } }: Context, tool: string): void {
  const { action, approver } = permissionFor(config.permissions, role, tool);
  if (role === "owner" || action === "allow") return;
  if (action === "deny")
    throw new ApiError(403, `The role "${role}" may not use ${tool}. An owner can change permissions.rules.`);
  if (!isAtLeast(role, approver))
    throw new ApiError(
      403,
      `For your role, ${tool} needs approval. Ask the assistant in a chat, and it requests that.`,
    );
}
