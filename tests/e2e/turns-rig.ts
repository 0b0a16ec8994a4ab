// A deployment in which a message's words choose what becomes of it.
import type { FakeScript } from "@picofleet/testkit/fake-model";
import { expect } from "vitest";
import { consoleOf } from "./console-api.ts";
import { ALICE, BOB, lastSaid, never, noonZone, shell, startEdge } from "./deployment.ts";

export const [POOR, FLOODER] = [103, 104];
export const BLOCKED = { type: "error", code: 403, description: "Forbidden: bot was blocked by the user" } as const;

const script: FakeScript = (request) => {
  const said = lastSaid(request);
  const isFirst = request.messages.at(-1).role === "user";
  if (/# (Task|HEARTBEAT\.md)\n/.test(request.messages[0].text)) return "NO_REPLY";
  if (said === "hang") return never();
  if (said === "fail" || (said === "flaky" && request.body.model === "test"))
    return { status: 400, message: `Cannot take "${said}"` };
  if (said === "broke") return { status: 401 };
  if (said.startsWith("{") && isFirst) return { calls: [JSON.parse(said)] };
  return shell(request);
};

export const call = (name: string, args: object) => JSON.stringify({ name, arguments: args });

export async function startTurns() {
  const later = Promise.withResolvers<string>();
  const edge = await startEdge((request) => (lastSaid(request) === "later" ? later.promise : script(request)), {
    account: { allow_from: [] },
  });
  const entry = (model_name: string, model: string) => ({
    model_name,
    model,
    api_base: edge.model.url,
    api_key: "${MODEL_KEY}",
  });
  edge.configure({
    account: { allow_from: [ALICE, BOB, POOR, FLOODER] },
    config: {
      model_list: [entry("main", "openai/test"), entry("spare", "openai/spare")],
      agents: { defaults: { model: "main", fallbacks: ["spare"] } },
      permissions: { approver: "member", rules: [{ tools: ["exec"], action: "ask" }] },
      budgets: { time_zone: noonZone(), people: [{ account: "telegram", id: POOR, daily_tokens: 0 }] },
      limits: { messages_per_minute: 20 },
    },
  });
  await edge.restart();
  const api = consoleOf(edge);
  const list = async (filter = {}) => (await api.operator.call("GET /api/turns", filter)).items;
  const read = (id: string) => api.operator.call("GET /api/turns/:id", { id });

  /** Writes, and gives that message's turn once it stands as expected. */
  async function say(user: number, text: string, expected: object) {
    const before = (await list({ limit: 1 }))[0]?.id ?? "";
    edge.telegram.userSays(user, text);
    const own = async () => (await list()).findLast(({ id }) => id > before);
    await expect.poll(own).toMatchObject(expected);
    return read((await own()).id);
  }
  return { edge, api, list, read, say, finishLater: () => later.resolve("done") };
}
