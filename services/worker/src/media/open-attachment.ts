import type { Attachment, OpenedEntry } from "@picofleet/protocol";
import type { StepScope } from "../turn/step-scope.ts";

/** `modelName` is the model that will read the result. It runs again after a crash. */
export async function openAttachment(
  scope: StepScope,
  attachment: Attachment,
  modelName: string,
): Promise<OpenedEntry> {
  return (await import("./understand.ts")).understand(scope, attachment, modelName);
}
