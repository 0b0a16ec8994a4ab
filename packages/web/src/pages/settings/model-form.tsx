import type { OutputOf } from "@picofleet/api/calls";
import { type ReactNode, useState } from "react";
import { call, useApi } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { Select } from "../../ui/field.tsx";
import { Loaded } from "../../ui/states.tsx";
import type { Settings } from "./config-change.tsx";
import { asVariables, EntryForm, variableName } from "./entry-form.tsx";
import type { Field, Typed } from "./key-field.tsx";
import { freeName, modelsIn, type Values } from "./values.ts";

type Offers = OutputOf<"GET /api/setup/providers">;
type Provider = Offers["providers"][number];

interface ModelFormProps {
  settings: Settings;
  /** The list's length adds a model. */
  index: number;
  onSaved(): void;
  otherwise?: ReactNode;
}

const text = words({
  provider: ["Provider", "服务商"],
  other: ["Another OpenAI-compatible server", "其他兼容 OpenAI 的服务器"],
  found: [(label: string) => `${label} (found)`, (label) => `${label}（已发现）`],
  model: ["Model", "模型"],
  modelHint: ["The provider's id for it. It should be able to call tools.", "服务商使用的模型 ID，最好支持工具调用。"],
  key: ["API key", "API 密钥"],
  keyHint: [
    "The test makes two small calls with it. It is never shown again.",
    "测试会用它发起两次很小的调用，此后不再显示。",
  ],
  optionalKey: ["Leave it empty if the server needs none.", "服务器不需要密钥时留空。"],
  address: ["Server address", "服务器地址"],
  addressHint: ["Its base URL, such as http://192.168.1.20:8000/v1.", "基础 URL，例如 http://192.168.1.20:8000/v1。"],
  inContainer: [
    "Containers know this machine as host.docker.internal.",
    "在容器中，本机的地址是 host.docker.internal。",
  ],
  nameHint: ["What agents and /model call it.", "智能体和 /model 使用的名称。"],
  window: ["Context window", "上下文窗口"],
  windowHint: ["The tokens that it can hold.", "模型可容纳的 token 数。"],
  longest: ["Longest answer, in tokens", "最长回答（token）"],
  effort: ["Reasoning effort", "推理强度"],
});

const TUNING: Field[] = [
  { key: "context_window", label: text.window, hint: text.windowHint, kind: "number" },
  { key: "max_tokens", label: text.longest, kind: "number" },
  {
    key: "reasoning_effort",
    label: text.effort,
    kind: "choice",
    choices: ["none", "minimal", "low", "medium", "high", "xhigh", "max"],
  },
];

export function ModelForm(props: ModelFormProps): ReactNode {
  const offers = useApi("GET /api/setup/providers", {});
  return offers.data ? <Form {...props} offers={offers.data} /> : <Loaded from={offers}>{() => null}</Loaded>;
}

/** What a provider starts with. Null keeps another provider's key, address and tuning from going with it. */
function startOf({ id, suggestedModel, keyVariable, apiBase }: Provider, { ollama }: Offers): Typed {
  const local = id === "ollama" ? ollama : undefined;
  return {
    ...Object.fromEntries(TUNING.map(({ key }) => [key, null])),
    id: local?.models[0] ?? suggestedModel ?? "",
    api_key: keyVariable ? `\${${keyVariable}}` : null,
    api_base: local?.apiBase ?? apiBase ?? null,
  };
}

function Form({ settings, index: given, offers, ...rest }: ModelFormProps & { offers: Offers }): ReactNode {
  const models = modelsIn(settings.values);
  const [{ index, entry }] = useState({ index: given, entry: models[given] });
  const [protocol = "", ...idParts] = String(entry?.model ?? "").split("/");
  const { providers, ollama } = offers;
  const isFound = ({ id, keyVariable }: Provider): boolean =>
    Boolean(id === "ollama" ? ollama?.models.length : keyVariable);
  const savedId = protocol.toLowerCase() === "openai" && entry?.api_base ? "other" : protocol.toLowerCase();
  const [provider, setProvider] = useState(
    (entry
      ? (providers.find(({ id }) => id === savedId) ?? {
          id: protocol,
          protocol,
          label: protocol,
          key: "optional",
          address: "usual",
        })
      : (providers.find(isFound) ?? providers[0])) as Provider,
  );
  const [typed, setTyped] = useState<Typed>(entry ? {} : startOf(provider, offers));
  const id = typed.id?.trim() ?? idParts.join("/");
  const name = String(
    entry?.model_name ??
      freeName(
        index === 0 ? "main" : provider.id,
        models.map((each) => String(each.model_name)),
      ),
  );

  const pulled = provider.id === "ollama" && ollama?.models.length && !entry ? ollama.models : undefined;
  const model: Field = pulled
    ? { key: "id", label: text.model, kind: "choice", choices: pulled, default: pulled[0] }
    : { key: "id", label: text.model, hint: text.modelHint, kind: "text", needed: true };
  const key: Field = {
    key: "api_key",
    label: text.key,
    kind: "secret",
    hint: provider.key === "needed" ? text.keyHint : text.optionalKey,
  };
  const isOwnServer = provider.address !== "usual";
  const address: Field = {
    key: "api_base",
    label: text.address,
    hint: settings.place.startsWith("compose") ? `${text.addressHint} ${text.inContainer}` : text.addressHint,
    kind: "text",
    needed: provider.address === "needed",
  };
  const named: Field[] = entry
    ? []
    : [{ key: "model_name", label: common.name, hint: text.nameHint, kind: "text", default: name }];
  const keyVariable = index === 0 && provider.usualVariable ? provider.usualVariable : variableName(name, "api_key");

  function complete({ id: _, ...keys }: Values): Values {
    const chosen = `${provider.protocol}/${id}`;
    return { ...(!entry && { model_name: name }), ...(chosen !== entry?.model && { model: chosen }), ...keys };
  }

  function asEnv({ model_name, context_window, ...keys }: Values): Record<string, string> | undefined {
    const isOllama = provider.id === "ollama";
    if (index > 0 || (model_name ?? name) !== "main" || (context_window && !isOllama)) return undefined;
    const api_base = isOllama ? "OLLAMA_HOST" : provider.addressVariable;
    return asVariables(keys, { model: "PICOFLEET_MODEL", api_key: provider.usualVariable, api_base });
  }

  return (
    <EntryForm
      {...{ settings, typed, complete, ...rest }}
      path={["model_list", index]}
      saved={entry && { ...entry, id: idParts.join("/") }}
      fields={isOwnServer ? [address, model, key] : [key, model]}
      moreFields={[...named, ...(isOwnServer ? [] : [address]), ...TUNING]}
      onType={setTyped}
      variableFor={() => keyVariable}
      hintsFor={(keys) => ({ asEnv: asEnv(keys) })}
      test={async (keys) => {
        const { contextWindow, ...tried } = await call("POST /api/setup/test-model", { index, keys });
        const isGiven = Boolean({ ...entry, ...keys }.context_window);
        return { ...tried, learnt: contextWindow && !isGiven ? { context_window: contextWindow } : {} };
      }}
    >
      <Select
        label={text.provider}
        value={provider.id}
        onChange={({ target }) => {
          const chosen = providers.find((each) => each.id === target.value) ?? provider;
          setProvider(chosen);
          setTyped(startOf(chosen, offers));
        }}
      >
        {[...(providers.some((each) => each.id === provider.id) ? [] : [provider]), ...providers].map((each) => (
          <option key={each.id} value={each.id}>
            {each.id === "other" ? text.other : isFound(each) ? text.found(each.label) : each.label}
          </option>
        ))}
      </Select>
    </EntryForm>
  );
}
