// What the chart renders and refuses, with no cluster.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseConfig } from "@picofleet/config";
import { HEARTBEAT_FILE, PROMPT_FILES } from "@picofleet/protocol";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { images } from "./docker.ts";
import { CHART, environmentOf, example, render, secretFilesOf } from "./kubernetes/chart.ts";
import { run } from "./kubernetes/processes.ts";

const model = (entry: object) => ({ config: { model_list: [{ model_name: "main", model: "openai/x", ...entry }] } });
const account = (settings: object, name = "telegram") => ({ config: { channels: { [name]: settings } } });
const WITH_BOT = {
  ...account({ token: "${BOT}", allow_from: [7_123_456_789, 4_503_599_627_370_495, "@someone"] }),
  secrets: { OPENAI_API_KEY: "model-key", BOT: "bot-token" },
};

it.each([[[]], [example("ha")], [example("external")]])("passes a strict lint with %j", async (values) => {
  expect(await run(["helm", "lint", "--strict", CHART, ...values])).toContain("0 chart(s) failed");
});

it("has the product's version and prompt files", () => {
  const read = (path: string) => parse(readFileSync(join(CHART, path), "utf8"));
  expect(read("Chart.yaml").appVersion).toBe(read("../../package.json").version);
  expect(Object.keys(read("values.schema.json").properties.prompts.properties)).toEqual([
    ...PROMPT_FILES,
    HEARTBEAT_FILE,
  ]);
});

it("writes a config that the product loads, with long ids whole", async () => {
  const rendered = await render({ ...WITH_BOT, executor: { replicas: 3 } });
  const text = rendered.get("ConfigMap", "config").data["config.json"];
  const load = (service: string) => parseConfig(text, { file: "c", home: "/", env: secretFilesOf(rendered, service) });

  expect(load("executor")).toMatchObject({
    executor: { shards: 3 },
    channels: { telegram: { allow_from: ["7123456789", "4503599627370495", "@someone"] } },
  });
  expect(load("worker").model_list[0]?.api_key?.reveal()).toBe("model-key");
  expect(load("channel-telegram").channels.telegram?.token.reveal()).toBe("bot-token");
  expect(load("console").console.token?.reveal()).toHaveLength(40);
  expect(JSON.stringify(rendered.all("ConfigMap", "Deployment", "StatefulSet"))).not.toMatch(/model-key|bot-token/);
});

it.each([1, 3])(
  "writes a config that nats-server accepts for %i, whatever a password starts with",
  async (replicas) => {
    const rendered = await render({ nats: { replicas }, secrets: { OPENAI_API_KEY: "k", NATS_CORE_PASSWORD: "1k=" } });
    const env = Object.entries(environmentOf(rendered, replicas > 1 ? "nats-cluster" : "nats"));
    const variables = env.flatMap(([name, value]) => ["--env", `${name}=${value}`]);
    const check = ["sh", "-c", "cat >/tmp/nats.conf && nats-server -t --config /tmp/nats.conf 2>&1"];
    const input = rendered.get("ConfigMap", "nats").data["nats.conf"];
    const command = ["docker", "run", "--rm", "-i", "--network", "none", ...variables, images.nats, ...check];
    expect(await run(command, { input })).toContain("is valid");
    expect(input).toContain("sync_interval: always");
  },
);

it("gives each service only its own secrets, also out of one shared Secret", async () => {
  const rendered = await render({ ...WITH_BOT, secrets: {}, existingSecret: "s", passwords: { existingSecret: "s" } });
  const holds = (service: string) => Object.values(secretFilesOf(rendered, service)).sort();
  const core = ["s/NATS_CORE_PASSWORD", "s/PICOFLEET_METRICS_TOKEN", "s/POSTGRES_PASSWORD"];

  expect(holds("executor")).toEqual(["s/NATS_EXECUTOR_PASSWORD"]);
  expect(holds("channel-telegram")).toEqual(["s/BOT", "s/NATS_CHANNEL_PASSWORD", "s/PICOFLEET_METRICS_TOKEN"]);
  expect([holds("router"), holds("dispatcher"), holds("scheduler")]).toEqual([core, core, core]);
  expect(holds("worker")).toEqual([...core, "s/OPENAI_API_KEY", "s/PICOFLEET_MASTER_KEY"].sort());
  expect(holds("console")).toEqual([...core, "s/PICOFLEET_CONSOLE_TOKEN"].sort());
  expect(rendered.all("Secret")).toEqual([]);
  for (const { spec } of rendered.all("Deployment", "StatefulSet")) {
    expect(spec.template.spec).toMatchObject({ automountServiceAccountToken: false, enableServiceLinks: false });
  }
});

it("renders the same twice when it is given its passwords", async () => {
  const again = () => render({ ...WITH_BOT, nats: { replicas: 3 }, passwords: { existingSecret: "s" } });
  expect((await again()).objects).toEqual((await again()).objects);
});

it("reads a key with nothing under it as empty", async () => {
  const values = { passwords: { existingSecret: "s" }, serviceMonitor: { enabled: true } };
  const blank = await render({
    ...values,
    ...{ secrets: null, prompts: null, channels: null, router: null, existingSecret: null },
    defaults: { env: null, podLabels: null, tolerations: null },
    serviceMonitor: { enabled: true, labels: null },
    trustedCa: { pem: null },
    config: { channels: null, agents: null, tools: null },
  });
  expect(blank.objects).toEqual((await render(values)).objects);
});

it("deploys another type of channel, and routes its webhook, from values alone", async () => {
  const rendered = await render({
    ...account({ type: "Pigeon", signingSecret: "${COO}" }, "loft"),
    existingSecret: "s",
    channels: { pigeon: { replicas: 2, ports: [8081] } },
    ingress: { webhooks: { host: "hooks.example.com" } },
  });
  expect(rendered.pod("channel-pigeon").spec.containers[0].args).toEqual(["service", "channel-pigeon"]);
  expect(secretFilesOf(rendered, "channel-pigeon").COO).toBe("s/COO");
  expect(rendered.get("Ingress", "webhooks").spec.rules[0].http.paths).toMatchObject([
    { path: "/webhooks/loft", backend: { service: { name: "picofleet-channel-pigeon", port: { name: "http" } } } },
  ]);
  expect(rendered.get("Service", "channel-pigeon").spec.ports.slice(1)).toMatchObject([
    { name: "http", port: 18_801 },
    { port: 8081 },
  ]);
  expect(JSON.parse(rendered.get("ConfigMap", "config").data["config.json"]).webhooks.public_url).toBe(
    "https://hooks.example.com",
  );
  expect(rendered.get("NetworkPolicy", "channel-pigeon").spec.ingress).toContainEqual({ ports: [{ port: 18_801 }] });
  expect(rendered.get("NetworkPolicy", "channel-pigeon").spec.ingress).toContainEqual({ ports: [{ port: 8081 }] });
});

it("gives the console its public address, and it alone the OIDC client's secret", async () => {
  const oidc = { issuer: "https://id.example.com", client_id: "app", client_secret: "${OIDC_SECRET}" };
  const rendered = await render({
    config: { console: { oidc } },
    existingSecret: "s",
    ingress: { console: { host: "bot.example.com", tlsSecretName: "tls" } },
  });
  expect(JSON.parse(rendered.get("ConfigMap", "config").data["config.json"]).console).toMatchObject({
    public_url: "https://bot.example.com",
    port: 18_800,
    oidc,
  });
  const services = ["console", "router", "worker", "dispatcher", "scheduler", "executor"];
  expect(services.filter((name) => secretFilesOf(rendered, name).OIDC_SECRET)).toEqual(["console"]);
});

it("traces every service but the executor", async () => {
  const tracing = { endpoint: "http://collector:4318", env: { OTEL_TRACES_SAMPLER: "always_on" } };
  const rendered = await render({ tracing, secrets: { OPENAI_API_KEY: "k", OTEL_EXPORTER_OTLP_HEADERS: "a=b" } });
  const all = (service: string) => ({ ...environmentOf(rendered, service), ...secretFilesOf(rendered, service) });
  expect(all("router")).toMatchObject({
    ...tracing.env,
    OTEL_EXPORTER_OTLP_ENDPOINT: tracing.endpoint,
    OTEL_EXPORTER_OTLP_HEADERS: "a=b",
  });
  expect(Object.keys(all("executor")).join()).not.toContain("OTEL");
});

it("leaves the default model to a stored key while it is given none", async () => {
  const { model_list } = JSON.parse((await render()).get("ConfigMap", "config").data["config.json"]);
  expect(model_list).toEqual([{ model_name: "main", model: "openai/gpt-5.2" }]);
});

describe("a proxy", () => {
  const proxy = { http: "http://proxy:3128", noProxy: ["llm.corp"] };
  const values = { ...WITH_BOT, proxy, secrets: { ...WITH_BOT.secrets, HTTPS_PROXY: "http://me:hush@proxy:3128" } };
  const all = (rendered, service: string) => ({
    ...environmentOf(rendered, service),
    ...secretFilesOf(rendered, service),
  });

  it("is given only to the pods that connect outside, with its login as a secret", async () => {
    const rendered = await render(values);
    const services = ["channel-telegram", "console", "dispatcher", "executor", "router", "scheduler", "worker"];
    expect(services.filter((name) => /PROXY/.test(Object.keys(all(rendered, name)).join()))).toEqual([
      "channel-telegram",
      "console",
      "worker",
    ]);
    expect(all(rendered, "worker")).toMatchObject({
      HTTPS_PROXY: values.secrets.HTTPS_PROXY,
      HTTP_PROXY: proxy.http,
      NO_PROXY: "llm.corp,.svc,.cluster.local",
    });
    expect(JSON.stringify(rendered.all("ConfigMap", "Deployment", "StatefulSet"))).not.toContain("hush");
    for (const name of ["channel-telegram", "worker"]) {
      expect(rendered.get("NetworkPolicy", name).spec.policyTypes).toEqual(["Ingress"]);
    }
    const traced = await render({ ...values, tracing: { endpoint: "https://traces.example.com" } });
    expect(services.filter((name) => !all(traced, name).HTTPS_PROXY)).toEqual(["executor"]);
  });

  it("is reached by commands only through a pod that filters for them", async () => {
    const peers = [{ ipBlock: { cidr: "10.20.0.5/32" } }];
    const rendered = await render({ ...values, proxy: { ...proxy, forCommands: true, peers } });
    expect(environmentOf(rendered, "executor").PICOFLEET_EGRESS).toBe("http://picofleet-egress:3128");
    expect(environmentOf(rendered, "egress").HTTPS_PROXY).toBe(values.secrets.HTTPS_PROXY);
    const { egress } = rendered.get("NetworkPolicy", "executor").spec;
    expect(egress.map(({ ports }) => ports[0].port)).toEqual([53, 4222, 3128]);
    expect(rendered.get("NetworkPolicy", "egress").spec.egress).toContainEqual({ to: peers });
  });
});

it("keeps executors from the ranges that it is given, in both families", async () => {
  const rendered = await render({ networkPolicy: { blockedCidrs: ["203.0.113.0/24", "2001:db8::/32", "fd00::/8"] } });
  const [v4, v6] = rendered.get("NetworkPolicy", "executor").spec.egress.at(-1).to;
  expect(v4.ipBlock.except).toEqual(expect.arrayContaining(["10.0.0.0/8", "169.254.0.0/16", "203.0.113.0/24"]));
  expect(v6.ipBlock).toEqual({ cidr: "2000::/3", except: ["2001::/32", "2002::/16", "2001:db8::/32"] });
});

it("gives executors a canary of ready routers, which only their own policy keeps from them", async () => {
  const metricsFrom = [{ ipBlock: { cidr: "192.0.2.0/24" } }];
  const rendered = await render({ networkPolicy: { metricsFrom, clusterDomain: "k8s.example" } });
  const { metadata, spec } = rendered.get("Service", "canary");
  expect(environmentOf(rendered, "executor").PICOFLEET_EGRESS_CANARY).toBe(
    `picofleet-canary.${metadata.namespace}.svc.k8s.example.:9090`,
  );
  expect(spec).toMatchObject({ clusterIP: "None", selector: rendered.get("Service", "router").spec.selector });
  expect(rendered.get("NetworkPolicy", "router").spec.ingress[1]).toMatchObject({
    ports: [{ port: 9090 }],
    from: [{ podSelector: { matchExpressions: [{ values: ["executor"] }] } }],
  });
});

it("pins the NATS that the image has", async () => {
  const { image } = (await render({})).pod("nats").spec.containers[0];
  expect(readFileSync(join(CHART, "../../deploy/Dockerfile"), "utf8")).toContain(`NATS_IMAGE=${image}\n`);
});

it("sizes the bundled Postgres for the most replicas that there can be", async () => {
  const limitWith = async (values: object) => (await render(values)).pod("postgres").spec.containers[0].args.at(-1);
  expect(await limitWith({})).toBe("max_connections=100");
  expect(await limitWith({ worker: { autoscaling: { mode: "hpa", maxReplicas: 20 } } })).toBe("max_connections=400");
  expect(await limitWith({ postgres: { maxConnections: 90 } })).toBe("max_connections=90");
});

it("keeps names short and apart for long release names", async () => {
  const names = async (release: string) => (await render({ nats: { replicas: 3 } }, [], release)).all("StatefulSet");
  const sets = [...(await names(`1${"a".repeat(52)}`)), ...(await names(`1${"a".repeat(51)}b`))];
  expect(new Set(sets.map(({ metadata }) => metadata.name)).size).toBe(6);
  for (const { metadata } of sets) expect(metadata.name).toMatch(/^[a-z].{0,51}$/);
});

describe("refuses", () => {
  const nats = (external: object) => ({ nats: { external }, passwords: { existingSecret: "s" } });
  it.each<[string, object, string | RegExp]>([
    ["an unknown value", { worker: { replica: 2 } }, "replica"],
    ["two NATS servers", { nats: { replicas: 2 } }, /nats.replicas/],
    ["a secret that YAML read as a number", { secrets: { OPENAI_API_KEY: 123456789 } }, /secrets.OPENAI_API_KEY/],
    ["a literal key", model({ api_key: "sk-literal" }), "config.model_list[0].api_key must be a reference"],
    ["a literal key in another spelling", model({ "API-Key": 12345 }), "API-Key must be a reference"],
    ["a literal key as a default", model({ api_key: "${KEY:-sk-literal}" }), "must be a reference"],
    ["a literal token", account({ token: "1:sk-literal" }), "config.channels.telegram.token must be a reference"],
    ["a login in a URL", model({ api_base: "https://me:sk-literal@host" }), "has a login in its URL"],
    ["a login in a proxy's address", { proxy: { https: "http://me:sk-literal@proxy" } }, "secrets.HTTPS_PROXY"],
    ["a proxy for commands that has no peers", { proxy: { https: "http://p", forCommands: true } }, "Set proxy.peers"],
    ["a short master key", { secrets: { OPENAI_API_KEY: "k", PICOFLEET_MASTER_KEY: "sk-literal" } }, "32 or more"],
    ["a variable that every service would need", model({ api_base: "${BASE}" }), "set defaults.env.BASE"],
    ["a reference without a value", account({ token: "${BOT}" }), "Set secrets.BOT"],
    ["a key in every pod's env", { defaults: { env: { OPENAI_API_KEY: "sk-literal" } } }, "Set secrets.OPENAI_API_KEY"],
    ["a secret that nothing uses", { secrets: { OPENAI_API_KEY: "k", STRAY: "k" } }, "Nothing uses secrets.STRAY"],
    ["an id that Helm has rounded", account({ allow_from: [2 ** 60] }), "Put it in quotes"],
    ["shards in the config", { config: { executor: { shards: 2 } } }, "Use executor.replicas"],
    ["a variable that the chart sets", { worker: { env: { DATABASE_POOL_SIZE: "99" } } }, "The chart sets"],
    [
      "a network for commands without a policy",
      { networkPolicy: { enabled: false }, config: { tools: { exec: { network: "public" } } } },
      "nothing would keep commands off private networks",
    ],
    ["a prompt that is too long", { prompts: { "SOUL.md": "a".repeat(100_001) } }, "over the limit"],
    ["settings for a channel with no account", { channels: { telegram: {} } }, "has no account of that type"],
    ["an ingress with no account", { ingress: { webhooks: { host: "a.example.com" } } }, "has no account"],
    ["a port for webhooks", { config: { webhooks: { port: 1 } } }, "The chart sets config.webhooks.host and port"],
    ["one connection too many", { postgres: { maxConnections: 89 } }, /could open 90 .* Lower postgres.poolSize/],
    [
      "an autoscaler that could exhaust Postgres",
      { postgres: { maxConnections: 100 }, worker: { autoscaling: { mode: "keda" } } },
      "could open 234",
    ],
    ["a minimum above the maximum", { worker: { autoscaling: { mode: "hpa", minReplicas: 11 } } }, "Lower it"],
    [
      "an external Postgres of unknown size",
      { postgres: { external: { host: "db" } }, passwords: { existingSecret: "s" } },
      "These values need 90",
    ],
    ["an external Postgres with no password", { postgres: { external: { host: "db" } } }, "secrets.POSTGRES_PASSWORD"],
    ["an external NATS that executors cannot reach", nats({ urls: ["tls://bus"] }), "Set nats.external.peers"],
    ["a password in a NATS URL", nats({ urls: ["tls://me:password@bus"] }), /nats.external.urls/],
    [
      "a password that would break NATS's config",
      { secrets: { OPENAI_API_KEY: "k", NATS_CORE_PASSWORD: "it's" } },
      "NATS_CORE_PASSWORD goes into NATS's config",
    ],
  ])("%s", async (_, values, cause) => {
    const rendering = render(values);
    await expect(rendering).rejects.toThrow(cause);
    await expect(rendering).rejects.not.toThrow("sk-literal");
  });
});
