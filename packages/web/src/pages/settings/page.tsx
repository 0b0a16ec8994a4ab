import { RotateCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useApi } from "../../lib/api.ts";
import { words } from "../../lib/language.ts";
import { Button, buttonClass } from "../../ui/button.tsx";
import { Choice } from "../../ui/choice.tsx";
import { Page } from "../../ui/page.tsx";
import { Loaded, Notice } from "../../ui/states.tsx";
import { Channels } from "./channels.tsx";
import { FileEditor } from "./file-editor.tsx";
import { General } from "./general.tsx";
import { Models } from "./models.tsx";
import { RestartNotice, useRestart } from "./restart.tsx";

const text = words({
  title: ["Settings", "设置"],
  section: ["Section", "分类"],
  restart: ["Restart", "重启"],
  setUp: ["Guided set-up", "设置向导"],
  readOnly: ["The config is read-only here", "此处的配置是只读的"],
  paste: [
    "The forms test and check a change, and then show what to paste, and where.",
    "表单会测试并检查修改，然后告诉你把什么粘贴到哪里。",
  ],
});

const sections = words({
  connections: ["Models and chat apps", "模型与聊天应用"],
  general: ["General", "常规"],
  file: ["Config file", "配置文件"],
});

export default function SettingsPage(): ReactNode {
  const [section, setSection] = useState<keyof typeof sections>("connections");
  const restart = useRestart();
  const reading = useApi("GET /api/settings", {}, { enabled: !restart.isPending });
  const phase = useApi("GET /api/restart", {}).data?.phase ?? "unavailable";
  const actions = (
    <>
      <Link href="/setup" className={buttonClass("quiet")}>
        {text.setUp}
      </Link>
      {phase !== "unavailable" && (
        <Button icon={RotateCw} busy={restart.isPending} onClick={restart.begin}>
          {text.restart}
        </Button>
      )}
    </>
  );
  return (
    <Page title={text.title} actions={actions}>
      <RestartNotice restart={restart} />
      <Loaded from={reading}>
        {(settings) => (
          <>
            {settings.place !== "here" && <Notice title={text.readOnly}>{text.paste}</Notice>}
            <div className="row">
              <Choice<keyof typeof sections>
                label={text.section}
                options={sections}
                value={section}
                onChange={setSection}
              />
            </div>
            {/* All stay mounted, so that a look at another section loses nothing that was typed. */}
            <div hidden={section !== "connections"}>
              <div className="stack">
                <Models settings={settings} />
                <Channels settings={settings} />
              </div>
            </div>
            <div hidden={section !== "general"}>
              <General settings={settings} />
            </div>
            <div hidden={section !== "file"}>
              <FileEditor settings={settings} />
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
