import type { ReactNode } from "react";
import { words } from "../../lib/language.ts";
import { Snippet } from "../../ui/copy.tsx";
import { Notice } from "../../ui/states.tsx";
import type { Change, Edit } from "./config-change.tsx";
import styles from "./settings.module.css";
import { keyOf } from "./values.ts";

type Variables = Record<string, string>;

export interface PasteHints {
  /** The secrets that the changes refer to, by their variables. They stay in the browser. */
  variables?: Variables;
  /** All of the change as lines of Compose's .env, if it can be said that way. */
  asEnv?: Variables;
  /** The Compose profile that has to be on. */
  profile?: string;
}

const text = words({
  title: ["Apply this by hand", "请手动应用此修改"],
  why: ["The config is read-only here, so nothing was saved.", "此处的配置是只读的，因此没有保存任何内容。"],
  env: ["Put this in .env, beside docker-compose.yml:", "将以下内容写入 docker-compose.yml 旁的 .env："],
  wholeFile: [
    "Save this as config.json, beside docker-compose.yml:",
    "将以下内容保存为 docker-compose.yml 旁的 config.json：",
  ],
  replace: [
    (file: string) => `Make the same edit in ${file}. These keys differ:`,
    (file) => `请在${file}中做同样的修改。有变化的键：`,
  ],
  set: [(file: string, key: string) => `In ${file}, set ${key} to:`, (file, key) => `在${file}中，将 ${key} 设为：`],
  remove: [(file: string, key: string) => `In ${file}, remove ${key}.`, (file, key) => `在${file}中，删除 ${key}。`],
  composeFile: ["the config that .env names", " .env 指定的配置文件"],
  helmValues: ["your Helm values", " Helm values "],
  servicesFile: ["the config of every service", "每个服务的配置"],
  helmSecrets: ["Add the secrets to your values:", "将密钥加入 values："],
  variables: ["Set these variables for the service that uses them:", "为使用它们的服务设置以下变量："],
  profile: [
    (name: string) => `In .env, add ${name} to COMPOSE_PROFILES.`,
    (name) => `在 .env 的 COMPOSE_PROFILES 中加入 ${name}。`,
  ],
  run: ["Apply it with:", "运行以下命令使其生效："],
  restartServices: ["Restart the services.", "重启各个服务。"],
  restartHere: ["Come back here, and restart when this page offers it.", "回到此页面，按提示重启。"],
});

type Step = [instruction: string, snippet?: string];

/** Without `changes`, the whole text was edited. */
export function Paste({ edit, changes, ...hints }: { edit: Edit; changes?: Change[] } & PasteHints): ReactNode {
  return (
    <div className="stack">
      <Notice tone="accent" title={text.title}>
        {text.why}
      </Notice>
      <ol className={styles.steps}>
        {stepsFor(edit, changes, hints).map(([instruction, snippet]) => (
          <li key={instruction}>
            {instruction}
            {snippet && <Snippet text={snippet} />}
          </li>
        ))}
      </ol>
    </div>
  );
}

function stepsFor(edit: Edit, changes: Change[] | undefined, { variables = {}, asEnv, profile }: PasteHints): Step[] {
  const secrets = (instruction: string, snippet: string): Step[] =>
    Object.keys(variables).length > 0 ? [[instruction, snippet]] : [];
  const edits = (file: string, prefix = ""): Step[] =>
    changes?.map(({ path, value }) =>
      value === null || value === undefined
        ? [text.remove(file, prefix + keyOf(path))]
        : [text.set(file, prefix + keyOf(path)), JSON.stringify(value, null, 2)],
    ) ?? [[text.replace(file), edit.keys.map((key) => prefix + key).join("\n")]];
  // Compose notices a change to .env, but not one to a file that it mounts.
  const composeUp: Step = [text.run, `docker compose up -d${edit.place === "compose-file" ? " --force-recreate" : ""}`];
  const compose: Step[] = profile ? [[text.profile(profile)], composeUp] : [composeUp];

  switch (edit.place) {
    case "compose-env":
      if (asEnv) return [[text.env, envLines(asEnv)], composeUp];
      return [
        [text.wholeFile, edit.text],
        [text.env, envLines({ PICOFLEET_CONFIG: "./config.json", ...variables })],
        ...compose,
      ];
    case "compose-file":
      return [...edits(text.composeFile), ...secrets(text.env, envLines(variables)), ...compose];
    case "helm": {
      const lines = Object.entries(variables).map(([name, value]) => `  ${name}: ${JSON.stringify(value)}`);
      return [
        ...edits(text.helmValues, "config."),
        ...secrets(text.helmSecrets, ["secrets:", ...lines].join("\n")),
        [text.run, "helm upgrade picofleet helm/picofleet -n picofleet -f my-values.yaml --wait"],
      ];
    }
    case "services":
      return [...edits(text.servicesFile), ...secrets(text.variables, envLines(variables)), [text.restartServices]];
    default:
      return [...edits(edit.file), [text.restartHere]];
  }
}

/** Compose would expand a `$`, and end the value at a `#`. */
function envLines(variables: Variables): string {
  const quoted = (value: string): string =>
    /^[\w@%+=:,./-]*$/.test(value) ? value : JSON.stringify(value).replaceAll("$", () => "$$");
  return Object.entries(variables)
    .map(([name, value]) => `${name}=${quoted(value)}`)
    .join("\n");
}
