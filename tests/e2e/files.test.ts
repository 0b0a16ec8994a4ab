import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BusUser, MEGABYTE } from "@picofleet/protocol";
import type { FakeScript } from "@picofleet/testkit/fake-model";
import type { FakeTelegram } from "@picofleet/testkit/fake-telegram";
import { startNatsServers } from "@picofleet/testkit/nats-servers";
import { describe, expect, it } from "vitest";
import { newArchive, scopeFolders, succeeds } from "./backup-rig.ts";
import {
  ALICE,
  BOB,
  GROUP,
  lastSaid,
  launch,
  running,
  STRANGER,
  shell,
  startCluster,
  startEdge,
} from "./deployment.ts";

/** As `shell`, and "send PATH CAPTION" calls `send_file`. A message with a file is answered with where that is. */
const courier: FakeScript = (request) => {
  if (request.messages.at(-1)?.role === "tool") return shell(request);
  const [, path, caption] = /^send (\S*) ?(.*)/s.exec(lastSaid(request)) ?? [];
  if (path !== undefined) return { calls: [{ name: "send_file", arguments: { path, caption } }] };
  const saved = request.messages.at(-1)?.text.match(/inbox\/[\w.-]*\w/);
  return saved ? `at ${saved[0]}` : shell(request);
};

function attach(telegram: FakeTelegram, user: number, name: string, content: Buffer, claimedBytes?: number) {
  const file = { name, content, claimedBytes, mimeType: "application/octet-stream" };
  telegram.userSays(user, "", { media: "document", file });
}

/** Text, so that the model is asked about it. */
const noise = (bytes: number) => Buffer.from(randomBytes(bytes).toString("base64").slice(0, bytes));
const matches = (telegram: FakeTelegram, content: Buffer) =>
  telegram.sentFiles(ALICE).map((file) => file.content.equals(content));
const BLOBS = "select piece from blobs";

describe("files at the edge", () => {
  it("come in, go back out before the answer, and leave nothing in the database", async () => {
    const edge = await startEdge(courier);
    const content = noise(5 * MEGABYTE);
    attach(edge.telegram, ALICE, "../my data.bin", content);
    await edge.shows(ALICE).toEqual(["at inbox/my_data.bin"]);
    edge.telegram.userSays(ALICE, "send inbox/my_data.bin **Here** it is");
    await edge.shows(ALICE).toHaveLength(3);
    expect(edge.telegram.shown(ALICE).slice(1)).toEqual(["Here it is", "output: Sent my_data.bin (5 MB) to the chat."]);
    expect(matches(edge.telegram, content)).toEqual([true]);

    await edge.ask(ALICE, String.raw`run printf '\xff\xd8\xff' > a.JPG; echo made`);
    const caption = "word ".repeat(300).trim();
    edge.telegram.userSays(ALICE, `send a.JPG ${caption}`);
    await edge.settled();
    expect(edge.telegram.botMessages(ALICE).slice(4, 6)).toMatchObject([
      { text: "", file: { kind: "photo" } },
      { text: caption },
    ]);
    expect(edge.sql(BLOBS)).toEqual([]);
  });

  it("are fetched for no stranger, and from the message that somebody replies to", async () => {
    const edge = await startEdge(courier);
    attach(edge.telegram, STRANGER, "a.bin", noise(600));
    const file = { name: "plan.bin", content: noise(600), mimeType: "application/octet-stream" };
    const replyTo = edge.telegram.userSays(BOB, "", { group: GROUP, media: "document", file });
    await edge.settled();
    expect(edge.telegram.callsTo("getFile")).toEqual([]);
    edge.telegram.userSays(ALICE, `@${edge.telegram.bot.username} what is this?`, { group: GROUP, replyTo });
    await edge.shows(GROUP).toEqual(["at inbox/plan.bin"]);
  });

  it("keep to the limit both ways, and the model learns why a path is not sent", async () => {
    const edge = await startEdge(courier, { config: { media: { max_mb: 1 }, limits: { messages_per_minute: 0 } } });
    attach(edge.telegram, BOB, "honest.bin", noise(MEGABYTE + 1));
    await edge.shows(BOB).toEqual([expect.stringMatching(/1\.1 MB.*up to 1 MB.*max_mb/)]);
    expect(edge.telegram.callsTo("getFile")).toEqual([]);
    attach(edge.telegram, BOB, "understated.bin", noise(MEGABYTE + 1), 5);
    await edge.shows(BOB).toEqual([expect.anything(), expect.stringMatching(/too large.*up to 1 MB/)]);

    await edge.ask(ALICE, `run touch empty; mkdir folder; head -c ${MEGABYTE + 1} /dev/zero > big; echo made`);
    const problems = {
      empty: "empty is empty",
      missing: "missing does not exist",
      folder: "folder is a folder",
      big: "big is 1.1 MB, and the limit is 1 MB",
      " caption": "Wrong arguments for send_file. path",
    };
    for (const [path, problem] of Object.entries(problems)) {
      expect(await edge.ask(ALICE, `send ${path}`)).toMatch(new RegExp(`^output: Not sent\\. .*${problem}`));
    }
    expect(edge.sql(BLOBS)).toEqual([]);
  });

  it("never pass from one scope to another", async () => {
    const edge = await startEdge(courier);
    attach(edge.telegram, ALICE, "private.bin", noise(600));
    await edge.shows(ALICE).toEqual(["at inbox/private.bin"]);
    const [scope] = scopeFolders(edge.home);
    const onHost = join(edge.home, `executor/0/scopes/${scope}/inbox/private.bin`);
    expect(readFileSync(onHost)).toHaveLength(600);
    await edge.ask(BOB, `run ln -s ${onHost} link; echo made`);
    for (const path of ["inbox/private.bin", `../${scope}/inbox/private.bin`, onHost, "link"]) {
      expect(await edge.ask(BOB, `send ${path}`)).toContain("does not exist");
    }
    expect(edge.telegram.sentFiles(BOB)).toEqual([]);
  });

  it("hold up no other chat, and a download obeys /stop", async () => {
    const edge = await startEdge(courier);
    await edge.ask(ALICE, "run head -c 3000000 /dev/zero > big; echo made");
    const [upload] = [edge.telegram.hold("sendDocument"), edge.telegram.hold("download")];
    edge.telegram.userSays(ALICE, "send big");
    attach(edge.telegram, BOB, "slow.bin", noise(3 * MEGABYTE));
    await expect.poll(() => edge.telegram.callsTo("sendDocument")).toHaveLength(1);
    await expect.poll(() => edge.telegram.callsTo("download")).toHaveLength(1);
    expect(await edge.ask(BOB, "/stop")).toMatch(/^Stopped/);
    expect(await edge.ask(BOB, "hello")).toMatch(/^re: /);
    expect(edge.telegram.shown(ALICE)).toHaveLength(1);
    upload();
    await edge.shows(ALICE).toEqual(["output: made", "", expect.stringContaining("Sent big")]);
  });

  it.each(["before-result", "after-result", "after-attempt"])("are sent once after a kill %s", async (point) => {
    const edge = await startEdge(courier);
    await edge.ask(ALICE, "run head -c 1000000 /dev/zero > file; echo made");
    await edge.settled();
    await edge.gateway.end("SIGTERM");
    edge.telegram.userSays(ALICE, "send file");
    await launch(["gateway"], { ...edge.env, PICOFLEET_FAULT: point }).ended;
    expect(edge.telegram.sentFiles(ALICE)).toEqual([]);
    await running(launch(["gateway"], edge.env));
    await edge.settled();
    expect(edge.telegram.shown(ALICE)).toEqual(["output: made", "", expect.stringContaining("Sent file")]);
    expect(matches(edge.telegram, Buffer.alloc(1_000_000))).toEqual([true]);
  });

  it("are repeated once at most, and then wait as dead letters that outlast a backup", async () => {
    const edge = await startEdge(courier);
    await edge.ask(ALICE, "run echo one > a.txt; echo two > b.txt; echo made");
    edge.telegram.fail("sendDocument", { type: "reset" }, 2);
    edge.telegram.userSays(ALICE, "send a.txt Notes");
    await edge.settled();
    expect(edge.telegram.sentFiles(ALICE)).toHaveLength(2);
    edge.telegram.fail("sendDocument", { type: "error", code: 400, description: "Bad Request: not enough rights" });
    edge.telegram.userSays(ALICE, "send b.txt");
    await edge.settled();
    expect(edge.model.requests.at(-1)?.raw).toContain(String.raw`the file \"a.txt\" could not be delivered`);

    const archive = newArchive();
    await succeeds(["backup", archive], edge.env);
    const other = await startEdge(courier);
    await other.gateway.end("SIGTERM");
    await succeeds(["restore", archive], other.env);
    await other.restart();
    other.telegram.userSays(ALICE, "hello");
    const { stdout } = await other.cli("outbox", "--text");
    const [, dropped] = /^(\d+) +dead .*Sent twice.*\[a\.txt, 4 bytes\] Notes$/m.exec(stdout) ?? [];
    const [, retried] = /^(\d+) +dead .*not enough rights.*\[b\.txt, 4 bytes\]$/m.exec(stdout) ?? [];
    await succeeds(["outbox", "drop", dropped], other.env);
    await succeeds(["outbox", "retry", retried], other.env);
    await other.settled();
    expect(matches(other.telegram, Buffer.from("two\n"))).toEqual([true]);
    expect(other.sql(BLOBS)).toEqual([]);
  });

  it("reach the terminal, beside what is already there", async () => {
    const edge = await startEdge(courier);
    const folder = join(edge.home, "downloads");
    mkdirSync(folder);
    writeFileSync(join(folder, "a.txt"), "mine");
    await edge.cli("agent", "-m", "run seq 200000 > a.txt; echo made");
    const { code, stdout, stderr } = await edge.cli("agent", "-m", "send a.txt The numbers");
    expect({ code, stdout }).toEqual({ code: 0, stdout: "output: Sent a.txt (1.3 MB) to the chat.\n" });
    expect(stderr).toContain(`Received ${folder}/a-2.txt\nThe numbers\n`);
    const contents = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
    expect(contents.map((content) => content === edge.scopeFiles("a.txt")[0] || content)).toEqual([true, "mine"]);
  });
});

describe("files between separate services", () => {
  it("travel both ways under each service's own grants, and wait for an executor that is away", async () => {
    const [cluster, nats] = await Promise.all([startCluster(courier, {}, []), startNatsServers()]);
    const start = (name: string, user: BusUser = "core") => cluster.start(name, { NATS_URL: nats.url(user) });
    const core = ["console", "router", "dispatcher", "worker"].map((name) => start(name));
    await Promise.all([...core, start("channel-telegram", "channel")]);
    const content = noise(2 * MEGABYTE + 1);
    attach(cluster.telegram, ALICE, "data.bin", content);
    await expect.poll(() => cluster.telegram.callsTo("download")).toHaveLength(1);
    await start("executor", "executor");
    await cluster.shows(ALICE).toEqual(["at inbox/data.bin"]);
    await cluster.ask(ALICE, "send inbox/data.bin");
    expect(matches(cluster.telegram, content)).toEqual([true]);
    await expect.poll(() => cluster.sql(BLOBS)).toEqual([]);
  });

  it("outlast a channel that is killed in a download, and one that is killed in an upload", async () => {
    const cluster = await startCluster(courier);
    await cluster.start("worker");
    const content = noise(MEGABYTE);
    let channel = cluster.services["channel-telegram"];
    async function killDuring(method: string, act: () => void) {
      const release = cluster.telegram.hold(method);
      act();
      await expect.poll(() => cluster.telegram.callsTo(method)).toHaveLength(1);
      await channel.end("SIGKILL");
      channel = await cluster.start("channel-telegram");
      release();
    }
    await killDuring("download", () => attach(cluster.telegram, ALICE, "data.bin", content));
    await cluster.shows(ALICE).toEqual(["at inbox/data.bin"]);
    await killDuring("sendDocument", () => cluster.telegram.userSays(ALICE, "send inbox/data.bin"));
    await cluster.shows(ALICE).toEqual([expect.anything(), "", expect.stringContaining("Sent data.bin")]);
    expect(matches(cluster.telegram, content)).toEqual([true]);
  });

  it("are sent once if the dispatcher is killed during the upload", async () => {
    const cluster = await startCluster(courier);
    await cluster.start("worker");
    await cluster.ask(ALICE, "run echo one > file; echo made");
    const release = cluster.telegram.hold("sendDocument");
    cluster.telegram.userSays(ALICE, "send file");
    await expect.poll(() => cluster.telegram.callsTo("sendDocument")).toHaveLength(1);
    await cluster.services.dispatcher.end("SIGKILL");
    await cluster.start("dispatcher");
    await expect.poll(() => cluster.sql("select 1 from outbox where unconfirmed = 2")).toHaveLength(1);
    release();
    await cluster.settled();
    expect(cluster.telegram.shown(ALICE)).toEqual(["output: made", "", expect.stringContaining("Sent file")]);
  });
});
