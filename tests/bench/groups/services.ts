import { pause } from "@picofleet/protocol";
import { openDatabase } from "../database.ts";
import { deploy } from "../deployment.ts";
import { scaled } from "../inputs.ts";
import { lifelike, newChats, talk } from "../load.ts";
import { cpuMs, memoryMiB, servicesOf } from "../processes.ts";
import { counted, type Profile, type Report } from "../report.ts";

const [PEOPLE, ROUNDS, TURN_MS] = [scaled(60), 3 * scaled(7), 5000];

export async function measure(profile: Profile, report: Report) {
  const table = report.table("Each service's share", profile);
  table.note(
    `${counted(PEOPLE, "people")} take ${ROUNDS} turns each, on one worker. An answer streams 240 words over 5 s with previews, and every third turn first runs a command.`,
  );
  const deployment = await deploy(profile, { workers: 1 });
  const database = await openDatabase(deployment);
  const [chats, services] = [newChats(deployment, PEOPLE), servicesOf(deployment.pid)];
  const stored = () => database.number("select pg_database_size('postgres')");
  const converse = (turns: number) =>
    Promise.all(
      chats.map(async (chat, index) => {
        await pause((index * TURN_MS) / PEOPLE);
        await talk([chat], turns, (serial) => lifelike(index + serial, 20));
      }),
    );

  await converse(scaled(3));
  const [bytes, cpu] = [await stored(), services.map(({ pid }) => cpuMs(pid))];
  await converse(ROUNDS);
  for (const [index, { name, pid }] of services.entries()) {
    table.add(["CPU for a turn", name], (cpuMs(pid) - cpu[index]) / (PEOPLE * ROUNDS));
    table.add(["Memory at the end", name], memoryMiB(pid), "MiB");
  }
  table.add("Stored for a turn", ((await stored()) - bytes) / (PEOPLE * ROUNDS), "B");
}
