// A cgroup below this process's own, so that every limit on the benchmark still holds inside it.
import { existsSync, mkdirSync, readFileSync, rmdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@picofleet/protocol";
import { until } from "../chaos/until.ts";
import { defer } from "./cleanup.ts";

const VERSIONS = [
  {
    own: /^\d+:memory:(.*)$/m,
    root: "/sys/fs/cgroup/memory",
    ...{
      limit: "memory.limit_in_bytes",
      swap: "memory.swappiness",
      peak: "memory.max_usage_in_bytes",
      events: "memory.oom_control",
    },
  },
  {
    own: /^0::(.*)$/m,
    root: "/sys/fs/cgroup",
    ...{ limit: "memory.max", swap: "memory.swap.max", peak: "memory.peak", events: "memory.events" },
  },
];

/** It lasts until the current scope ends. Where the machine allows none, it gives the reason. */
export function capMemory(bytes: number) {
  try {
    const membership = readFileSync("/proc/self/cgroup", "utf8");
    const files = VERSIONS.find(({ own }) => own.test(membership));
    const folder = join(files.root, files.own.exec(membership)[1], `picofleet-bench-${process.pid}`);
    const read = (name: string) => readFileSync(join(folder, name), "utf8");
    const set = (name: string, value: number) => writeFileSync(join(folder, name), String(value), { flag: "r+" });
    mkdirSync(folder);
    defer(() => until("the cgroup to empty", () => read("cgroup.procs") === "").then(() => rmdirSync(folder)));
    set(files.limit, bytes);
    if (existsSync(join(folder, files.swap))) set(files.swap, 0);
    return {
      wrapper: ["sh", "-c", 'echo $$ >"$0" && exec "$@"', join(folder, "cgroup.procs")],
      peakMiB: () => Number(read(files.peak)) / 2 ** 20,
      kills: () => Number(/^oom_kill (\d+)/m.exec(read(files.events))[1]),
    };
  } catch (error) {
    return { wrapper: [], refusal: messageOf(error) };
  }
}
