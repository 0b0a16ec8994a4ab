import { join } from "node:path";
import { parseConfig } from "@picofleet/config";
import type { Model, ModelResponse } from "@picofleet/models";
import type { Role } from "@picofleet/protocol";
import * as q from "@picofleet/store";
import { NO_TELEMETRY } from "@picofleet/telemetry";
import { testLogger } from "@picofleet/testkit/log";
import { tempFolder } from "@picofleet/testkit/temp";
import { Ledger } from "@picofleet/usage";
import { onTestFinished } from "vitest";
import { Meter } from "./meter.ts";

const abilities = { maxLength: 4096, lengthUnit: "utf16", markup: "plain", media: false, threads: true } as const;

/** At the price of "main" it costs one cent, and it is the most that a call with `REQUEST` can use. */
export const USAGE = { inputTokens: 500, cachedInputTokens: 0, outputTokens: 100 };
const REQUEST = { system: "", tools: [], messages: [], tokens: 500 };
export const ANSWER: ModelResponse = { text: "Yes.", calls: [], cutOff: false, usage: USAGE };

const own = { api_base: "http://127.0.0.1:1/v1", max_tokens: 100 };
const MODELS = [
  { model_name: "main", model: "openai/paid", price: { input: 10, output: 50 }, ...own },
  { model_name: "local", model: "ollama/free", ...own },
  { model_name: "proxy", model: "openai/gpt-5.2", ...own },
  { model_name: "hosted", model: "openai/gpt-5.2" },
  { model_name: "ears", model: "openai/ears", price: { minute: 0.006 }, ...own },
  { model_name: "voice", model: "openai/voice", price: { characters: 15 }, ...own },
];

/** A real store with a clock of the test's own. Each `worker` has a ledger, and on Postgres a pool, to itself. */
export async function openBooks(url: string | undefined) {
  const { log, lines } = testLogger();
  const location = { url, file: join(tempFolder(), "db") };
  const clock = { now: Date.parse("2027-03-15T12:00:00Z") };
  async function connect() {
    const opened = await q.openStore(location, log);
    onTestFinished(() => opened.close());
    return opened;
  }
  const store = await connect();
  let chats = 0;

  function claim(senderId: string, role: Role, kind: "direct" | "group") {
    return store.transaction(async (tx) => {
      await q.addPerson(tx, "telegram", { id: senderId, name: senderId }, role);
      const person = await q.countMessage(tx, "telegram", senderId);
      if (!person) throw new Error("No person");
      const route = { account: "telegram", chat: { kind, id: `${++chats}` }, abilities };
      const locked = await q.lockSession(tx, { agent: "main", route, person }, 1);
      await q.addToInbox(tx, locked, { type: "stop" });
      const session = await q.claimSession(tx, locked.id, "worker");
      if (!session) throw new Error("No session");
      return { session, speaker: { id: person.personId, role } };
    });
  }

  async function worker(budgets: object = {}, wrapStore = (plain: q.Store) => plain) {
    const text = JSON.stringify({ model_list: MODELS, channels: { telegram: { token: "t" } }, budgets });
    const config = parseConfig(text, { file: "config.json", home: "/", env: {} });
    const parts = { store: wrapStore(url ? await connect() : store), log, config, telemetry: NO_TELEMETRY };
    const ledger = new Ledger({ ...parts, now: () => clock.now });
    function entry(name: string) {
      const found = config.model_list.find(({ model_name }) => model_name === name);
      if (!found) throw new Error("No entry");
      return found;
    }

    /** One step, in a chat of its own. */
    async function step(senderId = "1", role: Role = "member", kind: "direct" | "group" = "direct") {
      const { session, speaker } = await claim(senderId, role, kind);
      const meter = new Meter({ ...parts, ledger }, session, speaker);
      const control = new AbortController();
      function call(complete: Model["complete"] = async () => ANSWER, name = "main") {
        const model = { id: entry(name).model, entry: entry(name), maxImages: 0, inputBudget: 1000, complete };
        return meter.wrap(model).complete(REQUEST, { signal: control.signal, onText: () => undefined });
      }
      const commit = () => store.transaction((tx) => meter.record(tx));
      /** "answered", or why not. */
      const turn = (...args: Parameters<typeof call>) =>
        call(...args)
          .then(
            () => "answered",
            (error: Error) => error.message,
          )
          .finally(commit);
      return { session, meter, control, call, commit, turn };
    }
    return { entry, ledger, step, turn: async (...args: Parameters<typeof step>) => (await step(...args)).turn() };
  }

  return {
    store,
    clock,
    lines,
    worker,
    calls: () => store.transaction((tx) => tx.run(({ db, t }) => db.select().from(t.usageCalls), {})),
    holds: () => store.transaction(q.readHolds),
  };
}
