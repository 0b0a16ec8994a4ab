import { join } from "node:path";
import { MEGABYTE } from "@picofleet/protocol";
import { testLogger } from "@picofleet/testkit/log";
import { startPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished } from "vitest";
import { openStore } from "../index.ts";
import { addWebFile, deleteOldWebChat, findWebFile, keepWebFile } from "./web-chat-files.ts";

it.each(["SQLite", "Postgres"])(
  "lets unsent files lapse, and keeps a person's newest 500 MB, on %s",
  async (dialect) => {
    const postgres = dialect === "Postgres" ? await startPostgres() : undefined;
    onTestFinished(() => postgres?.remove());
    const location = { url: await postgres?.createDatabase(), file: join(tempFolder(), "db") };
    const store = await openStore(location, testLogger().log);
    onTestFinished(() => store.close());

    await store.transaction(async (tx) => {
      const add = (id: string, megabytes: number, person = "p") =>
        addWebFile(tx, person, "s", { id, name: id, bytes: megabytes * MEGABYTE });
      const anHourPasses = () => tx.runText("update web_files set created_at = created_at - 3600000", []);
      const left = async () => (await tx.runText("select id from web_files order by id", [])).flat();

      await add("another's", 400, "q");
      expect([await add("old", 300), await add("unsent", 1)]).toEqual([1, 2]);
      await keepWebFile(tx, "old");
      await anHourPasses();
      expect(await findWebFile(tx, "p", "unsent")).toBeUndefined();
      expect(await add("fits", 200)).toBe(1);
      expect(await left()).toEqual(["another's", "fits", "old"]);
      await add("over", 1);
      expect(await left()).toEqual(["another's", "fits", "over"]);

      expect([await deleteOldWebChat(tx, 1_800_000), await deleteOldWebChat(tx, 1_800_000)]).toEqual([true, false]);
      expect(await left()).toEqual(["fits", "over"]);
    });
  },
);
