import { execFile } from "node:child_process";
import { existsSync, mkdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import {
  BATCH_WEIGHT,
  messageOf,
  type Piece,
  type TransferAction,
  type TransferResponse,
  waitAtMost,
  weightOf,
} from "@picofleet/protocol";
import { giveTree } from "../sandbox/identity.ts";
import { namesIn } from "./handles.ts";
import { mergeFolders } from "./merge.ts";
import { readScope } from "./read.ts";
import { removeScopes, removeTree } from "./remove.ts";
import { TreeWriter } from "./write.ts";

/** Files are handled synchronously, which is several times faster, so a step must soon let tool calls have a turn. */
const STEP_MS = 25;
const LONGEST_WAIT_MS = 1000;

/** Yields what it has to say, something to wait for, or nothing as a chance to pause. */
type Job = Generator<Piece | Promise<unknown> | undefined>;

/** One backup's or restore's dealings with one shard's folder. It needs no running executor. */
export class Transfer {
  readonly #folder: string;
  readonly #scopes: string;
  /** Holds what is being written and what is being removed, out of every command's reach. */
  readonly #aside: string;
  readonly #incoming: string;
  #job: Job | undefined;
  #writer: TreeWriter | undefined;

  constructor(folder: string, id: string, aside = "transfer") {
    this.#folder = folder;
    this.#scopes = join(folder, "scopes");
    this.#aside = join(folder, aside);
    this.#incoming = join(this.#aside, id);
  }

  async perform(action: TransferAction): Promise<TransferResponse> {
    try {
      if (action.type !== "continue") {
        this.#job?.return(undefined);
        this.#job = this.#start(action);
      }
      return await this.#advance();
    } catch (error) {
      this.close();
      return { pieces: [], more: false, problem: messageOf(error) };
    }
  }

  close(): void {
    this.#job?.return(undefined);
    this.#closeWriter();
  }

  async #advance(): Promise<TransferResponse> {
    const pieces: Piece[] = [];
    const until = performance.now() + STEP_MS;
    for (let weight = 0; weight < BATCH_WEIGHT && performance.now() < until; ) {
      const next = this.#job?.next();
      if (!next || next.done) return { pieces, more: false };
      if (next.value instanceof Promise) await waitAtMost(LONGEST_WAIT_MS, next.value);
      else if (next.value) {
        pieces.push(next.value);
        weight += weightOf(next.value);
      }
    }
    return { pieces, more: true };
  }

  *#start(action: Exclude<TransferAction, { type: "continue" }>): Job {
    switch (action.type) {
      case "list":
        if (!existsSync(this.#scopes)) return;
        for (const scope of namesIn(this.#scopes)) if (/^[a-z0-9]{8,64}$/.test(scope)) yield { type: "scope", scope };
        return;
      case "read":
        for (const scope of action.scopes) yield* readScope(this.#scopes, scope);
        return;
      case "write":
        this.#writer ??= new TreeWriter(this.#incoming);
        for (const piece of action.pieces) yield void this.#writer.add(piece);
        return;
      case "place":
        return yield* this.#place();
      case "remove":
        return yield* removeScopes(this.#folder, action.scopes, this.#aside);
      case "merge":
        return yield* this.#merge(join(this.#scopes, action.scope), join(this.#scopes, action.into));
      case "discard":
        this.#closeWriter();
        if (existsSync(this.#aside)) yield* removeTree(this.#aside);
    }
  }

  /** Ends once the folders are on disk, since the database will then name them. */
  *#place(): Job {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    if (!this.#writer) return;
    this.#writer.finish();
    this.#closeWriter();
    mkdirSync(this.#scopes, { recursive: true });
    for (const scope of namesIn(this.#incoming)) {
      yield void renameSync(join(this.#incoming, scope), join(this.#scopes, scope));
    }
    yield* waitFor(this.#sync());
  }

  *#merge(from: string, into: string): Job {
    if (!existsSync(from)) return;
    mkdirSync(into, { recursive: true, mode: 0o700 });
    // In a container each scope has a user of its own.
    const { uid } = statSync(into);
    if (statSync(from).uid !== uid) yield* waitFor(giveTree(from, uid));
    yield* mergeFolders(from, into);
    yield* waitFor(this.#sync());
    // A folder gets its user with its first command, which may have come meanwhile.
    const user = statSync(into).uid;
    if (user !== uid) yield* waitFor(giveTree(into, user));
    yield* removeTree(from);
  }

  /** One call for the whole disk, where syncing each file would take milliseconds apiece. */
  #sync(): Promise<unknown> {
    return promisify(execFile)("sync", ["-f", this.#scopes]);
  }

  #closeWriter(): void {
    this.#writer?.close();
    this.#writer = undefined;
  }
}

function* waitFor(work: Promise<unknown>): Job {
  let outcome: { error?: unknown } | undefined;
  const ended = work.then(
    () => (outcome = {}),
    (error: unknown) => (outcome = { error }),
  );
  while (!outcome) yield ended;
  if (outcome.error) throw outcome.error;
}
