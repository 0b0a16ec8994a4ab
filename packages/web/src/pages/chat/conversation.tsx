import type { ChatView } from "@picofleet/api";
import type { ReactNode } from "react";
import { useMe } from "../../lib/me.ts";
import { Button } from "../../ui/button.tsx";
import { Notice, Problem } from "../../ui/states.tsx";
import styles from "./chat.module.css";
import type { ChatSnapshot, ChatStore } from "./chat-store.ts";
import { Composer } from "./composer.tsx";
import { NoModel } from "./no-model.tsx";
import { Timeline } from "./timeline.tsx";
import { Todos } from "./todos.tsx";
import { useCommand } from "./use-command.ts";
import { type ChatOptions, useDraft } from "./use-draft.ts";
import type { Outbox } from "./use-outbox.ts";
import { text } from "./words.ts";

interface ConversationProps extends Pick<ChatSnapshot, "live" | "error"> {
  store: ChatStore;
  view: ChatView;
  draftName: string;
  options: ChatOptions;
  outbox: Outbox;
}

export function Conversation({ store, view, live, error, draftName, options, outbox }: ConversationProps): ReactNode {
  const { topic, expert, experts } = view;
  const draft = useDraft(draftName, topic, options);
  const command = useCommand(store);
  const canStop = view.activity !== "idle" || view.subagents.length > 0;

  function send(): void {
    outbox.send({ topic, text: draft.text.trimEnd(), files: draft.files });
    draft.clear();
  }

  function chooseExpert(name: string): void {
    const hasWorked = (after: ChatView): boolean => (after.expert ?? "") === name;
    command.mutate({ command: "expert", text: name ? `use ${name}` : "off", hasWorked });
  }

  const empty = (
    <div className={styles.welcome}>
      <h2>{text.greeting(useMe().name)}</h2>
      <p>{text.intro}</p>
      <div className={styles.ideas}>
        {[text.ideaTools, text.ideaReminder, text.ideaMemory].map((idea) => (
          <Button key={idea} onClick={() => outbox.send({ topic, text: idea, files: [] })}>
            {idea}
          </Button>
        ))}
      </div>
    </div>
  );
  return (
    <>
      <Timeline {...{ store, view, live, outbox, empty }} />
      <div className={styles.foot}>
        {error && <Notice tone="warn">{text.reconnecting}</Notice>}
        <NoModel />
        <Problem error={command.error} />
        <Todos todos={view.todos} />
        <Composer
          {...{ draft, options }}
          onSend={send}
          onStop={canStop ? () => command.mutate({ command: "stop" }) : undefined}
        >
          {(expert || experts.length > 0) && (
            <select aria-label={text.expert} value={expert ?? ""} onChange={({ target }) => chooseExpert(target.value)}>
              <option value="">{text.noExpert}</option>
              {expert && !experts.some(({ name }) => name === expert) && <option>{expert}</option>}
              {experts.map(({ name, description }) => (
                <option key={name} title={description}>
                  {name}
                </option>
              ))}
            </select>
          )}
        </Composer>
      </div>
    </>
  );
}
