import { ExternalLink } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, useApi } from "../../lib/api.ts";
import { LANGUAGE, words } from "../../lib/language.ts";
import { buttonClass } from "../../ui/button.tsx";
import { CopyButton } from "../../ui/copy.tsx";
import { Loaded } from "../../ui/states.tsx";
import type { Settings } from "./config-change.tsx";
import { asVariables, EntryForm, type Tried, variableName } from "./entry-form.tsx";
import type { Field, Typed } from "./key-field.tsx";
import { labelOf } from "./key-labels.ts";
import { PLATFORMS } from "./platforms.ts";
import styles from "./settings.module.css";
import { accountsIn, freeName, type Values } from "./values.ts";

interface ChannelFormProps {
  settings: Settings;
  type: string;
  /** Of the account to change. Without it, one is added. */
  name?: string;
  onSaved(name: string, tried: Tried | undefined): void;
  otherwise?: ReactNode;
}

const text = words({
  allowed: ["People who need no approval", "无需批准的人"],
  allowedHint: [
    "Their ids, with commas between. Anyone else is given a code, which you approve under People.",
    "填写他们的 ID，以逗号分隔。其他人会收到配对码，由你在“成员”页面批准。",
  ],
  listedHint: [
    "Their addresses, with commas between. Nobody else is heard.",
    "填写地址，以逗号分隔。其他来源一律忽略。",
  ],
  triggers: ["Heard in groups on", "群聊中的触发方式"],
  triggersHint: ["Any of mention, reply and always.", "可填 mention、reply、always。"],
  progress: ["Show running tools", "显示正在运行的工具"],
  manifest: ["The manifest", "应用清单"],
});

/** They give strangers no code. */
const LISTED_ONLY = ["email", "maixcam"];
const TELEGRAM_VARIABLES = {
  token: "TELEGRAM_TOKEN",
  allow_from: "TELEGRAM_ALLOW_FROM",
  api_root: "TELEGRAM_API_ROOT",
};
const COMMON: Field[] = [
  { key: "group_triggers", label: text.triggers, hint: text.triggersHint, kind: "list", default: ["mention", "reply"] },
  { key: "tool_progress", label: text.progress, kind: "choice", choices: ["off", "names", "details"], default: "off" },
];

export function ChannelPicker({ onPick }: { onPick(type: string): void }): ReactNode {
  return (
    <div className={styles.tiles}>
      {Object.entries(PLATFORMS).map(([type, { name }]) => (
        <button key={type} type="button" onClick={() => onPick(type)}>
          {name}
        </button>
      ))}
    </div>
  );
}

export function ChannelForm({ settings, type, name: given, onSaved, otherwise }: ChannelFormProps): ReactNode {
  const accounts = accountsIn(settings.values);
  const [{ name, saved }] = useState({
    name:
      given ??
      freeName(
        type,
        accounts.map((account) => account.name),
      ),
    saved: accounts.find((account) => account.name === given)?.keys,
  });
  const [typed, setTyped] = useState<Typed>({});
  const mode = String(typed.mode ?? saved?.mode ?? "") || undefined;
  const described = useApi("GET /api/setup/channels/:type", { type, mode }, { keep: true });
  if (!described.data) return <Loaded from={described}>{() => null}</Loaded>;

  // The schemas describe their keys in English only.
  const own = described.data.fields.map(
    ({ description, ...field }): Field => ({
      ...field,
      label: labelOf(field.key),
      hint: LANGUAGE === "en" ? description : undefined,
    }),
  );
  // A mode matters from the start only where it decides which credentials there are.
  const isFirst = ({ key, needed }: Field): boolean =>
    needed ||
    (key === "mode" && ["whatsapp", "wecom", "onebot"].includes(type)) ||
    (key === "access_token" && type === "onebot");
  const isListedOnly = LISTED_ONLY.includes(type);
  const allowed: Field = {
    key: "allow_from",
    label: text.allowed,
    hint: isListedOnly ? text.listedHint : text.allowedHint,
    kind: "list",
    needed: isListedOnly && !saved,
  };
  const showsAllowed = isListedOnly || saved !== undefined;
  const hintsFor = (keys: Values): { asEnv?: Record<string, string>; profile?: string } => ({
    asEnv: name === "telegram" ? asVariables(keys, TELEGRAM_VARIABLES) : undefined,
    profile: saved ? undefined : type,
  });
  return (
    <EntryForm
      {...{ settings, saved, typed, otherwise, hintsFor }}
      path={["channels", name]}
      fields={[...own.filter(isFirst), ...(showsAllowed ? [allowed] : [])]}
      moreFields={[...(showsAllowed ? [] : [allowed]), ...own.filter((field) => !isFirst(field)), ...COMMON]}
      onType={setTyped}
      complete={(keys) => (saved || name === type ? keys : { type, ...keys })}
      test={(keys) => call("POST /api/setup/test-channel", { name, keys })}
      variableFor={(key) => variableName(name, key)}
      onSaved={(tried) => onSaved(name, tried)}
    >
      {!saved && <Instructions type={type} />}
    </EntryForm>
  );
}

function Instructions({ type }: { type: string }): ReactNode {
  const { steps = "", site, snippet } = PLATFORMS[type] ?? {};
  return (
    <div className={styles.instructions}>
      <ol className={styles.steps}>
        {steps.split("\n").map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      {site && (
        <div className="row">
          <a className={buttonClass()} href={site} target="_blank" rel="noreferrer">
            <ExternalLink aria-hidden />
            {site.replace("https://", "")}
          </a>
          {snippet && (
            <span className="row">
              {text.manifest} <CopyButton text={snippet} />
            </span>
          )}
        </div>
      )}
    </div>
  );
}
