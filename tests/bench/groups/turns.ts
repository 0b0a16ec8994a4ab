import { pause } from "@picofleet/protocol";
import { INTERFACES } from "../clients.ts";
import { deploy } from "../deployment.ts";
import { prose, scaled, usualAndTenfold } from "../inputs.ts";
import { newChats, SLOW_MODEL, talk } from "../load.ts";
import { cpuMs, totalMemoryMiB } from "../processes.ts";
import { counted, type Profile, type Report, timed } from "../report.ts";
import { shellCall, turn } from "../turn.ts";

export async function measure(profile: Profile, report: Report) {
  const table = report.table("Turns", profile);
  const deployment = await deploy(profile);
  await turn(deployment.newChat())();
  await deployment.stop();
  await table.once("Warm start to first reply", () => Promise.all([turn(deployment.newChat())(), deployment.start()]));
  await pause(scaled(3000));
  table.add("Memory 3 s later, RSS", totalMemoryMiB(deployment.pid, "Rss"), "MiB");
  table.add("Memory 3 s later, PSS", totalMemoryMiB(deployment.pid), "MiB");

  const throughput = async (count: number, turns: number) => {
    const chats = newChats(deployment, count);
    await talk(chats, 1);
    const cpu = cpuMs(deployment.pid);
    const ms = await timed(() => talk(chats, turns));
    table.add(["Turns a second", counted(count, "chats")], (count * turns * 1000) / ms, "");
    table.add(["CPU for each of those", counted(count, "chats")], (cpuMs(deployment.pid) - cpu) / (count * turns));
  };
  // Every process has compiled its hot code before anything is timed.
  await talk(newChats(deployment, scaled(20)), 10);

  for (const [name, open] of Object.entries(INTERFACES)) {
    if (profile === "baseline" && name !== "Telegram") continue;
    for (const length of [200, 2000]) {
      const ask = await open(deployment);
      const plan = () => ({ says: prose(length), reply: `${prose(length)} ` });
      await table.time([name, counted(length, "characters each way")], 20, () => turn(ask, plan()));
    }
  }
  const [short, shell] = newChats(deployment, 2);
  await table.time("Telegram, a short message", 100, () => turn(short));
  await table.time("Telegram, with a shell command", 30, () => turn(shell, shellCall()));

  const [usual, tenfold] = usualAndTenfold(50);
  await throughput(usual, 20);
  await throughput(tenfold, 2);
  const crowd = newChats(deployment, scaled(200));
  await table.once(["All at once, with a 2 s model", counted(crowd.length, "chats")], () =>
    talk(crowd, 1, () => SLOW_MODEL),
  );
}
