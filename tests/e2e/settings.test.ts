import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { startFakeModel } from "@picofleet/testkit/fake-model";
import { startFakeTelegram } from "@picofleet/testkit/fake-telegram";
import { startFakeWeChat } from "@picofleet/testkit/fake-wechat";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it } from "vitest";
import { consoleOf } from "./console-api.ts";
import { ALICE, echo, lastSaid, launch, MODEL_KEY, never, running, startEdge } from "./deployment.ts";

type Api = ReturnType<typeof consoleOf>;

async function restart({ operator }: Api) {
  const { startedAt } = await operator.call("POST /api/restart");
  const state = () => operator.call("GET /api/restart");
  await expect
    .poll(async () => ((now) => now.phase === "running" && now.startedAt !== startedAt)(await state()))
    .toBe(true);
  return state();
}

const set = ({ operator }: Api, path: string, value: unknown) =>
  operator.call("PATCH /api/settings", {
    changes: [{ path: path.split(".").map((step) => (/^\d$/.test(step) ? Number(step) : step)), value }],
  });

it("restarts in place with a turn in flight, and leaves nothing of the old process behind", async () => {
  const secrets = tempFolder();
  writeFileSync(join(secrets, "FROM_FILE"), "hush-from-a-file");
  const edge = await startEdge((request) => (edge.model.requests.length === 1 ? never() : echo(request)), {
    env: { PICOFLEET_SECRETS: secrets },
  });
  const api = consoleOf(edge);
  const [url, { pid }] = [api.url(), edge.gateway.child];
  const proc = (name: string) => readFileSync(`/proc/${pid}/${name}`, "utf8");
  const children = () => proc(`task/${pid}/children`).trim().split(" ").length;
  const cmdline = proc("cmdline").replace("\0--\0", "\0").split("\0").slice(1);

  edge.telegram.userSays(ALICE, "in flight");
  await expect.poll(() => edge.model.requests.length).toBe(1);
  await set(api, "model_list.0.model", "openai/next");
  expect(await api.operator.call("GET /api/restart")).toMatchObject({ isNeeded: true });
  const restarted = restart(api);
  edge.telegram.userSays(ALICE + 1, "meanwhile");
  expect(await restarted).toEqual(expect.not.objectContaining({ rollback: expect.anything() }));
  await edge.settled();
  expect([edge.telegram.shown(ALICE), edge.telegram.shown(ALICE + 1)]).toEqual([["re: in flight"], ["re: meanwhile"]]);
  expect(edge.model.requests.findLast((request) => lastSaid(request) === "in flight")?.model).toBe("next");

  expect(await restart(api)).toMatchObject({ isNeeded: false });
  expect(api.url()).toBe(url);
  expect(proc("cmdline").split("\0").slice(1)).toEqual(cmdline);
  // Only nats-server, once the sandbox has been probed.
  await expect.poll(children).toBe(1);
  // A socket may close between the listing and the look at it.
  const files = () => readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
  await expect.poll(() => files().filter((file) => file === "/dev/urandom").length).toBeLessThanOrEqual(1);
  expect(proc("environ")).not.toContain("hush-from-a-file");
  expect(readdirSync(edge.home).filter((name) => /trial|restarting/.test(name))).toEqual([]);
  expect((await edge.gateway.end("SIGTERM")).code).toBe(0);
});

it("rolls back a config that cannot start, also if it is read-only, and after a crash", async () => {
  const edge = await startEdge(echo);
  const api = consoleOf(edge);
  const file = join(edge.home, "config.json");
  const good = readFileSync(file, "utf8");

  await set(api, "channels.telegram.token", "${NOT_SET}");
  const { rollback } = await restart(api);
  expect(rollback?.reason).toContain("NOT_SET");
  expect(readFileSync(rollback?.keptAt ?? "", "utf8")).toContain("NOT_SET");
  expect(readFileSync(file, "utf8")).toBe(good);

  // A start that is killed: it waits for a nats-server that never listens.
  await set(api, "log.level", "debug");
  expect((await edge.cli("gateway")).stderr).toContain("Another gateway is already running");
  await edge.gateway.end("SIGKILL");
  const [tools, begun] = [join(tempFolder(), "bin"), join(edge.home, "nats/begun")];
  mkdirSync(tools);
  writeFileSync(join(tools, "nats-server"), "#!/bin/sh\ntouch begun; exec sleep 60\n", { mode: 0o755 });
  const doomed = launch(["gateway"], { ...edge.env, PATH: `${tools}:${process.env.PATH}` });
  await expect.poll(() => existsSync(begun)).toBe(true);
  await doomed.end("SIGKILL");
  await edge.restart();
  expect((await api.operator.call("GET /api/restart")).rollback?.reason).toContain("in the middle of starting");
  expect(readFileSync(file, "utf8")).toBe(good);

  const taken = Number(new URL(edge.model.url).port);
  const pasted = good.replace('"port":0', `"port":${taken}`);
  writeFileSync(file, pasted);
  chmodSync(file, 0o400);
  expect((await restart(api)).rollback?.reason).toMatch(/Cannot listen.*\n.*unchanged/);
  expect(readFileSync(file, "utf8")).toBe(pasted);
  expect(await edge.ask(ALICE, "still there?")).toBe("re: still there?");
  await api.operator.call("DELETE /api/restart/rollback");
  expect((await api.operator.call("GET /api/restart")).rollback).toBeUndefined();
});

it("edits the file with its comments and secrets kept, and shows no secret to anybody or any other server", async () => {
  const wechat = await startFakeWeChat();
  const edge = await startEdge(echo, { model: { api_key: MODEL_KEY } });
  const api = consoleOf(edge);
  const { call } = api.operator;
  const file = join(edge.home, "config.json");
  const typed = `\uFEFF// Ours. Before: api_key: "old-one"\r\n${JSON.stringify(JSON.parse(readFileSync(file, "utf8")), null, 2).replaceAll("\n", "\r\n")}`;
  writeFileSync(file, typed);

  const shown = await call("GET /api/settings");
  expect(JSON.stringify(shown)).not.toMatch(new RegExp(`${MODEL_KEY}|old-one|${edge.telegram.token}`));
  const put = (text: string) =>
    call("PUT /api/settings", { revision: shown.revision, text: text.replaceAll("\r", "") });
  const problemsWith = async (from: string, to: string) => (await put(shown.text.replace(from, to))).problems;
  expect(await problemsWith('"port": 0', '"port": -1')).toMatchObject([{ key: "console.port", line: 28 }]);
  expect(await problemsWith('"version":', '"version"')).toMatchObject([{ key: "", line: 3 }]);
  expect(await problemsWith('"main"', '"<hidden 2>"')).toMatchObject([{ line: 6 }]);
  expect(readFileSync(file, "utf8")).toBe(typed);
  expect(await put(shown.text.replace("openai/test", "openai/other"))).toMatchObject({ outcome: "saved" });
  expect(readFileSync(file, "utf8")).toBe(typed.replace("openai/test", "openai/other"));
  await expect(put(shown.text)).rejects.toMatchObject({ status: 409 });
  expect(edge.sql("select detail from audit where action = 'config.change'")).toEqual([
    { detail: '{"keys":"model_list[0].model"}' },
  ]);

  const [other, otherTelegram] = [await startFakeModel(echo), await startFakeTelegram()];
  const tryModel = async (index: number, keys: object) =>
    (await call("POST /api/setup/test-model", { index, keys })).outcome;
  const tryChannel = (name: string, keys: object) => call("POST /api/setup/test-channel", { name, keys });
  const fresh = { model_name: "new", model: "openai/x", api_base: other.url };
  expect([
    await tryModel(0, { apiBase: other.url }),
    await tryModel(1, { ...fresh, api_key: "${MODEL_KEY}" }),
    await tryModel(1, { ...fresh, model: "openai/${MODEL_KEY}" }),
    (await tryChannel("telegram", { api_root: otherTelegram.url })).outcome,
    (await tryChannel("two", { type: "telegram", api_root: otherTelegram.url, token: "${MODEL_KEY}" })).outcome,
  ]).toEqual(Array(5).fill("withheld"));
  expect([other.requests, otherTelegram.calls]).toEqual([[], []]);
  await tryModel(0, { model: "openai/third" });
  expect(edge.model.requests.at(-1)?.model).toBe("third");
  expect(await tryChannel("telegram", {})).toMatchObject({ link: `https://t.me/${edge.telegram.bot.username}` });

  await set(api, "channels.wechat", wechat.keys);
  await call("POST /api/setup/qr-logins/:account", { account: "WeChat" });
  await expect.poll(() => call("GET /api/setup/qr-logins/:account", { account: "wechat" })).toEqual({ state: "done" });
  await restart(api);
  wechat.userSays("hello");
  await expect.poll(() => wechat.shown()).toEqual(["re: hello"]);

  writeFileSync(file, "{ model_list: ");
  await expect(call("POST /api/restart")).rejects.toThrow("is not valid JSON5");
});

it("starts with no config and no key, tells a chat the cure, and writes a file only when asked to", async () => {
  const [telegram, notOllama] = [await startFakeTelegram(), await startFakeModel(echo)];
  const home = tempFolder();
  const env = {
    ...{ PICOFLEET_HOME: home, PICOFLEET_CONSOLE_PORT: "0", OLLAMA_HOST: new URL(notOllama.url).host },
    ...{ TELEGRAM_TOKEN: telegram.token, TELEGRAM_API_ROOT: telegram.url, TELEGRAM_ALLOW_FROM: `${ALICE}` },
  };
  const gateway = await running(launch(["gateway"], env));
  expect(gateway.output.stderr).toContain("onboard");
  telegram.userSays(ALICE, "hello");
  await expect.poll(() => telegram.shown(ALICE)).toEqual([expect.stringMatching(/no model is set up.*web app/)]);
  const file = join(home, "config.json");
  expect(existsSync(file)).toBe(false);

  const api = consoleOf({ home });
  await set(api, "model_list.0", { model_name: "main", model: "nobody/knows" });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await restart(api)).toMatchObject({
    hasModel: false,
    rollback: { reason: expect.stringContaining("nobody/knows") },
  });
  expect(existsSync(file)).toBe(false);
});
