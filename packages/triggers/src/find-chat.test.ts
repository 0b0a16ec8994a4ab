import { join } from "node:path";
import { parseConfig } from "@picofleet/config";
import { addIdentity, addPerson, findIdentity, listPeople, lockSession, openStore } from "@picofleet/store";
import { testLogger } from "@picofleet/testkit/log";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished } from "vitest";
import { findChat, findPerson } from "./find-chat.ts";

it("finds a person as allow_from spells them, and before whoever has taken their name for a nick", async () => {
  const config = parseConfig(
    `{ model_list: { model_name: "a", model: "x/y" },
       channels: { irc: { server: "irc.example.org", nick: "bot", allow_from: ["Ann", "Bob"] } } }`,
    { file: "c", home: "/h", env: {} },
  );
  const store = await openStore({ file: join(tempFolder(), "db") }, testLogger().log);
  onTestFinished(() => store.close());
  await store.transaction(async (tx) => {
    for (const [id, kind, chat] of [
      ["bob", "direct", "ann"],
      ["ann", "direct", "ann_away"],
      ["ann", "group", "#ops"],
      ["eve", "direct", "eve"],
    ]) {
      await addPerson(tx, "irc", { id, name: id }, "member");
      const person = (await listPeople(tx)).find(({ senderId }) => senderId === id);
      await lockSession(tx, { agent: "main", route: { account: "irc", chat: { kind, id: chat } }, person }, 1);
    }
    const find = (chat: string) => findChat(tx, config, { account: "irc", chat });
    for (const name of ["ann", "Ann"]) expect(await find(name)).toMatchObject({ route: { chat: { id: "ann_away" } } });
    for (const name of ["#ops", "#Ops"]) expect(await find(name)).toMatchObject({ route: { chat: { id: "#ops" } } });
    expect(await find("ann_away")).toMatchObject({ person: { senderId: "ann" } });
    expect((await find("eve")).problem).toContain("no longer let in");
    expect(await findPerson(tx, config, "irc", "BOB")).toMatchObject({ person: { senderId: "bob" } });

    // The identity that a web chat makes for itself lets nobody in, so the person's others decide.
    const [bob, eve] = await Promise.all(
      ["bob", "eve"].map(async (id) => (await findIdentity(tx, "irc", id)).personId),
    );
    const onWeb = (chat: string) => findChat(tx, config, { account: "web", chat });
    await addIdentity(tx, "web", bob, bob);
    expect(await onWeb(bob)).toMatchObject({ route: { account: "web", chat: { id: bob } }, person: { senderId: bob } });
    expect((await onWeb(eve)).problem).toContain("no longer let in");
    expect((await onWeb("bob")).problem).toContain("No person has the id");
  });
});
