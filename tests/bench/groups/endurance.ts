import { pause } from "@picofleet/protocol";
import { deploy } from "../deployment.ts";
import { range, scaled } from "../inputs.ts";
import { greet, newChats } from "../load.ts";
import { memoryMiB } from "../processes.ts";
import { counted, type Profile, type Report, timed } from "../report.ts";

const REST_MS = scaled(30_000);

export async function measure(profile: Profile, report: Report) {
  const table = report.table("Endurance", profile);
  table.note(
    `50 chats talk at a time. Memory is the gateway's RSS and its children's PSS, after ${REST_MS / 1000} s of rest.`,
  );
  const deployment = await deploy(profile);
  const half = scaled(5000);
  const chats = newChats(deployment, 2 * half);
  const [first, second] = [chats.slice(0, half), chats.slice(half)];
  const memory = [];
  let taken = 0;
  for (const batches of [[first], range(9).map((index) => (index % 2 ? first : second))]) {
    const ms = await timed(async () => {
      for (const batch of batches) await greet(batch);
    });
    taken += batches.length * half;
    const size = `${counted(taken, "turns")}, ${counted(Math.min(taken, chats.length), "chats")}`;
    table.add(["Turns a second", size], (batches.length * half * 1000) / ms, "");
    await pause(REST_MS);
    memory.push(memoryMiB(deployment.pid));
    table.add(["Memory", size], memory.at(-1), "MiB");
  }
  table.add("Growth of memory", (memory[1] / memory[0] - 1) * 100, "%");
}
