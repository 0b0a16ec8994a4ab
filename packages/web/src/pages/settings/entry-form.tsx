// What a model's form and an account's share: try it, save it if it works, and offer to save it all the same.
import type { OutputOf } from "@picofleet/api/calls";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { words } from "../../lib/language.ts";
import { Button } from "../../ui/button.tsx";
import { Notice, Problem } from "../../ui/states.tsx";
import { ChangeOutcome, type ChangeRequest, Problems, type Settings, useConfigChange } from "./config-change.tsx";
import { type Field, isAbout, KeyFields, keysFrom, type Typed } from "./key-field.tsx";
import styles from "./settings.module.css";
import { HIDDEN, keyOf, type Path, type Values } from "./values.ts";

export type Tried = OutputOf<"POST /api/setup/test-channel"> & { learnt?: Values };

interface EntryFormProps {
  settings: Settings;
  path: Path;
  /** Absent for a new entry. */
  saved: Values | undefined;
  fields: Field[];
  moreFields: Field[];
  typed: Typed;
  onType(typed: Typed): void;
  /** Makes the entry's keys from those of the fields. */
  complete(keys: Values): Values;
  test(keys: Values): Promise<Tried>;
  /** The variable that holds a secret where the config holds none. */
  variableFor(key: string): string;
  hintsFor(keys: Values): Pick<ChangeRequest, "asEnv" | "profile">;
  onSaved(tried: Tried | undefined): void;
  /** Beside the submit button. */
  otherwise?: ReactNode;
  children?: ReactNode;
}

const text = words({
  more: ["More settings", "更多设置"],
  save: ["Test and save", "测试并保存"],
  show: ["Test and show what to paste", "测试并显示要粘贴的内容"],
  testing: ["Testing", "正在测试"],
  anyway: ["Use it anyway", "仍然使用"],
  fails: ["The test failed", "测试未通过"],
  withheld: ["Not tested", "未测试"],
  withheldWhy: [
    "A saved secret, or one from a variable, is tested only with the settings that it was saved with. Type the secret itself to test this.",
    "已保存或来自变量的密钥只会按保存时的设置测试。如需测试，请直接输入密钥。",
  ],
});

export function EntryForm(props: EntryFormProps): ReactNode {
  const { settings, path, saved, fields, moreFields, typed, otherwise, children } = props;
  // A later reading must not hide that the file has changed under this form.
  const [revision] = useState(settings.revision);
  const all = [...fields, ...moreFields];
  const keys = props.complete(keysFrom(all, typed, saved ?? {}));
  const change = useConfigChange();
  const test = useMutation({
    mutationFn: () => props.test(keys),
    onSuccess: (tried) => void (tried.outcome === "works" && save(tried)),
  });

  function save(tried?: Tried): void {
    const whole = { ...keys, ...tried?.learnt };
    const variables: Record<string, string> = {};
    const written = Object.entries(whole).map(([key, value]): [string, unknown] => {
      const isSecret = all.some((field) => field.key === key && field.kind === "secret");
      const staysInFile = settings.place === "here" || settings.place === "file";
      if (!isSecret || staysInFile || typeof value !== "string" || value.includes("${")) return [key, value];
      variables[props.variableFor(key)] = value;
      return [key, `\${${props.variableFor(key)}}`];
    });
    const changes = saved
      ? written.map(([key, value]) => ({ path: [...path, key], value }))
      : [{ path, value: Object.fromEntries(written.filter(([, value]) => value !== null)) }];
    // The page may well replace this form once it has read the file again, so this does not wait to be mounted.
    change.mutateAsync({ changes, revision, variables, ...props.hintsFor(whole) }).then(
      ({ outcome }) => outcome === "saved" && props.onSaved(tried),
      () => undefined,
    );
  }

  function onType(next: Typed): void {
    if (test.data?.outcome !== "invalid") test.reset();
    change.reset();
    props.onType(next);
  }

  const problems = change.data?.problems ?? test.data?.problems ?? [];
  const prefix = `${keyOf(path)}.`;
  const marked = (some: Field[]): string[] =>
    problems.filter((problem) => some.some(({ key }) => isAbout(problem, prefix + key))).map(({ key }) => key);
  const shared = { saved: saved ?? {}, typed, onType, problems, prefix };
  const { outcome, message } = (change.isIdle && test.data) || {};
  const anyway = <Button onClick={() => save()}>{text.anyway}</Button>;
  const isBusy = test.isPending || change.isPending;
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        change.reset();
        test.mutate();
      }}
    >
      <fieldset className={styles.fields} disabled={isBusy}>
        {children}
        <KeyFields fields={fields} {...shared} />
        <details className={styles.more} open={marked(moreFields).length > 0 || undefined}>
          <summary>{text.more}</summary>
          <div className="stack">
            <KeyFields fields={moreFields} {...shared} />
          </div>
        </details>
      </fieldset>
      <Problem error={test.error} />
      {outcome === "invalid" && <Problems problems={problems} atFields={marked(all)} />}
      {(outcome === "fails" || outcome === "withheld") && (
        <Notice tone={outcome === "fails" ? "bad" : "warn"} title={text[outcome]} action={anyway}>
          <p className={styles.lines}>{message ?? text.withheldWhy}</p>
        </Notice>
      )}
      <div className="row">
        <Button type="submit" kind="primary" busy={isBusy}>
          {isBusy ? text.testing : settings.place === "here" ? text.save : text.show}
        </Button>
        {otherwise}
      </div>
      <ChangeOutcome change={change} atFields={marked(all)} />
    </form>
  );
}

export function variableName(...parts: unknown[]): string {
  return parts
    .join("_")
    .toUpperCase()
    .replaceAll(/\W/g, "_")
    .replace(/^(?=\d)/, "_");
}

/** The entry's keys under their variables, if each has one. A reference is in .env already. */
export function asVariables(
  keys: Values,
  names: Record<string, string | undefined>,
): Record<string, string> | undefined {
  const given = Object.entries(keys).filter(([, value]) => !String(value).includes("${") && value !== HIDDEN);
  if (given.some(([key, value]) => value !== null && !names[key])) return undefined;
  return Object.fromEntries(given.flatMap(([key, value]) => (names[key] ? [[names[key], String(value ?? "")]] : [])));
}
