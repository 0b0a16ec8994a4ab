import { join } from "node:path";
import * as q from "@picofleet/store";
import { testLogger } from "@picofleet/testkit/log";
import { startPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished, vi } from "vitest";
import { longWaitCheck } from "./long-waits.ts";

it.each(["SQLite", "Postgres"])("tells a chat once that no worker has taken its turn, on %s", async (dialect) => {
  const postgres = dialect === "Postgres" ? await startPostgres() : undefined;
  onTestFinished(() => postgres?.remove());
  const url = await postgres?.createDatabase();
  const store = await q.openStore({ url, file: join(tempFolder(), "db") }, testLogger().log);
  onTestFinished(() => store.close());
  const [, taken, subagent] = await store.transaction(async (tx) => {
    const ids = [];
    for (const id of ["waiting", "taken", "subagent"]) {
      const route = { account: "main", chat: { kind: "direct", id }, abilities: {} };
      const session = await q.lockSession(tx, { agent: "main", route, person: { personId: id, role: "member" } }, 1);
      await q.addToInbox(tx, session, { type: "reset" });
      ids.push(session.id);
    }
    return ids;
  });
  const sql = (text: string) => store.transaction((tx) => tx.runText(text, []));
  await sql("update sessions set due_at = due_at - 86400000");
  await sql(`update sessions set parent_id = '${taken}' where id = '${subagent}'`);
  const publish = vi.fn();
  const routers = [1, 2].map(() => longWaitCheck({ store, bus: { publish } }));
  const check = () => Promise.all(routers.map((each) => each()));

  await check();
  expect(publish).not.toHaveBeenCalled();
  await store.transaction((tx) => q.claimSession(tx, taken, "worker"));
  await check();
  await check();
  expect(publish).toHaveBeenCalledOnce();
  const { reply } = await store.transaction((tx) => q.claimReply(tx, publish.mock.calls[0][1].key, "dispatcher"));
  expect(reply).toMatchObject({ route: { chat: { id: "waiting" } }, markdown: expect.stringContaining("no worker") });
});
