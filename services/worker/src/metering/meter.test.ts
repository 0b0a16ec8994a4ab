import { ModelError } from "@picofleet/models";
import { pause } from "@picofleet/protocol";
import * as q from "@picofleet/store";
import { startPostgres, type TestPostgres } from "@picofleet/testkit/postgres";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { ANSWER, openBooks, USAGE } from "./meter.test-support.ts";

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.remove());

/** Wraps a store so that a test sees how many transactions have ended. */
function counting() {
  const counter = (store) => ({ transaction: (work) => store.transaction(work).finally(() => counter.count++) });
  counter.count = 0;
  return counter;
}

describe.each(["SQLite", "Postgres"])("on %s", (dialect) => {
  const open = async () => openBooks(dialect === "Postgres" ? await postgres.createDatabase() : undefined);

  describe("a call", () => {
    it("is recorded once by person, agent and model, though its commit runs twice", async () => {
      const books = await open();
      const step = await (await books.worker()).step();
      await step.call();
      await step.commit();
      await books.store.transaction(q.sumUsage);
      await step.commit();
      expect(await books.calls()).toMatchObject([
        { ...USAGE, agent: "main", model: "openai/paid", day: 20270315, microdollars: 10_000, estimated: 0 },
      ]);
    });

    it("is deleted after 90 days, and stays in the totals", async () => {
      const books = await open();
      const { turn, ledger } = await books.worker();
      await turn();
      books.clock.now += 2 * 86_400_000;
      await turn();
      books.clock.now += 89 * 86_400_000;
      for (let call = 0; call < 256; call++) ledger.noteCall();
      await expect.poll(books.calls).toMatchObject([{ day: 20270317 }]);
      const totals = await books.store.transaction((tx) => q.readTotals(tx, q.EVERYBODY, 20270315));
      expect(Object.fromEntries(totals.map(({ period, calls }) => [period, calls]))).toEqual({
        20270315: 1,
        202703: 2,
      });
    });

    it("leaves the totals, with its whole month, after two years", async () => {
      const books = await open();
      const { turn, ledger } = await books.worker();
      for (const day of ["2027-02-28", "2027-03-01", "2029-03-31"]) {
        books.clock.now = Date.parse(`${day}T12:00:00Z`);
        await turn();
      }
      const carried = [202702, 20270228, 202703, 20270301].map((period) => ({
        ...{ heirId: "a", spenderId: "b", period },
        ...{ tokens: 1, microdollars: 1 },
      }));
      await books.store.transaction((tx) => tx.run(({ db, t }) => db.insert(t.carriedUsage).values(carried), {}));
      async function periodsIn(table: "usageTotals" | "carriedUsage") {
        const rows = await books.store.transaction((tx) => tx.run(({ db, t }) => db.select().from(t[table]), {}));
        return new Set(rows.map(({ period }) => period));
      }

      for (let call = 0; call < 256; call++) ledger.noteCall();
      await expect.poll(() => periodsIn("usageTotals")).toEqual(new Set([202703, 20270301, 202903, 20290331]));
      expect(await periodsIn("carriedUsage")).toEqual(new Set([202703, 20270301]));
    });

    const failing =
      (kind, text?: string, usage?) =>
      async (_request, { onText }) => {
        if (text) onText(text);
        throw new ModelError(kind, "failed", { usage });
      };
    const estimate = (outputTokens: number) => [{ inputTokens: 500, outputTokens, estimated: 1 }];
    const odd = { inputTokens: 10.5, cachedInputTokens: 1e20, cacheWriteTokens: Number.NaN, outputTokens: -4 };
    it.each([
      ["comes without usage", async () => ({ ...ANSWER, text: "aaaaaa", usage: undefined }), estimate(2)],
      ["reports zeros", async () => ({ ...ANSWER, text: "aaa", usage: { ...USAGE, inputTokens: 0 } }), estimate(1)],
      ["breaks off midway", failing("unreachable", "aaaaaaaaa"), estimate(3)],
      ["times out", failing("timeout"), estimate(0)],
      ["fails with the provider's count", failing("unknown", "a", USAGE), [{ ...USAGE, estimated: 0 }]],
      ["fails before its output is counted", failing("unknown", "aaa", { ...USAGE, outputTokens: 0 }), estimate(1)],
      ["is refused", failing("rate-limit"), []],
      [
        "reports nonsense",
        async () => ({ ...ANSWER, usage: odd }),
        [{ inputTokens: 11, cachedInputTokens: 11, cacheWriteTokens: 0, outputTokens: 0 }],
      ],
    ])("that %s is counted for what it may have cost", async (_how, complete, expected) => {
      const books = await open();
      await (await (await books.worker()).step()).turn(complete);
      expect(await books.calls()).toMatchObject(expected);
    });

    it("that is stopped is estimated, unless it never began", async () => {
      const books = await open();
      const step = await (await books.worker()).step();
      const stopped = async (_request, { signal }) => {
        step.control.abort(new Error("stopped"));
        throw signal.reason;
      };
      expect([await step.turn(stopped), await step.turn(stopped)]).toEqual(["stopped", "stopped"]);
      expect(await books.calls()).toMatchObject([{ inputTokens: 500, microdollars: 5000, estimated: 1 }]);
    });

    it("is priced by the data, as free, or not at all, by where it goes", async () => {
      const books = await open();
      const step = await (await books.worker()).step();
      for (const name of ["hosted", "local", "proxy"]) {
        await step.turn(undefined, name);
        books.clock.now++;
      }
      const calls = (await books.calls()).sort((a, b) => a.calledAt - b.calledAt);
      expect(calls.map(({ microdollars }) => microdollars)).toEqual([500 * 1.75 + 100 * 14, 0, null]);
    });

    it("for sound is priced by its length, and limited even while that is unknown", async () => {
      const books = await open();
      const worker = await books.worker({ person: { daily_usd: 0.01 } });
      const { meter, commit } = await worker.step();
      const heard = { seconds: 0 };
      await meter.charge(worker.entry("ears"), heard, async () => Object.assign(heard, { seconds: 30 }));
      await meter.charge(worker.entry("voice"), { characters: 1000 }, async () => "spoken");
      await expect(meter.charge(worker.entry("ears"), { seconds: 0 }, async () => "")).rejects.toThrow("used up");
      await commit();
      expect((await books.calls()).map(({ microdollars }) => microdollars).sort()).toEqual([15_000, 3000]);
    });

    it("takes no transaction of its own without limits, and only now and then starts a sum", async () => {
      const books = await open();
      const counter = counting();
      const step = await (await books.worker({ roles: { owner: { daily_usd: "unlimited" } } }, counter)).step();
      await step.turn();
      for (let calls = 1; calls < 512; calls++) await step.call();
      await expect.poll(() => counter.count).toBe(2);
      expect(await books.store.transaction(q.readUnsummed)).toEqual([]);
    });
  });

  describe("a limit", () => {
    it("counts what was used before it was set, summed or not", async () => {
      const books = await open();
      const before = await books.worker();
      await before.turn();
      await books.store.transaction(q.sumUsage);
      books.clock.now += 86_400_000;
      await before.turn();
      const after = await books.worker({ person: { monthly_tokens: 1800 } });
      expect([await after.turn(), await after.turn(), await after.turn("2")]).toEqual([
        "answered",
        "I cannot go on: your monthly token limit of 1,800 tokens is used up. It resets on 2027-04-01 (UTC), or the operator can raise it.",
        "answered",
      ]);
      expect(await books.calls()).toHaveLength(4);
    });

    it.each([false, true])("resets as the day and the month end in its time zone (summed: %s)", async (summed) => {
      const books = await open();
      const worker = await books.worker({
        time_zone: "Asia/Kathmandu",
        person: { daily_usd: 0.01, monthly_usd: 0.02 },
      });
      async function turnAt(local: string) {
        books.clock.now = Date.parse(`${local}+05:45`);
        if (summed) await books.store.transaction(q.sumUsage);
        return worker.turn();
      }
      expect(await turnAt("2027-12-29T00:00:00")).toBe("answered");
      expect(await turnAt("2027-12-29T23:59:59.999")).toMatch(/daily .* \$0\.01 .* at midnight \(Asia\/Kathmandu\)/);
      expect(await turnAt("2027-12-30T00:00:00")).toBe("answered");
      expect(await turnAt("2027-12-30T00:00:01")).toMatch(/monthly .* on 2028-01-01/);
      expect(await turnAt("2027-12-31T23:59:59.999")).toMatch(/monthly/);
      expect(await turnAt("2028-01-01T00:00:00")).toBe("answered");
    });

    it("of a named person goes before their role's, and that before everybody's", async () => {
      const worker = await (await open()).worker({
        person: { daily_usd: 0.01 },
        roles: { admin: { daily_usd: 0.02 }, owner: { daily_usd: "unlimited" }, guest: { daily_tokens: 0 } },
        people: [{ account: "telegram", id: "u5@B.org", daily_usd: 0.03 }],
      });
      const answered: number[] = [];
      for (const [id, role] of Object.entries({
        1: "member",
        2: "admin",
        3: "owner",
        4: "guest",
        "U5@b.org": "admin",
      })) {
        const turns = [];
        while (turns.length < 4) turns.push(await worker.turn(id, role));
        answered.push(turns.filter((outcome) => outcome === "answered").length);
      }
      expect(answered).toEqual([1, 2, 4, 0, 3]);
    });

    it("names no amount to a group, nor the deployment's to anybody", async () => {
      const worker = await (await open()).worker({ person: { daily_usd: 0.01 }, deployment: { daily_usd: 0.02 } });
      await worker.turn("1");
      expect(await worker.turn("1", "member", "group")).toMatch(/^\D+your daily spending limit is used up\D+$/);
      await worker.turn("2");
      expect(await worker.turn("3")).toMatch(/^\D+the shared daily spending limit is used up\D+$/);
    });

    it("in dollars lets a free model go on, and refuses one with no price", async () => {
      const books = await open();
      const step = await (await books.worker({ deployment: { monthly_usd: 0 } })).step();
      expect(await step.turn()).toMatch(/Only the operator can raise it/);
      expect(await step.turn(undefined, "local")).toBe("answered");
      expect(await step.turn(undefined, "proxy")).toMatch(/"proxy" has no known price/);
      expect(books.lines.join()).toContain("Give its entry a price");
      const byTokens = await (await books.worker({ deployment: { monthly_tokens: 10_000 } })).step();
      expect(await byTokens.turn(undefined, "proxy")).toBe("answered");
    });

    it("sees the earlier calls of the same step, and does not wait for them", async () => {
      const step = await (await (await open()).worker({ person: { daily_usd: 0.02 } })).step();
      await step.call();
      await step.call();
      await expect(step.call()).rejects.toThrow("used up");
    });

    it.each(["deployment", "person"])("of the %s lets 50 calls on two workers pass it by less than one", async (of) => {
      const books = await open();
      const budgets = { [of]: { daily_usd: 0.075 } };
      const workers = [await books.worker(budgets), await books.worker(budgets)];
      const steps = [];
      for (let i = 0; i < 50; i++)
        steps.push(await workers[i % 2].step(of === "person" ? "1" : `${i}`, "member", "group"));
      const outcomes = await Promise.all(steps.map((step) => step.turn(() => pause(20).then(() => ANSWER))));
      expect(outcomes.filter((outcome) => outcome === "answered")).toHaveLength(8);
      expect(outcomes.filter((outcome) => outcome.includes("used up"))).toHaveLength(42);
      expect(await books.holds()).toEqual([]);
    });

    it("is not passed by two workers that check at the same moment", async () => {
      const books = await open();
      const budgets = { person: { daily_usd: 0.01 } };
      const workers = [await books.worker(budgets), await books.worker(budgets)];
      for (let person = 0; person < 10; person++) {
        const steps = [];
        for (const worker of workers) steps.push(await worker.step(`${person}`, "member", "group"));
        await Promise.all(steps.map((step) => step.turn()));
      }
      expect(await books.calls()).toHaveLength(10);
    });
  });

  describe("a call that waits for others in flight", () => {
    async function blocked() {
      const books = await open();
      const counter = counting();
      const worker = await books.worker({ person: { daily_usd: 0.01 } }, counter);
      const [first, second] = [await worker.step("1", "member", "group"), await worker.step("1", "member", "group")];
      await first.call(() => Promise.reject(new ModelError("overloaded", ""))).catch(() => undefined);
      const state = { outcome: "waiting" };
      void second.turn().then((outcome) => Object.assign(state, { outcome }));
      await expect.poll(() => counter.count).toBeGreaterThan(3);
      expect(state.outcome).toBe("waiting");
      return { ...books, worker, first, second, outcome: () => expect.poll(() => state.outcome) };
    }

    it("holds nobody else up, and goes once they turn out to have left room", async () => {
      const { worker, first, outcome } = await blocked();
      expect(await worker.turn("2")).toBe("answered");
      await first.commit();
      await outcome().toBe("answered");
    });

    it("goes once a dead worker's session is taken over", async () => {
      const { store, first, outcome } = await blocked();
      await store.transaction((tx) =>
        q.expireSessions(tx, "worker").then(() => q.claimSession(tx, first.session.id, "heir")),
      );
      await outcome().toBe("answered");
    });

    it("ends when it is stopped", async () => {
      const { second, outcome, calls } = await blocked();
      second.control.abort(new Error("stopped"));
      await outcome().toBe("stopped");
      expect(await calls()).toEqual([]);
    });

    it("gives up after two minutes, without saying that the budget is used up", async () => {
      const { clock, outcome } = await blocked();
      clock.now += 120_000;
      await outcome().toMatch(/other answers that are under way .* Try again/);
    });
  });

  it("a check outlasts an outage, also one that hid its commit", async () => {
    const books = await open();
    let failures = 2;
    const flaky = (store) => ({
      async transaction(work) {
        const result = await store.transaction(work);
        if (failures-- > 0) throw new q.StoreUnavailableError("The connection broke.");
        return result;
      },
    });
    expect(await (await books.worker({ person: { daily_usd: 0.01 } }, flaky)).turn()).toBe("answered");
    expect(await books.holds()).toEqual([]);
  });
});
