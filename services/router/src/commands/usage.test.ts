import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { parseConfig } from "@picofleet/config";
import * as q from "@picofleet/store";
import { testLogger } from "@picofleet/testkit/log";
import { startPostgres, type TestPostgres } from "@picofleet/testkit/postgres";
import { tempFolder } from "@picofleet/testkit/temp";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { describeUsage } from "./usage.ts";

const NOW = Date.parse("2027-03-15T23:30:00Z");

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.remove());

describe.each(["SQLite", "Postgres"])("/usage on %s", (dialect) => {
  async function open(budgets = {}) {
    const url = dialect === "Postgres" ? await postgres.createDatabase() : undefined;
    const store = await q.openStore({ url, file: join(tempFolder(), "db") }, testLogger().log);
    onTestFinished(() => store.close());
    const text = JSON.stringify({ model_list: [{ model_name: "main", model: "openai/m" }], budgets });
    const config = parseConfig(text, { file: "config.json", home: "/", env: {} });

    async function person(senderId: string, name = `Person ${senderId}`) {
      const { personId } = await store.transaction(async (tx) => {
        await q.addPerson(tx, "telegram", { id: senderId, name }, "member");
        return q.countMessage(tx, "telegram", senderId);
      });
      const usual = { personId, calledAt: NOW, day: 20270315, agent: "main", model: "openai/m", estimated: 0 };
      const used = {
        inputTokens: 900,
        cachedInputTokens: 0,
        cacheWriteTokens: 0,
        outputTokens: 100,
        microdollars: 1e4,
      };
      return {
        spend: (call = {}) =>
          store.transaction((tx) => q.recordCall(tx, { id: randomUUID(), ...usual, ...used, ...call })),
        ask: (role = "member", kind = "direct") =>
          store.transaction((tx) => describeUsage(tx, config, { id: personId, role }, { chat: { kind } }, NOW)),
      };
    }
    return { store, person };
  }

  it("shows a person's day and month by model, with their limits", async () => {
    const { person } = await open({ person: { daily_usd: 2, monthly_tokens: 1e6 }, deployment: { daily_usd: 77 } });
    const [one, other] = [await person("1"), await person("2")];
    await one.spend({ microdollars: 1234, estimated: 1 });
    await one.ask();
    await one.spend({ day: 20270301, microdollars: 1_500_000 });
    await one.spend({ day: 20270301, model: "openai/own", microdollars: null });
    await one.spend({ day: 20270228 });
    await other.spend();
    expect(await one.ask()).toBe(
      [
        "**You, today:** $0.0012 of $2.00, 1,000 tokens",
        "- `openai/m`: $0.0012, 1,000 tokens",
        "",
        "**You, this month:** $1.50, 3,000 tokens of 1,000,000 tokens",
        "- `openai/m`: $1.50, 2,000 tokens",
        "- `openai/own`: no known price, 1,000 tokens",
        "",
        "Days begin at midnight (`UTC`). Calls this month whose tokens are estimated: 1. Calls this month that have no known price, and add no dollars: 1. The operator can give a model its `price` in `model_list`.",
      ].join("\n"),
    );
  });

  it("takes today from the time zone", async () => {
    const one = await (await open({ time_zone: "Europe/Berlin" })).person("1");
    await one.spend();
    expect(await one.ask()).toContain("**You, today:** $0.00, 0 tokens\n\n**You, this month:** $0.01");
  });

  it("shows everybody's only to owners and admins in a direct chat, with names as text", async () => {
    const { person } = await open({ deployment: { monthly_usd: 77 } });
    const [one, other] = [await person("1"), await person("2", "`[a](http://b)` \u202e@all")];
    await one.spend();
    await other.spend({ agent: "helper", microdollars: 30_000 });
    for (const role of ["owner", "admin"]) {
      expect(await one.ask(role)).toContain(
        [
          "**Everybody, this month:** $0.04 of $77.00, 2,000 tokens",
          "",
          "This month by person:",
          "- `'[a](http://b)' @all` (`telegram 2`): $0.03, 1,000 tokens",
          "- `Person 1` (`telegram 1`): $0.01, 1,000 tokens",
          "",
          "By agent:",
          "- `helper`: $0.03, 1,000 tokens",
          "- `main`: $0.01, 1,000 tokens",
          "",
          "By model:",
          "- `openai/m`: $0.04, 2,000 tokens",
        ].join("\n"),
      );
    }
    for (const text of [await one.ask("member"), await one.ask("guest"), await one.ask("owner", "group")]) {
      expect(text).not.toMatch(/Everybody|77|@all/);
    }
  });

  it("lists the 20 who used most", async () => {
    const { person } = await open();
    for (let id = 1; id <= 25; id++) await (await person(`${id}`)).spend({ microdollars: id * 1e6 });
    const text = await (await person("1")).ask("owner");
    expect(text.match(/(?<=telegram )\d+/g)).toEqual(Array.from({ length: 20 }, (_, rank) => `${25 - rank}`));
    expect(text).toContain("and others");
  });

  it("counts each call once while calls are recorded and summed at the same time", async () => {
    const one = await (await open()).person("1");
    await Promise.all(Array.from({ length: 300 }, (_, index) => (index % 5 === 0 ? one.ask() : one.spend())));
    expect(await one.ask()).toContain("**You, today:** $2.40, 240,000 tokens");
  });
});
