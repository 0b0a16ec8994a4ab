import { createInterface } from "node:readline";
import { OperatorError, printable } from "@picofleet/protocol";
import { UsageError } from "../usage-error.ts";
import { ApiRefusal } from "./client.ts";
import { withApi } from "./index.ts";

type Event = { choices?: { delta: { content?: string } }[]; error?: { message: string } };

/** `picofleet agent -m` on a remote deployment. Ending the process closes the connection, which stops the turn. */
export function askRemotely({
  message,
  session,
  demo,
}: {
  message?: string;
  session: string;
  demo?: boolean;
}): Promise<void> {
  if (message === undefined || demo || session !== "default") {
    throw new UsageError(
      "On a remote deployment, agent takes only -m, and each message stands alone. Its web app has a chat.",
    );
  }
  return withApi(async ({ call, download }) => {
    const model = (await call("GET /v1/models")).data[0]?.id ?? "";
    const messages = [{ role: "user" as const, content: message }];
    const input = await download("POST /v1/chat/completions", { model, messages, stream: true });
    try {
      for await (const line of createInterface({ input })) {
        if (line === "data: [DONE]") return;
        const { choices, error }: Event = line.startsWith("data: ") ? JSON.parse(line.slice("data: ".length)) : {};
        if (error) throw new OperatorError(printable(error.message));
        process.stdout.write(printable(choices?.[0]?.delta.content ?? ""));
      }
      throw new ApiRefusal(503, "The answer broke off. Check what was done before you ask again.");
    } finally {
      process.stdout.write("\n");
    }
  });
}
