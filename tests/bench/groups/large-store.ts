import assert from "node:assert/strict";
import { openDatabase } from "../database.ts";
import { deploy } from "../deployment.ts";
import { pick, range, scaled } from "../inputs.ts";
import { newChats, talk } from "../load.ts";
import { counted, type Profile, percentile, type Report, timed } from "../report.ts";
import { addHistory, begin, ENTRIES_IN_A_SESSION, FIRST_SEEDED_CHAT, newTeam } from "../seed.ts";
import { type Ask, turn } from "../turn.ts";
import { timeStatus } from "./cli.ts";
import { furnish, timeRequests } from "./console.ts";
import { timeQueries } from "./queries.ts";
import { timeHistorySearch, timeMemorySearch } from "./search.ts";

export async function measure(profile: Profile, report: Report) {
  const table = report.table("A large store", profile);
  const sessions = scaled(100_000);
  table.note(
    `It has ${counted(sessions, "sessions")}, as many people and memories, and ${counted(sessions * ENTRIES_IN_A_SESSION, "messages")}.`,
  );
  const deployment = await deploy(profile);
  const database = await openDatabase(deployment);
  const team = await newTeam(deployment, database);
  const word = await furnish(team);

  const empty = await deploy(profile);
  for (const each of [deployment, empty]) await talk(newChats(each, scaled(20)), 25);
  await team.growTo(sessions);

  /** The two deployments take turns, so that the machine's noise falls on both. */
  async function compare(size: string, chat: Ask) {
    const [other, times, emptyTimes] = [empty.newChat(), [], []];
    await turn(other)();
    await turn(chat)();
    for (const _ of range(scaled(60))) {
      times.push(await timed(turn(chat)));
      emptyTimes.push(await timed(turn(other)));
    }
    table.add(["A turn on Telegram", "an empty store"], emptyTimes);
    table.add(["A turn on Telegram", size], times);
    table.add(["That, against the empty store", size], percentile(times, 0.5) / percentile(emptyTimes, 0.5), "×");
  }
  await compare(team.size, deployment.newChat());
  for (const visible of [0, scaled(1000)]) {
    const chat = deployment.newChat();
    await addHistory(database, await begin(database, chat), scaled(10_000), visible);
    await compare(
      `${counted(scaled(10_000), "messages")} in the chat, ${counted(visible, "of them")} sent to the model`,
      chat,
    );
  }
  await empty.stop();
  const seeded = range(sessions);
  await table.time(["A turn in a chat that no worker has cached", team.size], 30, () => {
    const onRequest = ({ messages }) => assert(messages.length > ENTRIES_IN_A_SESSION, "The stored history is missing");
    return turn(deployment.newChat(FIRST_SEEDED_CHAT + pick(seeded)), { onRequest });
  });

  await timeRequests(report.table("The console's requests, on the large store", profile), team, word);
  await timeHistorySearch(table, team.owner, team.askAsOwner, team.history);
  await timeMemorySearch(table, team.owner, team.askAsOwner, team.memories);
  await timeQueries(report.table("Queries alone, on the large store", profile), deployment, database, team);
  await database.close();
  await timeStatus(table, deployment, team.size);
}
