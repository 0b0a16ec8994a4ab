import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { defer } from "../cleanup.ts";
import { deploy } from "../deployment.ts";
import { scaled } from "../inputs.ts";
import { lifelike, newChats, talk } from "../load.ts";
import { capMemory } from "../memory-cap.ts";
import { totalMemoryMiB } from "../processes.ts";
import { counted, type Profile, type Report, timed } from "../report.ts";

const CHATS = 20;

export async function measure(profile: Profile, report: Report) {
  const table = report.table("One core and 256 MB", profile);
  const cap = capMemory(256e6);
  const [, core] = /^Cpus_allowed_list:\s*(\d+)/m.exec(readFileSync("/proc/self/status", "utf8"));
  table.note(
    cap.refusal
      ? `**No memory cap was enforced**, since no cgroup could be made (${cap.refusal}).`
      : "A cgroup enforced the cap, without swap. Files that were already cached, such as Node itself, do not count against it.",
  );
  table.note(
    "A lifelike turn streams 240 words over 1.2 s, and every third first runs a command. The fakes are outside the limits.",
  );
  const deployment = await deploy(profile, { wrapper: [...cap.wrapper, "taskset", "-c", core] });
  let peak = 0;
  const watch = setInterval(() => (peak = Math.max(peak, totalMemoryMiB(deployment.pid))), 250);
  defer(() => clearInterval(watch));

  const [chats, size, turns] = [newChats(deployment, CHATS), counted(CHATS, "chats"), scaled(50)];
  const ms = await timed(async () => table.add(["A short turn", size], await talk(chats, turns)));
  table.add(["Short turns a second", size], (CHATS * turns * 1000) / ms, "");
  table.add(["A lifelike turn", size], await talk(chats, Math.max(3, scaled(9)), (serial) => lifelike(serial, 5)));
  table.add("Peak PSS, sampled every 250 ms", peak, "MiB");
  if (cap.refusal) return;
  table.add("The cgroup's peak, with its file cache", cap.peakMiB(), "MiB");
  table.add("Processes killed for memory", cap.kills(), "");
  assert.equal(cap.kills(), 0, "A process was killed for memory");
}
