import { readFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { configPath, homeFolder, loadConfig } from "@picofleet/config";
import { clip, printable } from "@picofleet/protocol";
import { SCHEMA_VERSION, WholeStore } from "@picofleet/store/snapshot";
import { createLogger } from "@picofleet/telemetry";
import { isCluster, storeName } from "../wiring/last-store.ts";
import { existingStore } from "../wiring/with-store.ts";
import { checkFilesAreHere } from "./belonging.ts";
import { compress } from "./compress.ts";
import { openDestination } from "./destination.ts";
import { FORMAT_VERSION, type Manifest } from "./format.ts";
import { type Operation, operate } from "./operation.ts";
import { counted, describe, Progress } from "./progress.ts";
import { readFolders } from "./settings.ts";
import { reachShards, type Shard } from "./shards.ts";
import { noteOnKeys } from "./stored-keys.ts";
import { packTar } from "./tar.ts";
import { archiveParts } from "./write-archive.ts";

const MAX_REMARKS = 20;

export function runBackup(file: string | undefined): Promise<void> {
  const state = file === "-" ? "The backup failed. Discard what it has written." : "No backup was written.";
  return operate(state, (operation) => backUp(file, operation));
}

async function backUp(file: string | undefined, { signal, tally, atEnd }: Operation): Promise<void> {
  const { env } = process;
  const home = homeFolder(env);
  const location = existingStore(home, env);
  const config = loadConfig(home, env);
  const now = new Date();
  const destination = await openDestination(file, now);
  atEnd(destination.drop);

  const log = createLogger({ level: "error" });
  const store = await WholeStore.open(location, log);
  atEnd(() => store.close());
  if (!isCluster(env)) await checkFilesAreHere(home, location, store);
  const executors = await reachShards(home, env, log);
  atEnd(executors.close);
  const { conversations, scopes, batches } = await store.snapshot();
  const shards = await Promise.all(
    [...Map.groupBy(scopes, ({ shard }) => shard)].map(
      async ([shard, held]): Promise<[Shard, string[]]> => [
        await executors.open(shard, "backup"),
        held.map(({ id }) => id),
      ],
    ),
  );

  const progress = new Progress("Backing up", tally);
  atEnd(() => progress.end());
  let remarks = 0;
  const remark = (line: string): void => {
    if (++remarks <= MAX_REMARKS)
      progress.say(printable(line.length > 400 ? `${clip(line, 200)}${line.slice(-200)}` : line));
  };
  const settings = { config: readFileSync(configPath(home, env)), folders: readFolders(config, home, remark) };
  const manifest: Manifest = {
    format: "picofleet-backup",
    version: FORMAT_VERSION,
    schema: SCHEMA_VERSION,
    createdAt: now.toISOString(),
    shards: config.executor.shards,
  };
  const tar = packTar(archiveParts({ manifest, settings, batches, shards, tally, remark }));
  await pipeline(compress(tar), destination.stream, { signal });
  await destination.keep();

  if (remarks > MAX_REMARKS)
    progress.say(`${counted(remarks - MAX_REMARKS, "more file")} changed or had to be left out.`);
  progress.say(`Backed up ${counted(conversations, "conversation")} to ${destination.name}: ${describe(tally)}.`);
  progress.say(`Database: ${storeName(location)}. Files: ${executors.where}.`);
  if (tally.rows.credentials) progress.say(noteOnKeys(tally.rows.credentials, home, env));
}
