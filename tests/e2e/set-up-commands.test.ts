import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { tempFolder } from "@picofleet/testkit/temp";
import { expect, it, onTestFinished } from "vitest";
import { ALICE, echo, launch, MODEL_KEY, prepare, running } from "./deployment.ts";

function piping(env: NodeJS.ProcessEnv, input: string, ...args: string[]) {
  const { child, ended } = launch(args, env);
  child.stdin.end(input);
  return ended;
}
const ends = (code: number, pattern: RegExp) => ({ code, stderr: expect.stringMatching(pattern) });

it("onboards from options alone, writes nothing while a key is wrong, and the result answers", async () => {
  const { env: secrets, model, telegram, ask } = await prepare(echo);
  const home = join(tempFolder(), "new");
  const env = { ...secrets, PICOFLEET_HOME: home, TELEGRAM_API_ROOT: telegram.url, PICOFLEET_CONSOLE_PORT: "0" };
  const file = join(home, "config.json");
  const args = [
    "onboard",
    "--model",
    "openai/test",
    "--api-base",
    model.url,
    "--key-stdin",
    "--channel",
    "Telegram",
    "--set",
    `allowFrom=${ALICE}`,
  ];
  expect(await piping({ ...env, TELEGRAM_TOKEN: "1:revoked" }, MODEL_KEY, ...args)).toMatchObject(
    ends(1, /401.*Nothing was written/s),
  );
  expect(await piping(env, "", "onboard")).toMatchObject(ends(2, /no terminal/));
  expect(existsSync(file)).toBe(false);

  expect(await piping(env, `${MODEL_KEY}\n`, ...args)).toMatchObject({ code: 0 });
  const written = readFileSync(file, "utf8");
  expect(written).toContain('"${TELEGRAM_TOKEN}"');
  expect(written).toContain("console: { port: 0 }");
  expect(await piping(env, MODEL_KEY, ...args)).toMatchObject({ code: 0, stdout: expect.stringContaining("restart") });
  expect(readFileSync(file, "utf8")).toBe(written);
  expect(await piping(env, "", "onboard", "--channel", "slack")).toMatchObject(
    ends(2, /--set bot_token=.*--set app_token=/s),
  );

  await running(launch(["gateway"], env));
  expect(await ask(ALICE, "hi")).toBe("re: hi");
  const [status, doctor] = await Promise.all([
    piping(env, "", "status", "--json"),
    piping(env, "", "doctor", "--json", "gateway", "store", "nats-server"),
  ]);
  expect(JSON.parse(status.stdout)).toMatchObject({
    ok: true,
    backlog: { dead_letters: 0 },
    parts: expect.arrayContaining([{ name: "bus", state: "ok" }]),
  });
  expect(JSON.parse(doctor.stdout).checks).toMatchObject([
    { name: "nats-server", state: "ok" },
    { name: "store", detail: expect.stringContaining("SQLite") },
    { name: "config" },
    { state: "ok", detail: expect.stringContaining("running at") },
  ]);

  const { url, token } = JSON.parse(readFileSync(join(home, "console.json"), "utf8"));
  const remotely = (PICOFLEET_TOKEN: string) =>
    piping({ PICOFLEET_HOME: tempFolder(), PICOFLEET_TOKEN }, "", "status", "--json", "--url", url);
  const [remote, refused] = await Promise.all([remotely(token), remotely("wrong")]);
  expect(JSON.parse(remote.stdout)).toMatchObject({
    ok: true,
    parts: expect.arrayContaining([expect.objectContaining({ name: "channel telegram" })]),
  });
  expect(refused.code).toBe(4);
});

it("changes and shows settings, mends a file one problem at a time, and never prints a secret", async () => {
  const env = { PICOFLEET_HOME: tempFolder() };
  const file = join(env.PICOFLEET_HOME, "config.json");
  const config = (...args: string[]) => piping(env, "hush-hush\n", "config", ...args);
  writeFileSync(
    file,
    '// Ours\n{\n  model_list: { model_name: "a", model: "openai/a" },\n  console: { port: "x" },\n  lgo: { level: "warn" },\n}\n',
  );
  expect(JSON.parse((await config("validate", "--json")).stdout)).toMatchObject({ ok: false, problems: { length: 2 } });
  expect(await config("set", "console.port", "81")).toMatchObject(ends(0, /still does not load.*lgo/s));
  await config("unset", "lgo");
  const results = await Promise.all([
    config("set", "model_list[0].apiKey"),
    config("set", "--add", "tools.web.allow_hosts", "a.test,b.test"),
    config("set", "console.port", "99999"),
    config("set", "consol.port", "1"),
    config("set", "console.token", "-hush"),
    config("get", "console.host"),
    config("set", "model_list.0.model", "nobody/a"),
  ]);
  expect(results).toMatchObject([
    { code: 0 },
    { code: 0 },
    ends(1, /Nothing was changed/),
    ends(2, /Did you mean "console"/),
    { code: 2 },
    { stdout: "127.0.0.1\n" },
    ends(1, /not a known protocol/),
  ]);
  expect(readFileSync(file, "utf8")).toMatch(/^\/\/ Ours.*"hush-hush"/s);

  chmodSync(file, 0o400);
  const [shown, refused, valid] = await Promise.all([
    config("get"),
    config("set", "console.token"),
    config("validate"),
  ]);
  expect(JSON.parse(shown.stdout)).toEqual({
    model_list: [{ model_name: "a", model: "openai/a", api_key: "<hidden>" }],
    console: { port: 81 },
    tools: { web: { allow_hosts: ["a.test", "b.test"] } },
  });
  expect([refused, valid]).toMatchObject([ends(1, /read-only.*set console\.token to/), { code: 0 }]);
  expect(JSON.stringify([results, refused])).not.toContain("hush");
});

it("prints no secret that a server quotes back, or that an MCP server is given", async () => {
  const server = createServer(({ headers }, response) =>
    response
      .writeHead(401, { "content-type": "application/json" })
      .end(JSON.stringify({ errcode: "M_UNKNOWN_TOKEN", error: `Unknown: ${headers.authorization}` })),
  ).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = { PICOFLEET_HOME: tempFolder(), KEY: "hush-in-a-variable" };
  const settings = {
    model_list: [{ model_name: "a", model: "openai/a", api_base: url, api_key: "hush-model-key" }],
    channels: { matrix: { homeserver: url, access_token: "${KEY}" } },
    mcpServers: {
      "My Files": { command: "serve", args: ["${KEY}", "--api-key", "hush"] },
      hosted: { url: `${url}/hush-0123456789abcdefghij/mcp` },
    },
  };
  writeFileSync(join(env.PICOFLEET_HOME, "config.json"), JSON.stringify(settings));
  const [doctor, servers] = await Promise.all([
    piping(env, "", "doctor", "models", "channels"),
    piping(env, "", "mcp"),
  ]);
  expect(doctor.stdout).toMatch(/FAILED +model.*FAILED +channel matrix.*Unknown: Bearer/s);
  expect(servers.stdout).toContain("serve ${KEY} --api-key <hidden>");
  expect(JSON.stringify([doctor, servers])).not.toContain("hush");
});
