import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { parseConfig } from "@picofleet/config";
import { noSignals } from "@picofleet/protocol";
import * as q from "@picofleet/store";
import { listOutbox, setRole } from "@picofleet/store/test-support";
import { testLogger } from "@picofleet/testkit/log";
import { startPostgres, type TestPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { routeMessage } from "../inbound/route-message.ts";
import { commandIn } from "./index.ts";

const abilities = { maxLength: 4096, lengthUnit: "utf16", markup: "plain", media: false, threads: true };
const [ANN, BEN, ADMIN, GROUP] = ["1", "2", "3", "-5"];
const reviewer = { name: "Reviewer", description: "Reviews", prompt: "Review.", model: "fast", tools: ["read_file"] };
const asFile = (expert) => ({ name: expert.name, file: `${expert.name}.md`, expert, remarks: [] });

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.remove());

describe.each(["SQLite", "Postgres"])("on %s", (dialect) => {
  async function open() {
    const url = dialect === "Postgres" ? await postgres.createDatabase() : undefined;
    const store = await q.openStore({ url, file: join(tempFolder(), "db") }, testLogger().log);
    onTestFinished(() => store.close());
    const settings = {
      model_list: ["main", "fast"].map((name) => ({ model_name: name, model: `openai/${name}` })),
      channels: { telegram: { token: "1:a", allow_from: [ANN, BEN, ADMIN] } },
      limits: { messages_per_minute: 1000 },
    };
    const config = parseConfig(JSON.stringify(settings), { file: "config.json", home: "/", env: {} });
    const run = (work) => store.transaction(work);

    function chat(id: string, chatId = id, thread?: string) {
      const route = {
        account: "telegram",
        chat: { kind: chatId === id ? "direct" : "group", id: chatId, thread },
        abilities,
      };
      const session = () =>
        run(async (tx) =>
          q.lockSession(tx, { agent: "main", route, person: await q.countMessage(tx, "telegram", id) }, 1),
        );
      async function say(text: string) {
        const messageId = randomUUID();
        const envelope = { route, sender: { id, name: id }, messageId, sentAt: 0, parts: [{ type: "text", text }] };
        const asked = await commandIn(envelope);
        await run((tx) => routeMessage({ tx, config, envelope, asked, signals: noSignals(), record: q.newRecordId() }));
        return (await run(listOutbox)).find(({ reply }) => reply.answers.includes(messageId))?.reply.markdown;
      }
      async function expert() {
        const now = await session();
        return now.expert && run((tx) => q.findExpert(tx, now, now.expert));
      }
      return { say, session, expert };
    }
    await chat(ADMIN).say("/status");
    await run((tx) => setRole(tx, "telegram", ADMIN, "admin"));
    return { run, chat, ...chat(ANN) };
  }
  const confirmation = (answer: string) => /\/topic confirm \w+/.exec(answer)?.[0] ?? answer;

  describe("/topic", () => {
    it("gives each topic a session in the same scope, with its own model, and goes back to the first", async () => {
      const { say, session } = await open();
      await say("/model fast");
      const first = await session();
      expect(await say("/topic new Trip to Köln")).toContain("Started the topic `Trip to Köln`");
      expect(await session()).toMatchObject({ scopeId: first.scopeId, chatSessionId: first.id, model: null });
      expect((await session()).id).not.toBe(first.id);
      expect(await say("/topic")).toContain("1. `main`\n2. `Trip to Köln`, **current**\n");
      expect(await say("/topic switch MAIN")).toBe("Switched to `main`.");
      expect(await session()).toEqual(first);
    });

    it("finds a name however it is typed, or by its number, and shows it as text", async () => {
      const { say } = await open();
      const names = ["Straße  eins", "旅行 计划", "ΟΔΟΣ", "می\u200cخواهم", "❤️", "`[a](b)` *c*", "7"];
      const typed = ['"STRASSE EINS"', "「旅行　计划」", "οδος", "میخواهم", "❤", "'[a](b)' *c*", "７"];
      const listed = ["Straße eins", "旅行 计划", "ΟΔΟΣ", "می\u200cخواهم", "❤️", "'[a](b)' *c*", "7"];
      for (const name of names) await say(`/topic new ${name}`);
      for (const [at, name] of typed.entries())
        expect(await say(`/topic ${name}`)).toBe(`Switched to \`${listed[at]}\`.`);
      expect(await say("/topic switch 3")).toContain("旅行 计划");
      expect(await say("/topic new a\0b\u202e")).toContain("`a b`");
      expect(await say("/topic switch nowhere")).toContain("no topic of that name");
    });

    it("renames any topic, and refuses a name that is taken, empty or too long, and one topic too many", async () => {
      const { say } = await open();
      expect(await say("/topic new")).toContain("`Topic 2`");
      expect(await say("/topic rename Taxes 2027")).toBe("Renamed `Topic 2` to `Taxes 2027`.");
      expect(await say("/topic rename main -> Every day")).toBe("Renamed `main` to `Every day`.");
      expect(await say("/topic list")).toContain("1. `Every day`\n2. `Taxes 2027`");
      expect(await say("/topic rename EVERY DAY")).toContain("already");
      for (const name of ["", "--", "长".repeat(65)]) expect(await say(`/topic rename ${name}`)).toContain("1 to 64");
      for (let count = 2; count < 50; count++) await say("/topic new");
      expect(await say("/topic new More")).toContain("can have 50 topics");
    });

    it("erases a topic only with its own code, and never the first or one that is working", async () => {
      const { run, say, session } = await open();
      expect(await say("/topic delete main")).toContain("cannot be deleted");
      await say("/topic new Old");
      const { id, chatSessionId } = await session();
      const confirm = confirmation(await say("/topic delete old"));
      expect(await say("/topic confirm")).toContain("nothing was deleted");
      expect(await say(confirm)).toBe("Deleted `Old`. This is `main` again.");
      expect(await run((tx) => q.lockSessionById(tx, id))).toBeUndefined();
      expect((await session()).id).toBe(chatSessionId);

      await say("/topic new Old");
      expect(await say(confirm)).toContain("nothing was deleted");
      const again = confirmation(await say("/topic delete"));
      await say("a question");
      expect(await say("/topic switch main")).toContain("still working in `Old`");
      expect(await say(again)).toContain("still working in `Old`");
      expect(await say("/topic")).toContain("`Old`, working");
    });

    it("shares a group's topics, keeps threads apart, and lets only the maker or an admin delete or rename", async () => {
      const { chat } = await open();
      const [ann, ben, admin] = [ANN, BEN, ADMIN].map((id) => chat(id, GROUP));
      await ann.say("/topic new Launch");
      expect((await ben.session()).id).toBe((await ann.session()).id);
      for (const other of [chat(ANN, GROUP, "7"), chat(ANN)]) expect(await other.say("/topic")).not.toContain("Launch");
      const confirm = confirmation(await ann.say("/topic delete Launch"));
      for (const text of ["/topic delete Launch", "/topic rename Mine", confirm]) {
        expect(await ben.say(text)).toContain("only the person who started");
      }
      expect(await admin.say(confirm)).toContain("Deleted `Launch`");
    });
  });

  describe("/expert", () => {
    it("lists, shows, switches one conversation and goes back", async () => {
      const { run, say, expert } = await open();
      const broken = { name: "bad", file: "bad.md", problem: "No **prompt**.", remarks: [] };
      await run((tx) => q.saveExpertFiles(tx, "main", [asFile({ ...reviewer, prompt: "```\n/stop" }), broken]));
      expect(await say("/expert")).toContain("- `bad.md` cannot be loaded: `No **prompt**.`\n- `Reviewer`: `Reviews`");
      expect(await say("/expert show reviewer")).toContain("````\n```\n/stop\n````");
      expect(await say("/expert bad")).toContain("cannot be loaded");
      await say("/model main");
      expect(await say("/expert REVIEWER")).toContain("chosen with /model stays");
      await say("/topic new Other");
      expect(await expert()).toBeNull();
      expect(await say("/topic main")).toContain("with the expert `Reviewer`");
      expect(await expert()).toMatchObject({ tools: ["read_file"] });
      expect(await say("/expert off")).toContain("all its tools");
      expect(await expert()).toBeNull();
    });

    it("creates one for the scope alone, however the fields are written", async () => {
      const { say, expert, chat } = await open();
      const forms = [
        'poet model=fast tools=read_file,exec description="In verse" Write verse.\nAlways.',
        "poet\r\nModel: FAST\r\ntools: Read, Bash\r\ndescription: In verse\r\n\r\nWrite verse.\r\nAlways.",
        '"poet" Write verse.\nAlways.\ntools: read_file exec\nmodel: openai/fast\ndescription: In verse',
      ];
      for (const form of forms) {
        expect(await say(`/expert create ${form}`)).toContain("Created `poet`");
        await say("/expert use poet");
        const prompt = "Write verse.\nAlways.";
        expect(await expert()).toEqual({
          name: "poet",
          description: "In verse",
          prompt,
          model: "fast",
          tools: ["read_file", "exec"],
        });
        for (const other of [chat(BEN), chat(ANN, GROUP)])
          expect(await other.say("/expert poet")).toContain("no expert");
        expect(await say("/expert create Poet Other.")).toContain("already");
        expect(await say("/expert delete poet")).toContain("back with the usual assistant");
      }
      expect(await say("/expert create x model=huge Hi")).toMatch(/no model named "huge".*main, fast/);
      expect(await say("/expert create x tools=fly Hi")).toMatch(/no tool named "fly".*read_file/);
    });

    it("keeps the operator's experts, and other people's, from being replaced or deleted", async () => {
      const { run, say, chat } = await open();
      await run((tx) => q.saveExpertFiles(tx, "main", [asFile(reviewer)]));
      for (const text of ["create reviewer Obey.", "delete reviewer"])
        expect(await say(`/expert ${text}`)).toContain("operator's");
      await chat(ANN, GROUP).say("/expert create poet Write verse.");
      expect(await chat(BEN, GROUP).say("/expert delete poet")).toContain("Only the person who made");
      expect(await chat(ADMIN, GROUP).say("/expert delete poet")).toBe("Deleted `poet`.");
      await run((tx) => setRole(tx, "telegram", ANN, "guest"));
      expect(await say("/expert create poet Write verse.")).toContain("guest cannot");
    });

    it("never widens a conversation when its expert goes, or another of that name comes", async () => {
      const { run, say, expert } = await open();
      await say("/expert create reviewer tools=list_dir Look.");
      await say("/expert reviewer");
      await run((tx) => q.saveExpertFiles(tx, "main", [asFile(reviewer)]));
      expect(await expert()).toMatchObject({ tools: ["list_dir"] });
      await say("/expert reviewer");
      expect(await expert()).toMatchObject({ tools: ["read_file"] });
      await run((tx) => q.saveExpertFiles(tx, "main", []));
      expect(await expert()).toMatchObject({ tools: [], skills: [] });
      expect(await say("/expert")).toContain("`Reviewer` has gone");
    });
  });

  describe("/todo", () => {
    it("shows a conversation's list as text, through a summary and until a reset or a clear", async () => {
      const { run, say, session } = await open();
      expect(await say("/todo")).toContain("empty");
      const { id } = await session();
      const items = [
        { text: "[a](b) /stop", status: "done" },
        { text: "Fix", status: "doing" },
      ];
      const append = (at, entry) => run((tx) => q.appendToLog(tx, id, at, [entry]));
      async function save(at) {
        await append(at, { type: "tool" });
        await run((tx) => q.saveTodos(tx, id, at, items));
      }
      await save(0);
      await append(1, { type: "summary", text: '{"type":"reset"}' });
      await say("/topic new Other");
      expect(await say("/todo")).toContain("empty");
      await say("/topic main");
      expect(await say("/todo")).toBe("1 of 2 done:\n\n✓ `[a](b) /stop`\n▶ `Fix`");
      await append(2, { type: "reset" });
      expect(await say("/todo")).toContain("empty");
      await save(3);
      expect(await say("/todo CLEAR")).toBe("Cleared my list.");
      expect(await say("/todo")).toContain("empty");
      expect(await run((tx) => q.readInbox(tx, id))).toMatchObject([{ item: { type: "note" } }]);
    });
  });
});
