import { type ReactNode, useState } from "react";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { Card } from "../../ui/page.tsx";
import { ChangeOutcome, type Settings, useConfigChange } from "./config-change.tsx";
import { type Field, isAbout, KeyFields, keysFrom, type Typed } from "./key-field.tsx";
import styles from "./settings.module.css";
import { modelsIn, valueAt } from "./values.ts";

const text = words({
  assistant: ["Assistant", "助手"],
  model: ["Default model", "默认模型"],
  fallbacks: ["Fallback models", "备用模型"],
  fallbacksHint: ["Names to try in order when it fails, with commas between.", "默认模型失败时依次尝试，以逗号分隔。"],
  zone: ["Time zone", "时区"],
  zoneHint: [
    (own: string) => `For people who have not set one. Yours is ${own}.`,
    (own) => `用于未自行设置时区的人。你所在的时区是 ${own}。`,
  ],
  tools: ["Tools", "工具"],
  network: ["Network for commands", "命令的网络"],
  networkHint: ["public is the internet, without this machine and its LAN.", "public 表示互联网，不含本机和局域网。"],
  search: ["Web search", "网页搜索"],
  searchKey: ["Search key", "搜索密钥"],
  searchKeyHint: ["For brave and tavily.", "用于 brave 和 tavily。"],
  searchServer: ["Search server", "搜索服务器"],
  searchServerHint: ["For searxng.", "用于 searxng。"],
  addresses: ["Addresses", "地址"],
  host: ["Listen on", "监听地址"],
  hostHint: ["0.0.0.0 lets other machines reach the web app.", "设为 0.0.0.0 可让其他机器访问网页应用。"],
  port: ["Port", "端口"],
  publicUrl: ["Public address of the web app", "网页应用的公网地址"],
  webhooks: ["Public address for webhooks", "Webhook 的公网地址"],
  webhooksHint: ["LINE and WhatsApp's Cloud API need one, with HTTPS.", "LINE 和 WhatsApp Cloud API 需要 HTTPS 地址。"],
  limits: ["Limits and records", "限制与记录"],
  rate: ["Messages a minute from one person", "每人每分钟消息数"],
  rateHint: ["0 lifts the limit.", "0 表示不限制。"],
  history: ["Days that conversations are kept", "对话保留天数"],
  historyHint: ["Older ones are deleted. 0 keeps all.", "更早的对话会被删除，0 表示全部保留。"],
  log: ["Log level", "日志级别"],
  show: ["Show what to paste", "显示要粘贴的内容"],
});

function sectionsFor(models: string[]): [title: string, fields: Field[]][] {
  const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return [
    [
      text.assistant,
      [
        { key: "agents.defaults.model", label: text.model, kind: "choice", choices: models, default: models[0] },
        { key: "agents.defaults.fallbacks", label: text.fallbacks, hint: text.fallbacksHint, kind: "list" },
        { key: "scheduler.time_zone", label: text.zone, hint: text.zoneHint(ownZone), kind: "text", default: "UTC" },
      ],
    ],
    [
      text.limits,
      [
        { key: "limits.messages_per_minute", label: text.rate, hint: text.rateHint, kind: "number", default: 60 },
        { key: "retention.history_days", label: text.history, hint: text.historyHint, kind: "number", default: 0 },
        {
          key: "log.level",
          label: text.log,
          kind: "choice",
          choices: ["debug", "info", "warn", "error"],
          default: "info",
        },
      ],
    ],
    [
      text.tools,
      [
        {
          key: "tools.exec.network",
          label: text.network,
          hint: text.networkHint,
          kind: "choice",
          choices: ["public", "none"],
          default: "public",
        },
        {
          key: "tools.web.search.provider",
          label: text.search,
          kind: "choice",
          choices: ["duckduckgo", "brave", "tavily", "searxng"],
          default: "duckduckgo",
        },
        { key: "tools.web.search.api_key", label: text.searchKey, hint: text.searchKeyHint, kind: "secret" },
        { key: "tools.web.search.api_base", label: text.searchServer, hint: text.searchServerHint, kind: "text" },
      ],
    ],
    [
      text.addresses,
      [
        { key: "console.host", label: text.host, hint: text.hostHint, kind: "text", default: "127.0.0.1" },
        { key: "console.port", label: text.port, kind: "number", default: 18_800 },
        { key: "console.public_url", label: text.publicUrl, kind: "text" },
        { key: "webhooks.public_url", label: text.webhooks, hint: text.webhooksHint, kind: "text" },
      ],
    ],
  ];
}

export function General({ settings }: { settings: Settings }): ReactNode {
  // The revision is the one on which the first key was typed.
  const [draft, setDraft] = useState<{ typed: Typed; revision: string }>();
  const change = useConfigChange(() => {
    setDraft(undefined);
    document.querySelector("h1")?.scrollIntoView({ block: "end" });
  });
  const sections = sectionsFor([...new Set(modelsIn(settings.values).map((entry) => String(entry.model_name)))]);
  const fields = sections.flatMap(([, some]) => some);
  const saved = Object.fromEntries(fields.map(({ key }) => [key, valueAt(settings.values, key.split("."))]));
  const { typed = {}, revision = settings.revision } = draft ?? {};
  const changes = Object.entries(keysFrom(fields, typed, saved)).map(([key, value]) => ({
    path: key.split("."),
    value,
  }));
  const problems = change.data?.problems ?? [];
  const atFields = problems.filter((problem) => fields.some(({ key }) => isAbout(problem, key))).map(({ key }) => key);

  function submit(): void {
    const isDeployed = settings.place !== "here" && settings.place !== "file";
    const secret = changes.find(
      ({ path, value }) => path.at(-1) === "api_key" && value && !String(value).includes("${"),
    );
    const moved = isDeployed ? secret : undefined;
    const referring = changes.map((each) => (each === moved ? { ...each, value: "${SEARCH_API_KEY}" } : each));
    change.mutate({ changes: referring, revision, variables: moved && { SEARCH_API_KEY: String(moved.value) } });
  }

  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <div className={styles.pairs}>
        {sections.map(([title, some]) => (
          <Card key={title} title={title}>
            <KeyFields
              fields={some}
              {...{ saved, typed, problems }}
              prefix=""
              onType={(next) => setDraft({ typed: next, revision })}
            />
          </Card>
        ))}
      </div>
      <div className="row">
        <Button type="submit" kind="primary" busy={change.isPending} disabled={changes.length === 0}>
          {settings.place === "here" ? common.save : text.show}
        </Button>
      </div>
      <ChangeOutcome change={change} atFields={atFields} />
    </form>
  );
}
