// Reads CPU and memory from /proc.
import { readFileSync } from "node:fs";

const MS_PER_TICK = 10;

function childrenOf(pid: number | undefined): number[] {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);
}

function sumOverTree(pid: number, read: (pid: number) => number): number {
  try {
    return childrenOf(pid).reduce((sum, child) => sum + sumOverTree(child, read), read(pid));
  } catch {
    return 0; // It has ended.
  }
}

/** User and system time, that of children which have ended included. */
export function cpuMs(root: number): number {
  return sumOverTree(root, (pid) => {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * MS_PER_TICK, 0);
  });
}

/** The root's RSS, as in a container of its own, and its children's PSS, since they share pages with it. */
export function memoryMiB(root: number): number {
  return sumOverTree(root, (pid) => {
    const line = pid === root ? /^Rss: +(\d+)/m : /^Pss: +(\d+)/m;
    return Number(line.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1]) / 1024;
  });
}

/** In PSS, pages that several of the processes share are counted once. */
export function totalMemoryMiB(root: number, kind: "Pss" | "Rss" = "Pss"): number {
  const line = new RegExp(`^${kind}: +(\\d+)`, "m");
  const read = (pid: number) => line.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1];
  return sumOverTree(root, (pid) => Number(read(pid) ?? 0) / 1024);
}

/** What cluster.sh has started. */
export function servicesOf(launcher: number): { pid: number; name: string }[] {
  return childrenOf(launcher).map((pid) => {
    const command = readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
    return { pid, name: /(?<=service )\S+|nats-server|postgres/.exec(command)?.[0] ?? command };
  });
}
