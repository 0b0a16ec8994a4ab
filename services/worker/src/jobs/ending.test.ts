import { join } from "node:path";
import { parseConfig } from "@picofleet/config";
import { noSignals } from "@picofleet/protocol";
import * as q from "@picofleet/store";
import { chatSessionKey, startSideTurn } from "@picofleet/store/jobs";
import { testLogger } from "@picofleet/testkit/log";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished } from "vitest";
import { commitStep } from "../turn/commit-step.ts";

const abilities = { maxLength: 4096, lengthUnit: "utf16", markup: "plain", media: false, threads: false };
const route = { account: "main", chat: { kind: "direct", id: "1" }, abilities };
const person = { id: "p", role: "member" };

it("runs no call whose approval comes in behind the stop that ends a side turn", async () => {
  const text = JSON.stringify({ model_list: { model_name: "main", model: "openai/m" } });
  const persona = { settings: parseConfig(text, { file: "c", home: "/", env: {} }).agents.defaults };
  const store = await q.openStore({ url: undefined, file: join(tempFolder(), "db") }, testLogger().log);
  onTestFinished(() => store.close());

  const committed = await store.transaction(async (tx) => {
    const { scopeId } = await q.lockSession(tx, { agent: "main", route, person: { personId: "p", role: "member" } }, 1);
    const chat = await chatSessionKey(tx, scopeId, route);
    const id = await startSideTurn(tx, { chat, side: { label: "a job" }, speaker: person, text: "go" }, noSignals());
    const event = { key: "approval", approved: { name: "exec", arguments: "{}" } };
    const approval = { type: "user", event, messageId: "1", sender: "", person, sentAt: 0, text: "approved" };
    for (const item of [{ type: "stop" }, approval]) await q.sendToSession(tx, id, item, noSignals());
    const session = await q.claimSession(tx, id, "w");
    return commitStep(tx, { session, log: [], persona, takenThrough: 0 }, undefined, "w");
  });
  expect(committed).toMatchObject({ outcome: "stopped", idle: true });
});
