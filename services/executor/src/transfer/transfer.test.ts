import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Piece, type TransferAction, transfers } from "@picofleet/protocol";
import { startNats } from "@picofleet/testkit/nats";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished } from "vitest";
import { readScope } from "./read.ts";
import { removeTree } from "./remove.ts";
import { serveTransfers } from "./serve.ts";
import { Transfer } from "./transfer.ts";

const SCOPE = "scopeaaaa";
const READ: TransferAction = { type: "read", scopes: [SCOPE, "neverused"] };
const SECRET = "outside the scope";

const shell = (cwd: string, script: string) => execFileSync("bash", ["-ec", script], { cwd, encoding: "latin1" });
const describeTree = (top: string) =>
  shell(top, `find . -mindepth 1 -printf '%p %y %m %.14T@ %l\\n' | sort; find . -type f -exec cksum {} + | sort`);

function newShard(script = "") {
  const folder = tempFolder();
  const top = join(folder, "scopes", SCOPE);
  mkdirSync(top, { recursive: true });
  shell(top, script);
  onTestFinished(() => void shell(folder, "chmod -R u+rwx .; rm -rf scopes"));
  return { folder, top };
}

function outsideFolder() {
  const outside = tempFolder();
  for (const name of ["a", "b", "c"]) writeFileSync(join(outside, name), SECRET);
  return outside;
}

async function perform(transfer: Transfer, first: TransferAction) {
  const all: Piece[] = [];
  for (let action = first; ; action = { type: "continue" }) {
    const { pieces, more, problem } = await transfer.perform(action);
    if (problem) throw new Error(problem);
    all.push(...pieces);
    if (!more) return all;
  }
}

async function copy(from: string) {
  const pieces = await perform(new Transfer(from, randomUUID()), READ);
  const folder = tempFolder();
  onTestFinished(() => void shell(folder, "chmod -R u+rwx .; rm -rf scopes"));
  const writer = new Transfer(folder, randomUUID());
  await perform(writer, { type: "write", pieces });
  await perform(writer, { type: "place" });
  return { top: join(folder, "scopes", SCOPE), remarks: pieces.filter(({ type }) => type === "remark") };
}

const textIn = (pieces: Piece[]) => pieces.map((piece) => (piece.type === "data" ? atob(piece.base64) : "")).join();

it("copies modes, times, links, odd names and empty folders, and keeps no descriptor", async () => {
  const { folder, top } = newShard(`
    mkdir -p empty deep/er; head -c 1500000 /dev/urandom > deep/er/big; : > nothing
    echo x > $'new\\nline'; echo x > $'latin\\xe9'; echo x > '-rf \\ 😀'; echo x > ..dots
    ln -s /no/such/place dangling; ln -s $'latin\\xe9' odd; ln -s .. deep/up
    chmod 751 nothing; chmod 1777 empty; chmod 555 deep
    find . -exec touch -h -d @1500000000.2505 {} +; touch -d @-1000 nothing`);
  const open = readdirSync("/proc/self/fd").length;
  expect(describeTree((await copy(folder)).top)).toBe(describeTree(top));
  await expect.poll(() => readdirSync("/proc/self/fd").length).toBeLessThanOrEqual(open);
});

it("names what it leaves out, keeps holes, and drops the bit that would run a program as root", async () => {
  const { folder } = newShard(`
    mkfifo pipe; truncate -s 17G vast; truncate -s 5M holes; : > program; chmod 4755 program
    for level in {1..21}; do mkdir $(printf %0200d 0); cd $(printf %0200d 0); done`);
  const { top, remarks } = await copy(folder);
  expect(remarks.map(({ text }) => /pipe|sparse|4096/.exec(text)?.[0]).sort()).toEqual(["4096", "pipe", "sparse"]);
  expect(statSync(join(top, "holes"))).toMatchObject({ size: 5 * 2 ** 20, blocks: 0 });
  expect(statSync(join(top, "program")).mode & 0o7777).toBe(0o755);
});

it.each([
  ["holes", "truncate -s 1M f{1..9}", 4],
  ["hard links", "head -c 1M /dev/urandom > f1; for n in {2..9}; do ln f1 f$n; done", 5],
  ["both", "truncate -s 1M f{1..3}; head -c 1M /dev/urandom > f4; for n in {5..9}; do ln f4 f$n; done", 5],
])("keeps one budget for a scope's %s, and names the files that are over it", (_, script, kept) => {
  const { folder } = newShard(`${script}; head -c 5M /dev/urandom > plain`);
  const pieces = [...readScope(join(folder, "scopes"), SCOPE, 4 / 1024)];
  const paths = (type: string) => pieces.filter((piece) => piece.type === type).map(({ path }) => path);
  expect(paths("file")).toContain("plain");
  expect([paths("file").length - 1, paths("remark").length]).toEqual([kept, 9 - kept]);
});

it.runIf(process.getuid?.() === 0).for(["before", "during"])(
  "gives merged files to the user that the other scope got %s the merge, and nothing that they link to",
  async (when) => {
    const outside = outsideFolder();
    const { folder, top } = newShard(
      `mkdir -m 700 own; echo a > own/file; ln -s ${outside} out; chown -hR 60801:60801 .`,
    );
    const into = join(folder, "scopes", "scopebbbb");
    const firstCommand = () => shell(folder, `mkdir -p ${into}; chown 60802:60802 ${into}`);
    if (when === "before") firstCommand();
    const merging = perform(new Transfer(folder, randomUUID()), { type: "merge", scope: SCOPE, into: "scopebbbb" });
    if (when === "during") firstCommand();
    await merging;

    expect(shell(into, "find . -mindepth 1 -printf '%P %U:%G\\n' | sort")).toBe(
      "out 60802:60802\nown 60802:60802\nown/file 60802:60802\n",
    );
    expect([statSync(join(outside, "a")).uid, existsSync(top)]).toEqual([0, false]);
  },
);

it("reads and removes what a command has locked, without being root", () => {
  const { folder, top } = newShard("mkdir locked; echo inside > locked/file");
  const asRoot = process.getuid?.() === 0;
  if (asRoot) shell(folder, "chown -R 65534 .");
  chmodSync(join(top, "locked/file"), 0);
  chmodSync(join(top, "locked"), 0);
  const script = `
    const [{ readScope }, { removeTree }, fs] = await Promise.all(["./read.ts", "./remove.ts", "node:fs"].map((name) => import(name)));
    if (${asRoot}) process.setuid(65534);
    const read = () => [...readScope(${JSON.stringify(join(folder, "scopes"))}, "${SCOPE}")].slice(1);
    const reads = [read(), read()];
    [...removeTree(${JSON.stringify(top)})];
    console.log(JSON.stringify(reads));`;
  const options = ["--experimental-strip-types", "--no-warnings", "--input-type=module", "-e", script];
  const reads = JSON.parse(execFileSync(process.execPath, options, { cwd: import.meta.dirname, encoding: "utf8" }));
  const expected = [{ mode: 0 }, { mode: 0 }, { base64: btoa("inside\n") }];
  expect(reads).toMatchObject([expected, expected]);
  expect(readdirSync(join(folder, "scopes"))).toEqual([]);
});

it("stays in the scope when a folder or a file becomes a link between any two steps", () => {
  const outside = outsideFolder();
  const jobs = [(top: string) => readScope(join(top, ".."), SCOPE), removeTree];
  for (const start of jobs) {
    for (let steps = 1; steps < 10; steps++) {
      const { top } = newShard("mkdir in; for name in a b c; do echo mine > in/$name; done");
      const seen = [];
      let taken = 0;
      for (const piece of start(top)) {
        if (piece) seen.push(piece);
        if (++taken !== steps || !existsSync(top)) continue;
        shell(
          top,
          `[ -d in ] || exit 0; for f in in/*; do [ ! -f $f ] || ln -sf ${outside}/a $f; done; mv in moved; ln -s ${outside} in`,
        );
      }
      expect(textIn(seen)).not.toContain(SECRET);
    }
  }
  expect(readdirSync(outside).map((name) => readFileSync(join(outside, name), "utf8"))).toEqual(Array(3).fill(SECRET));
});

it("gives a file that shrinks at its announced size, with a remark", () => {
  const { folder, top } = newShard("head -c 500000 /dev/urandom > file");
  const pieces = [];
  for (const piece of readScope(join(folder, "scopes"), SCOPE)) {
    if (pieces.push(piece) === 3) writeFileSync(join(top, "file"), "");
  }
  expect(pieces.reduce((sum, { base64 }) => sum + atob(base64 ?? "").length, 0)).toBe(500_000);
  expect(pieces.at(-1)).toMatchObject({ text: "changed while it was read" });
});

it("writes nothing through a link or a path that leads out", async () => {
  const outside = outsideFolder();
  const entry = { scope: SCOPE, mode: 0o644, mtimeMs: 0 };
  const file = (path: string) => ({ ...entry, type: "file", path, size: 0 });
  const link = (path: string, target: string) => ({ ...entry, type: "link", path, target });
  const top = { ...entry, type: "folder", path: "" };
  for (const pieces of [
    [top, link("door", outside), file("door/planted")],
    [top, link("door", join(outside, "a")), file("door")],
    [top, link("door", outside), { ...top, path: "door" }, file("door/planted")],
    [link("", outside), file("planted")],
    [top, file("../planted")],
    [top, file(join(outside, "planted"))],
    [top, file("\u012e\u012e\u012fplanted")],
  ]) {
    await expect(perform(new Transfer(tempFolder(), randomUUID()), { type: "write", pieces })).rejects.toThrow();
  }
  expect(shell(outside, "cat *; ls")).toBe(`${SECRET.repeat(3)}a\nb\nc\n`);
});

it("repeats an answer that was lost, within the bus's payload, and owns up to a transfer that it has lost", async () => {
  const { folder } = newShard(`head -c 2000000 /dev/urandom > big; touch $(printf '\\1%.0s' {1..240}){1..900}`);
  const bus = await (await startNats()).connect();
  onTestFinished(serveTransfers({ bus, folder, shard: 0, async forgetCalls() {} }).stop);
  const transfer = randomUUID();
  const ask = (step: number, action: TransferAction, id = transfer) =>
    bus.request(transfers(0), { transfer: id, step, action }, 10_000);

  const all: Piece[] = [];
  for (let step = 0, more = true; more; step++) {
    const action: TransferAction = step === 0 ? READ : { type: "continue" };
    const answer = await ask(step, action);
    expect(await ask(step, action)).toEqual(answer);
    all.push(...answer.pieces);
    more = answer.more;
  }
  expect(all.filter(({ type }) => type === "file")).toHaveLength(901);
  expect(await ask(1, { type: "continue" }, randomUUID())).toMatchObject({
    problem: expect.stringContaining("restarted"),
  });
});
