import { ArrowLeft, Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { useApi } from "../../lib/api.ts";
import { common } from "../../lib/common-words.ts";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { Page } from "../../ui/page.tsx";
import { Loaded, Notice } from "../../ui/states.tsx";
import { ChannelForm, ChannelPicker } from "../settings/channel-form.tsx";
import type { Settings } from "../settings/config-change.tsx";
import { ModelForm } from "../settings/model-form.tsx";
import { platformName } from "../settings/platforms.ts";
import { type Restart, RestartNotice, useRestart } from "../settings/restart.tsx";
import { accountsIn, modelsIn } from "../settings/values.ts";
import { Hello } from "./hello.tsx";
import styles from "./setup.module.css";

/** Where the config is pasted elsewhere, this is how the page learns that it has been. */
const READ_EVERY_MS = 3000;
const COMFORTABLE_WINDOW = 16_384;

const text = words({
  title: ["Set up picofleet", "设置 picofleet"],
  intro: [
    "Three steps to an assistant that answers. All can be changed later.",
    "三步即可让助手开始回答，之后都可以修改。",
  ],
  model: ["Choose a model", "选择模型"],
  channel: ["Connect a chat app", "连接聊天应用"],
  hello: ["Say hello", "打个招呼"],
  done: ["Done", "已完成"],
  change: ["Change", "更改"],
  skip: ["Skip, and chat here for now", "跳过，先在这里聊天"],
  skipped: ["Only the web chat, for now", "暂时只用网页聊天"],
  small: [
    (tokens: number) => `Ollama gives this model only ${tokens} tokens`,
    (tokens) => `Ollama 只给此模型 ${tokens} 个 token`,
  ],
  larger: [
    "For longer chats, start Ollama with OLLAMA_CONTEXT_LENGTH=32768, and raise the model's context window to match, under More settings.",
    "如需更长的对话，请用 OLLAMA_CONTEXT_LENGTH=32768 启动 Ollama，并在模型的“更多设置”中相应调大上下文窗口。",
  ],
  back: ["Another app", "换一个应用"],
});

export default function SetupPage(): ReactNode {
  const restart = useRestart();
  const reading = useApi("GET /api/settings", {}, { enabled: !restart.isPending, everyMs: READ_EVERY_MS });
  return (
    <div className={styles.narrow}>
      <Page title={text.title} intro={text.intro}>
        {reading.data ? (
          <Steps settings={reading.data} restart={restart} />
        ) : (
          <Loaded from={reading}>{() => null}</Loaded>
        )}
      </Page>
    </div>
  );
}

/** The step follows from the config, so a reload, a rollback and a paste all end in the right one. */
function Steps({ settings, restart }: { settings: Settings; restart: Restart }): ReactNode {
  const [, navigate] = useLocation();
  const [isChangingModel, setChangingModel] = useState(false);
  const [isSkipped, setSkipped] = useState(false);
  const [type, setType] = useState<string>();
  const isNeeded = useApi("GET /api/restart", {}).data?.isNeeded;
  const [model] = modelsIn(settings.values);
  const accounts = accountsIn(settings.values);
  const current = !model || isChangingModel ? 1 : accounts.length === 0 && !isSkipped ? 2 : 3;
  const tokens = Number(model?.context_window);
  const isCramped = String(model?.model).startsWith("ollama/") && tokens < COMFORTABLE_WINDOW;
  const changer = (onClick: () => void): ReactNode => (
    <Button kind="quiet" disabled={restart.isPending} onClick={onClick}>
      {text.change}
    </Button>
  );

  function skip(): void {
    setSkipped(true);
    if (isNeeded) restart.begin();
  }

  function modelSaved(): void {
    setChangingModel(false);
    if (accounts.length > 0 || isSkipped) restart.begin();
  }

  return (
    <>
      {current !== 3 && <RestartNotice restart={restart} isQuiet />}
      {isCramped && (
        <Notice tone="warn" title={text.small(tokens)}>
          {text.larger}
        </Notice>
      )}
      <ol className={styles.steps}>
        <Step
          number={1}
          current={current}
          title={text.model}
          summary={String(model?.model)}
          action={changer(() => setChangingModel(true))}
        >
          <ModelForm
            settings={settings}
            index={0}
            onSaved={modelSaved}
            otherwise={
              model && (
                <Button kind="quiet" onClick={() => setChangingModel(false)}>
                  {common.cancel}
                </Button>
              )
            }
          />
        </Step>
        <Step
          number={2}
          current={current}
          title={text.channel}
          summary={accounts.map((account) => platformName(account.type)).join(", ") || text.skipped}
          action={changer(() => (accounts.length === 0 ? setSkipped(false) : navigate("/admin/settings")))}
        >
          {type ? (
            <>
              <h3>{platformName(type)}</h3>
              <ChannelForm
                settings={settings}
                type={type}
                onSaved={restart.begin}
                otherwise={
                  <Button kind="quiet" icon={ArrowLeft} onClick={() => setType(undefined)}>
                    {text.back}
                  </Button>
                }
              />
            </>
          ) : (
            <>
              <ChannelPicker onPick={setType} />
              <div className="row">
                <Button onClick={skip}>{text.skip}</Button>
              </div>
            </>
          )}
        </Step>
        <Step number={3} current={current} title={text.hello}>
          <RestartNotice restart={restart} />
          {!restart.isPending && isNeeded === false && <Hello accounts={accounts} place={settings.place} />}
        </Step>
      </ol>
    </>
  );
}

interface StepProps {
  number: number;
  current: number;
  title: string;
  /** These two are shown once it is done. */
  summary?: string;
  action?: ReactNode;
  children: ReactNode;
}

function Step({ number, current, title, summary, action, children }: StepProps): ReactNode {
  const isDone = number < current;
  return (
    <li className={styles.step} aria-current={number === current ? "step" : undefined}>
      <div className={styles.head}>
        <span className={isDone ? styles.done : undefined}>
          {isDone ? <Check role="img" aria-label={text.done} /> : number}
        </span>
        <div>
          <h2>{title}</h2>
          {isDone && <p className="muted">{summary}</p>}
        </div>
        {isDone && action}
      </div>
      {number === current && children}
    </li>
  );
}
