// Fills a store in bulk. Rows are modelled on those of a real turn, so that the product reads them as its own.
import { randomUUID } from "node:crypto";
import { sumUsage } from "../../packages/store/src/index.ts";
import { loadShelf, planImport } from "../../packages/store/src/queries/memory/index.ts";
import { until } from "../chaos/until.ts";
import { newPerson, webChat } from "./clients.ts";
import { type Database, quoted, series, values } from "./database.ts";
import type { Deployment } from "./deployment.ts";
import { range, rareWord, sentence } from "./inputs.ts";
import { counted } from "./report.ts";
import { type Ask, turn } from "./turn.ts";

export const ENTRIES_IN_A_SESSION = 10;
/** The Telegram id of the first seeded person. The others follow. */
export const FIRST_SEEDED_CHAT = 100_000_000;
const [SESSIONS_IN_A_BATCH, TEXTS, MEMORIES_IN_A_SCOPE, SPENDERS] = [5000, 2000, 1000, 1000];

export type Conversation = Awaited<ReturnType<typeof begin>>;
export type Team = Awaited<ReturnType<typeof newTeam>>;

/** Takes the first turn of a conversation, and gives its row and its first two entries. */
export async function begin(database: Database, ask: Ask) {
  const before = new Set(
    (await database.rows("select id from sessions where id not like 'seeded%'")).map(({ id }) => id),
  );
  await turn(ask)();
  const session = (await database.rows("select * from sessions where id not like 'seeded%'")).find(
    ({ id }) => !before.has(id),
  );
  const log = await database.rows(`select entry from session_log where session_id = '${session.id}' order by position`);
  const entries = log.map(({ entry }) => JSON.parse(entry));
  const models = ["user", "assistant"].map((type) => entries.find((entry) => entry.type === type));
  return {
    id: session.id,
    scopeId: session.scope_id,
    personId: models[0].person.id,
    /** An entry for that position, with other words. */
    entry: (position: number, text: string) => JSON.stringify({ ...models[position % 2], text }),
  };
}

/** Texts that each begin with a word by which only that one is found. */
export const findable = (count: number, words: number) =>
  range(count).map(() => `${rareWord()} ${sentence(words - 1)}`);

/** Appends past messages, of which the model still sees the last `visible`. Gives their texts. */
export async function addHistory(database: Database, conversation: Conversation, count: number, visible = 0) {
  const where = `from sessions where id = '${conversation.id}'`;
  await until(
    "the turn's end",
    async () => (await database.number(`select count(*) ${where} and owner is null`)) === 1,
  );
  const from = await database.number(`select log_length ${where}`);
  const texts = findable(count + (count % 2), 25);
  const rows = texts.map((text, index) => [conversation.id, from + index, conversation.entry(index, text), Date.now()]);
  const length = from + rows.length;
  await database.execute(`
    insert into session_log (session_id, position, entry, created_at) ${values(rows)};
    update sessions set log_length = ${length}, context_from = ${length - visible + (visible % 2)}
      where id = '${conversation.id}'`);
  return texts;
}

export async function addMemories({ store }: Database, shelf: string, count: number): Promise<string[]> {
  const texts = findable(count, 15);
  const drafts = texts.map((text) => ({ kind: "fact", day: null, text }));
  await store.transaction(async (tx) => planImport(await loadShelf(tx, shelf), drafts, null).write(tx));
  return texts;
}

/** As the store writes a day, in UTC. */
export const today = () => Number(new Date().toISOString().slice(0, 10).replaceAll("-", ""));

/**
 * For each session there is a person on Telegram, ten messages, ten model calls and a memory. An owner in the web chat
 * also has a message for every 5 sessions, and a memory for every 20.
 */
export async function newTeam(deployment: Deployment, database: Database) {
  const chat = deployment.newChat();
  const model = await begin(database, chat);
  const owner = await newPerson(deployment, "owner");
  const askAsOwner = await webChat(owner);
  const own = await begin(database, askAsOwner);
  const texts = range(TEXTS).map((index) => [index, model.entry(index, sentence(25)), sentence(15)]);
  const firstCallAt = Date.now() - 3_600_000;
  const person = "'person' || i";
  const renamed = (column: string) =>
    `replace(replace(${column}, '${model.personId}', ${person}), '${chat.id}', '' || (${FIRST_SEEDED_CHAT} + i))`;

  function batch(from: number, to: number): string {
    const [each, now] = [series(from, to), Date.now()];
    const eachEntry = series(from * ENTRIES_IN_A_SESSION, to * ENTRIES_IN_A_SESSION);
    return `
      create temporary table texts (id integer primary key, entry text, fact text);
      insert into texts ${values(texts)};
      ${each} insert into people (id, name, role, created_at) select ${person}, 'Person ' || i, 'member', ${now} from n;
      ${each} insert into identities (account, sender_id, person_id, window_start, window_count)
        select 'telegram', '' || (${FIRST_SEEDED_CHAT} + i), ${person}, 0, 0 from n;
      ${each} insert into scopes (id, key, shard)
        select 'seededscope' || i, ${renamed("key")}, shard from n, scopes where id = '${model.scopeId}';
      ${each} insert into sessions
          (id, key, agent, scope_id, shard, route, role, parked, log_length, context_from, crashes, stop_item, epoch, active_at)
        select 'seeded' || i, ${renamed("key")}, agent, 'seededscope' || i, shard, ${renamed("route")}, role, 0,
          ${ENTRIES_IN_A_SESSION}, 0, 0, 0, 1, ${now - 3_600_000} - i from n, sessions where id = '${model.id}';
      ${eachEntry} insert into session_log (session_id, position, entry, created_at)
        select 'seeded' || (i / ${ENTRIES_IN_A_SESSION}), i % ${ENTRIES_IN_A_SESSION}, entry, ${now}
        from n join texts on id = i % ${TEXTS};
      ${each} insert into memory_shelves (scope_id, version)
        select 'seededscope' || i, 'seeded' from n where i % ${MEMORIES_IN_A_SCOPE} = 0;
      ${each} insert into memories (scope_id, short_id, kind, digest, text, words, saved_at)
        select 'seededscope' || (i - i % ${MEMORIES_IN_A_SCOPE}), 'm' || i, 'fact', 'd' || i, '"' || fact || '"', fact, ${now}
        from n join texts on id = i % ${TEXTS};
      ${eachEntry} insert into usage_calls
        select ${firstCallAt} + i, ${quoted(randomUUID())}, ${today()} - i % ${today() % 100}, 'person' || (i % ${Math.min(to, SPENDERS)}), 'main',
          'openai/m' || (i % 3), 900, 0, 0, 100, 1000, 0, 'no' from n`;
  }

  const team = {
    chat,
    owner,
    askAsOwner,
    own,
    sessions: 0,
    size: "",
    history: [] as string[],
    memories: [] as string[],
    async growTo(sessions: number) {
      for (let from = team.sessions; from < sessions; from += SESSIONS_IN_A_BATCH) {
        await database.execute(batch(from, Math.min(from + SESSIONS_IN_A_BATCH, sessions)));
        await database.store.transaction(sumUsage);
      }
      const added = sessions - team.sessions;
      team.history.push(...(await addHistory(database, own, Math.ceil(added / 5))));
      team.memories.push(...(await addMemories(database, own.scopeId, Math.ceil(added / 20))));
      await database.settle();
      Object.assign(team, { sessions, size: counted(sessions, "sessions") });
    },
  };
  return team;
}
