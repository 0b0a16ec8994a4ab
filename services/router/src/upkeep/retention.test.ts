import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import * as q from "@picofleet/store";
import { testLogger } from "@picofleet/testkit/log";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished, vi } from "vitest";
import { enforceRetention } from "./retention.ts";

it("reaches every session, deletes only what is older than the setting, and runs no query without one", async () => {
  const file = join(tempFolder(), "db");
  const store = await q.openStore({ url: undefined, file }, testLogger().log);
  const database = new DatabaseSync(file);
  onTestFinished(() => store.close().then(() => database.close()));
  await store.transaction(async (tx) => {
    for (let count = 0; count < 520; count++) {
      const route = { account: "main", chat: { kind: "direct", id: String(count) }, abilities: {} };
      const { id } = await q.lockSession(tx, { agent: "main", route, person: { personId: "p", role: "member" } }, 1);
      await q.appendToLog(tx, id, 0, [{ type: "reset" }, { type: "reset" }]);
    }
  });
  database.exec("update sessions set log_length = 2");
  database.exec("update session_log set created_at = created_at - (31 - 2 * position) * 86400000");
  const transaction = vi.spyOn(store, "transaction");
  const pass = (history_days: number, signal = new AbortController().signal) =>
    enforceRetention(store, { retention: { history_days } }, signal);

  await pass(0);
  await pass(30, AbortSignal.abort());
  expect(transaction).not.toHaveBeenCalled();
  await pass(30);
  const left = database.prepare("select position, count(*) as sessions from session_log group by position").all();
  expect(left).toEqual([{ position: 1, sessions: 520 }]);
});
