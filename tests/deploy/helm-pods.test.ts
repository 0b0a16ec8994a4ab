// The chart's pods under a real kubelet, between a fake Telegram and a fake model.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pause } from "@picofleet/protocol";
import { startFakeModel } from "@picofleet/testkit/fake-model";
import { startFakeTelegram } from "@picofleet/testkit/fake-telegram";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { MODEL_KEY, shell } from "../e2e/deployment.ts";
import { buildImage, images } from "./docker.ts";
import { LOGINS, startExternalServers } from "./kubernetes/external-servers.ts";
import { type Node, startNode, whyPodsCannotRun } from "./kubernetes/node.ts";
import { NODE_ADDRESS, PAUSE_IMAGE, PUBLIC_ADDRESS } from "./kubernetes/node-config.ts";
import { enforcePolicies } from "./kubernetes/policies.ts";
import { run } from "./kubernetes/processes.ts";

const PEOPLE = [7_123_456_701, 7_123_456_702, 7_123_456_703, 7_123_456_704];
const [ALICE = 0] = PEOPLE;
const PATIENCE = { timeout: 120_000, interval: 200 };
const WAIT = ["--wait", "--timeout", "6m"];
const obstacle = whyPodsCannotRun();

let node: Node;
const undo: (() => unknown)[] = [];

async function saveImages(archive: string) {
  const sources = { picofleet: await buildImage("services"), nats: images.nats, postgres: images.postgres };
  for (const [name, source] of Object.entries(sources)) {
    await run(["docker", "image", "inspect", source]).catch(() => run(["docker", "pull", source]));
    await run(["docker", "tag", source, `picofleet-test/${name}`]);
  }
  const input = 'FROM picofleet-test/nats\nENTRYPOINT ["sleep", "1000000"]';
  await run(["docker", "build", "--tag", PAUSE_IMAGE, "-"], { input });
  const names = Object.keys(sources).map((name) => `picofleet-test/${name}:latest`);
  await run(["docker", "save", "--output", archive, PAUSE_IMAGE, ...names]);
}

/** A namespace, the fakes, and values that point at them. The node is small, so the pods ask for no CPU. */
async function prepare(name: string) {
  const [space, telegram, model] = await Promise.all([
    node.namespace(name),
    startFakeTelegram(),
    startFakeModel(shell),
  ]);
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") {
      console.error(await space.kubectl("get", "pods"));
      const everything = ["--selector", "app.kubernetes.io/name", "--prefix", "--tail", "25", "--ignore-errors"];
      console.error(await space.kubectl("logs", ...everything).catch(String));
    }
    await space.kubectl("delete", "deployments,statefulsets,pods", "--all", "--grace-period", "1");
  });
  const portOf = (url: string) => Number(new URL(url).port);
  const small = { resources: { requests: { cpu: "0" } } };
  const image = (repository: string) => ({
    image: { repository: `picofleet-test/${repository}`, tag: "latest", pullPolicy: "Never" },
  });
  const privateUrl = `http://${await node.expose(portOf(model.url))}`;
  const account = {
    token: "${TELEGRAM_TOKEN}",
    api_root: `http://${await node.expose(portOf(telegram.url))}`,
    allow_from: PEOPLE,
    pacing: { per_second: 0, per_chat_per_minute: 0 },
  };
  const values = {
    ...image("picofleet"),
    ...{ defaults: small, worker: small, executor: small },
    nats: { ...small, ...image("nats") },
    postgres: { ...small, ...image("postgres") },
    config: {
      model_list: [{ model_name: "main", model: "openai/test", api_base: `${privateUrl}/v1`, api_key: "${MODEL_KEY}" }],
      channels: { telegram: account },
      limits: { messages_per_minute: 0 },
    },
    secrets: { MODEL_KEY, TELEGRAM_TOKEN: telegram.token },
  };

  async function ask(person: number, text: string) {
    const before = telegram.shown(person).length;
    telegram.userSays(person, text);
    await expect.poll(() => telegram.shown(person).length, PATIENCE).toBeGreaterThan(before);
    return telegram.shown(person)[before];
  }

  /** Everyone has commands run, one after another, for as long as `change` takes. */
  async function losesNothingDuring(change: () => Promise<unknown>) {
    let changing = true;
    let longestMs = 0;
    const talks = PEOPLE.map(async (person) => {
      const before = telegram.shown(person).length;
      const marks: string[] = [];
      for (; changing; await pause(500)) {
        const [mark, asked] = [`mark${marks.length}`, Date.now()];
        marks.push(mark);
        await ask(person, `run echo ${mark} | tee -a effects`);
        longestMs = Math.max(longestMs, Date.now() - asked);
      }
      const effects = await ask(person, "run xargs <effects && rm effects");
      expect(effects).toBe(`output: ${marks.join(" ")}`);
      expect(telegram.shown(person).slice(before, -1)).toEqual(marks.map((mark) => `output: ${mark}`));
      return marks.length;
    });
    const changed = change().finally(() => {
      changing = false;
    });
    const [counts] = await Promise.all([Promise.all(talks), changed]);
    console.info(`${counts.reduce((sum, count) => sum + count)} commands; the slowest answer took ${longestMs} ms`);
  }

  return {
    space,
    model,
    values,
    ask,
    losesNothingDuring,
    privateUrl,
    publicUrl: `http://${await node.expose(portOf(model.url), PUBLIC_ADDRESS)}`,
    /** Those of the pods that are not on their way out. */
    async podIds(): Promise<string[]> {
      const pods = await space.list("pods");
      const staying = pods.filter(({ metadata }) => metadata.ownerReferences && !metadata.deletionTimestamp);
      return staying.map(({ metadata }) => metadata.uid);
    },
  };
}

const curl = (url: string) => `run curl --silent --max-time 3 --output answer ${url} && echo reached || echo blocked`;

describe.skipIf(obstacle)(`pods${obstacle ? ` (${obstacle})` : ""}`, { timeout: 900_000 }, () => {
  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), "picofleet-node-"));
    undo.push(() => rmSync(folder, { recursive: true, force: true }));
    await saveImages(join(folder, "images.tar"));
    node = await startNode(folder, join(folder, "images.tar"), (step) => undo.push(step));
  });

  afterAll(async () => {
    for (const step of undo.reverse()) await step();
  });

  it("answer with the defaults, confine commands, and keep their data through a reinstall", async () => {
    const stopEnforcing = enforcePolicies(node);
    onTestFinished(stopEnforcing);
    const { space, model, values, ask, podIds, privateUrl, publicUrl } = await prepare("plain");
    await space.install({ ...values, prompts: { "SOUL.md": "Speak like a lighthouse keeper." } }, ...WAIT);

    expect(await space.helm("test", "--logs")).toMatch(/executor: ok/);
    expect(await ask(ALICE, "run echo kept | tee note")).toBe("output: kept");
    expect(model.requests[0]?.raw).toContain("lighthouse keeper");
    expect(await ask(ALICE, "run cat /run/secrets/picofleet/NATS_PASSWORD")).toContain("Permission denied");
    expect(await ask(ALICE, curl(publicUrl))).toBe("output: reached");
    expect(await ask(ALICE, curl(privateUrl))).toBe("output: blocked");
    expect(await ask(ALICE, curl("picofleet-router:9090/healthz"))).toBe("output: blocked");
    expect(await space.kubectl("exec", "deploy/picofleet-console", "--", "picofleet", "status")).toMatch(/router +ok/);
    expect(await space.kubectl("logs", "deploy/picofleet-console")).toMatch(/\/login#\w+/);
    const page = ["curl", "--silent", "--fail", "127.0.0.1:18800"];
    expect(await space.kubectl("exec", "deploy/picofleet-console", "--", ...page)).toContain("<script");
    const scrape = `curl -s -H "Authorization: Bearer $(cat $PICOFLEET_SECRETS/PICOFLEET_METRICS_TOKEN)" "$0"`;
    const metrics = ["sh", "-c", scrape, "picofleet-router.plain.svc:9090/metrics"];
    const scraped = await space.kubectl("exec", "deploy/picofleet-worker", "--", ...metrics);
    expect(scraped).toMatch(/^picofleet_runnable_sessions \d+$/m);

    const running = await podIds();
    await space.upgrade({ ...values, prompts: { "SOUL.md": "Speak like a beekeeper." } }, ...WAIT);
    const prompt = () => ask(ALICE, "hello").then(() => model.requests.at(-1)?.raw);
    await expect.poll(prompt, { ...PATIENCE, interval: 2000 }).toContain("beekeeper");
    expect(await podIds()).toEqual(running);

    await space.helm("uninstall", "--wait", "--cascade", "foreground");
    await space.install(values, ...WAIT);
    expect(await ask(ALICE, "run cat note")).toBe("output: kept");
    expect(model.requests.at(-1)?.raw).toContain("tee note");

    await space.shell("kubectl exec deploy/picofleet-console -- picofleet backup - > backup.tar.gz");
    await ask(ALICE, "run rm note");
    await space.shell("kubectl exec -i deploy/picofleet-console -- picofleet restore - --replace < backup.tar.gz");
    expect(await ask(ALICE, "run cat note")).toBe("output: kept");

    await space.helm("test");
    expect(await ask(ALICE, curl(publicUrl))).toBe("output: reached");
    await stopEnforcing();
    const executorLog = () => space.kubectl("logs", "picofleet-executor-0", "--tail", "1");
    await expect.poll(executorLog, PATIENCE).toContain("its network policy forbids");
    expect(await ask(ALICE, curl(privateUrl))).toBe("output: blocked");
    await expect(space.helm("test")).rejects.toThrow("picofleet-test");
    expect(await space.kubectl("logs", "picofleet-test")).toMatch(/executor is degraded: .*policy forbids/);
    await space.upgrade({ ...values, networkPolicy: { enabled: false } }, ...WAIT);
    expect(await ask(ALICE, curl(publicUrl))).toBe("output: blocked");
    await space.helm("test");

    await space.kubectl("scale", "deploy/picofleet-dispatcher", "--replicas", "0");
    await space.kubectl("wait", "--for=delete", "pod", "--selector", "app.kubernetes.io/component=dispatcher");
    await expect(space.helm("test")).rejects.toThrow("picofleet-test");
    expect(await space.kubectl("logs", "picofleet-test")).toContain("dispatcher is down");
  });

  it("lose nothing while an upgrade replaces every service and all three NATS servers", async () => {
    onTestFinished(enforcePolicies(node));
    const { space, values: base, losesNothingDuring, podIds } = await prepare("replicated");
    const values = {
      ...base,
      defaults: { ...base.defaults, replicas: 2 },
      executor: { ...base.executor, replicas: 2 },
      nats: { ...base.nats, replicas: 3 },
    };
    await space.install(values, ...WAIT);
    await space.helm("test");
    const before = await podIds();
    const budgets = await space.list("poddisruptionbudgets");
    expect(budgets.map(({ status }) => status.disruptionsAllowed)).toEqual(Array(8).fill(1));

    const changed = {
      ...values,
      defaults: { ...values.defaults, podAnnotations: { round: "2" } },
      nats: { ...values.nats, resources: { requests: { cpu: "1m" } } },
    };
    await losesNothingDuring(() => space.upgrade(changed, ...WAIT));
    const after = await podIds();
    expect(after).toHaveLength(before.length);
    expect(
      after.filter((id) => before.includes(id)),
      "only Postgres stays",
    ).toHaveLength(1);
    await space.helm("test");
  });

  it("lose nothing while they grow to three NATS servers, two shards and a larger Postgres", async () => {
    onTestFinished(enforcePolicies(node));
    const { space, values, losesNothingDuring } = await prepare("growing");
    await space.install(values, ...WAIT);
    const grown = {
      ...values,
      worker: { ...values.worker, replicas: 3 },
      executor: { ...values.executor, replicas: 2 },
      nats: { ...values.nats, replicas: 3 },
    };
    await losesNothingDuring(() => space.upgrade(grown, ...WAIT));
    const limit = ["psql", "--username", "picofleet", "--tuples-only", "--command", "show max_connections"];
    expect(await space.kubectl("exec", "picofleet-postgres-0", "--", ...limit)).toContain("200");
    await space.helm("test");
  });

  it("use an external NATS and Postgres over TLS, with a private CA and existing Secrets", async () => {
    onTestFinished(enforcePolicies(node));
    const { space, values, ask } = await prepare("external");
    const { ca, natsPort, postgresPort } = await startExternalServers();
    await Promise.all([node.expose(natsPort), node.expose(postgresPort)]);
    const tokens = { PICOFLEET_CONSOLE_TOKEN: "console-token", PICOFLEET_METRICS_TOKEN: "metrics-token" };
    await space.putSecret("keys", { ...LOGINS, ...tokens, ...values.secrets, "ca.crt": ca });
    const peers = [{ ipBlock: { cidr: `${NODE_ADDRESS}/32` } }];
    const external = {
      ...values,
      secrets: {},
      existingSecret: "keys",
      passwords: { existingSecret: "keys" },
      nats: { external: { urls: [`tls://nats.test:${natsPort}`], peers } },
      postgres: { maxConnections: 100, external: { host: "postgres.test", port: postgresPort } },
    };

    await space.install(external);
    await expect.poll(() => space.kubectl("logs", "deploy/picofleet-router"), PATIENCE).toMatch(/self.signed/);
    await space.upgrade({ ...external, trustedCa: { secretName: "keys" } }, ...WAIT);
    await space.helm("test");
    expect(await ask(ALICE, "run echo over TLS")).toBe("output: over TLS");
  });
});
