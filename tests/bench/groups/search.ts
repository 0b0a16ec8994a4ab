import assert from "node:assert/strict";
import { newPerson, webChat } from "../clients.ts";
import { openDatabase } from "../database.ts";
import { deploy } from "../deployment.ts";
import { pick, usualAndTenfold } from "../inputs.ts";
import { counted, type Profile, type Report, type Table } from "../report.ts";
import { addHistory, begin, findable } from "../seed.ts";
import { type Ask, calling, turn } from "../turn.ts";

const RUNS = 20;

/** One of the texts, and its first words: a rare one, and then common ones. */
export function needle(texts: string[], words = 3) {
  const text = pick(texts);
  return { text, query: text.split(" ", words).join(" "), rare: text.split(" ")[0] };
}

function finds(person, route: string, texts: string[]) {
  const { query, rare } = needle(texts);
  return async () => {
    const { items } = await person.call(route, { query });
    assert(
      items.some(({ text }) => text.includes(rare)),
      `"${query}" was not found`,
    );
  };
}

function recalls(ask: Ask, texts: string[]) {
  const { query, text } = needle(texts);
  return turn(ask, calling("recall", { query }, text));
}

export async function timeMemorySearch(table: Table, person, ask: Ask, memories: string[]) {
  const size = counted(memories.length, "memories");
  await table.time(["Search memory in the console", size], RUNS, () => finds(person, "GET /api/memory", memories));
  await table.time(["A turn with `recall` of a memory", size], RUNS, () => recalls(ask, memories));
  const unseen = memories.values();
  await table.time(["A turn that brings up a memory", size], Math.min(RUNS, memories.length - 1), () => {
    const text = unseen.next().value;
    const onRequest = ({ raw }) => assert(raw.includes(text), "The model was not shown the memory");
    return turn(ask, { says: text.split(" ")[0], onRequest });
  });
}

export async function timeHistorySearch(table: Table, person, ask: Ask, history: string[]) {
  const size = counted(history.length, "messages");
  await table.once(["First search of history, which indexes it", size], async () => {
    const { query } = needle(history);
    while ((await person.call("GET /api/sessions/search", { query })).unindexed > 0);
    return finds(person, "GET /api/sessions/search", history);
  });
  await table.time(["Search history in the console", size], RUNS, () =>
    finds(person, "GET /api/sessions/search", history),
  );
  await table.time(["A turn with `recall` of a message", size], RUNS, () => recalls(ask, history));
}

export async function measure(profile: Profile, report: Report) {
  const table = report.table("Memory and history", profile);
  table.note("Sizes are one person's, and the turns are in the web chat.");
  const deployment = await deploy(profile);
  const database = await openDatabase(deployment);
  for (const count of usualAndTenfold(500)) {
    const person = await newPerson(deployment);
    const memories = findable(count, 15);
    const markdown = memories.map((text) => `- ${text}`).join("\n");
    await table.once(["Import memory", counted(count, "memories")], async () =>
      assert.equal((await person.call("POST /api/memory/import", { markdown })).added, count),
    );
    await timeMemorySearch(table, person, await webChat(person), memories);
  }
  for (const count of usualAndTenfold(2000)) {
    const person = await newPerson(deployment);
    const ask = await webChat(person);
    await timeHistorySearch(table, person, ask, await addHistory(database, await begin(database, ask), count));
  }
}
