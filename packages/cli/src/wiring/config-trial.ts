// A config that the console has saved or restarted on is on trial until it has started once. The record of that is
// written before the config, and again before the start, so that no crash leaves a bad config without its way back.
import { hash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@picofleet/protocol";
import { lockHome, writeWhole } from "./home.ts";

const CRASHED = "picofleet ended in the middle of starting with it. The log from that time may say why.";

export interface Rollback {
  reason: string;
  /** Where the config that failed is now. */
  keptAt: string;
  at: number;
}

interface Trial {
  /** The config that last ran. Null if there was no file. */
  previous: string | null;
  /** The digest of the config whose start has begun and not succeeded. */
  starting?: string;
  reason?: string;
}

interface TrialRecord {
  trial?: Trial;
  rollback?: Rollback;
}

export class ConfigTrial {
  readonly #home: string;
  readonly #file: string;
  readonly #recordFile: string;
  #record: TrialRecord;

  constructor(home: string, configFile: string) {
    this.#home = home;
    this.#file = configFile;
    this.#recordFile = join(home, "config-trial.json");
    this.#record = existsSync(this.#recordFile) ? readRecord(this.#recordFile) : {};
  }

  get rollback(): Rollback | undefined {
    return this.#record.rollback;
  }

  get previous(): string | null {
    return this.#record.trial?.previous ?? null;
  }

  get isStarting(): boolean {
    return this.#record.trial?.starting !== undefined;
  }

  /** Before the file changes, or a restart takes up a change. */
  open(running: string | null): void {
    this.#write({ trial: { previous: running } });
  }

  /** Before the config is read. Gives the text to run on in its place, if a failed one could not be replaced. */
  async beforeStart(): Promise<{ rolledBack?: Rollback; instead?: string }> {
    const { trial, rollback } = this.#record;
    if (!trial) return {};
    // A second gateway, which is about to be refused, must not judge the first one's config.
    lockHome(this.#home).release();
    const text = existsSync(this.#file) ? readFileSync(this.#file, "utf8") : null;
    if (text === null || text === trial.previous) this.#write({ rollback });
    else if (trial.starting === hash("sha256", text)) return this.#rollBack(trial, text);
    else this.#write({ trial: { previous: trial.previous, starting: hash("sha256", text) } });
    return {};
  }

  pass(): void {
    if (this.isStarting) this.#write({});
  }

  /** The next start rolls back. */
  fail(reason: string): void {
    const { trial } = this.#record;
    if (trial) this.#write({ trial: { ...trial, reason } });
  }

  /** A start that was told to stop says nothing about its config. */
  adjourn(): void {
    const { trial } = this.#record;
    if (trial?.starting) this.open(trial.previous);
  }

  forgetRollback(): void {
    this.#write({ trial: this.#record.trial });
  }

  async #rollBack(trial: Trial, failed: string): Promise<{ rolledBack: Rollback; instead?: string }> {
    const { previous, reason = CRASHED } = trial;
    const rollback = { reason, keptAt: join(this.#home, "config.failed.json"), at: Date.now() };
    writeWhole(rollback.keptAt, failed);
    this.#write({ trial, rollback });
    try {
      if (previous === null) rmSync(this.#file);
      else await this.#restore(previous);
    } catch (error) {
      // Each later start gives the file another try.
      const unrestored = { ...rollback, reason: `${reason}\nThe file itself is unchanged: ${messageOf(error)}` };
      this.#write({ trial: { previous }, rollback: unrestored });
      return { rolledBack: unrestored, instead: previous ?? undefined };
    }
    this.#write({ rollback });
    return { rolledBack: rollback };
  }

  async #restore(previous: string): Promise<void> {
    const { editConfigFile } = await import("@picofleet/config/edit");
    const source = { file: this.#file, home: this.#home, env: {} };
    await editConfigFile(source, () => previous, { validate: () => undefined });
  }

  #write(record: TrialRecord): void {
    if (record.trial || record.rollback) writeWhole(this.#recordFile, JSON.stringify(record));
    else rmSync(this.#recordFile, { force: true });
    this.#record = record;
  }
}

function readRecord(file: string): TrialRecord {
  try {
    return JSON.parse(readFileSync(file, "utf8")) ?? {};
  } catch {
    // Without it, the config starts as any other does.
    return {};
  }
}
