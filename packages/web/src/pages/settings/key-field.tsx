import type { ReactNode } from "react";
import { words } from "../../lib/language.ts";
import { Checkbox, Input, Select } from "../../ui/field.tsx";
import type { ConfigProblem } from "./config-change.tsx";
import styles from "./settings.module.css";
import { HIDDEN, type Values } from "./values.ts";

export interface Field {
  key: string;
  label: string;
  kind: "secret" | "text" | "number" | "boolean" | "choice" | "list";
  hint?: ReactNode;
  choices?: string[];
  default?: unknown;
  needed?: boolean;
}

/** What has been typed, by key. A key that is absent is untouched, and null removes a secret. */
export type Typed = Record<string, string | null | undefined>;

const text = words({
  kept: ["Saved. Type to replace it", "已保存，输入以替换"],
  removed: ["Will be removed", "将被删除"],
  remove: [(label: string) => `Remove the saved ${label}`, (label) => `删除已保存的 ${label}`],
  usual: ["Default", "默认"],
});

/** The touched keys as the config has them, with null for one that is emptied. */
export function keysFrom(fields: Field[], typed: Typed, saved: Values): Values {
  const touched = fields.flatMap(({ key, kind }): [string, unknown][] => {
    const input = typed[key] === null ? null : typed[key]?.trim();
    if (input === undefined || input === asText(saved[key])) return [];
    if (input === "" && kind === "secret" && saved[key] === HIDDEN) return [];
    if (!input) return saved[key] === undefined ? [] : [[key, null]];
    if (kind === "list") return [[key, input.split(/\s*[,，;\n]\s*/).filter(Boolean)]];
    if (kind === "boolean") return [[key, input === "true"]];
    return [[key, kind === "number" && /^-?\d+(\.\d+)?$/.test(input) ? Number(input) : input]];
  });
  return Object.fromEntries(touched);
}

function asText(value: unknown): string {
  return Array.isArray(value) ? value.join(", ") : String(value ?? "");
}

interface KeyFieldsProps {
  fields: Field[];
  saved: Values;
  typed: Typed;
  onType(typed: Typed): void;
  problems: ConfigProblem[] | undefined;
  /** What a problem's key has before a field's. */
  prefix: string;
}

export function isAbout(problem: ConfigProblem, key: string): boolean {
  return problem.key === key || problem.key.startsWith(`${key}[`);
}

export function KeyFields({ fields, saved, typed, onType, problems, prefix }: KeyFieldsProps): ReactNode {
  return fields.map((field) => {
    const problem = problems?.find((each) => isAbout(each, prefix + field.key));
    return (
      <KeyField
        key={field.key}
        field={field}
        saved={saved[field.key]}
        typed={typed[field.key]}
        onType={(value) => onType({ ...typed, [field.key]: value })}
        error={problem && `${field.label} ${problem.message}`}
      />
    );
  });
}

interface KeyFieldProps {
  field: Field;
  saved: unknown;
  typed: Typed[string];
  onType(value: Typed[string]): void;
  error: string | undefined;
}

function KeyField({ field, saved, typed, onType, error }: KeyFieldProps): ReactNode {
  const { label, hint, kind, choices = [], needed } = field;
  const isKept = kind === "secret" && saved === HIDDEN;
  const value = typed === null ? "" : (typed ?? (isKept ? "" : asText(saved)));
  const control = {
    label,
    hint,
    error,
    value,
    onChange: (event: { target: { value: string } }) => onType(event.target.value),
  };
  // Any value may be a reference, which only a text field can show.
  const isReference = asText(saved).includes("${");

  if (kind === "boolean" && !isReference) {
    const checked = (value || asText(field.default)).toLowerCase() === "true";
    return (
      <div className={styles.noted}>
        <Checkbox label={label} checked={checked} onChange={({ target }) => onType(String(target.checked))} />
        {(error ?? hint) && <small>{error ?? hint}</small>}
      </div>
    );
  }
  if (kind === "choice" && !isReference) {
    const chosen = choices.find((choice) => choice.toLowerCase() === (value || asText(field.default)).toLowerCase());
    return (
      <Select {...control} value={chosen ?? ""}>
        {field.default === undefined && <option value="">{text.usual}</option>}
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </Select>
    );
  }
  const input = (
    <Input
      {...control}
      type={kind === "secret" && !value.startsWith("${") ? "password" : "text"}
      inputMode={kind === "number" ? "decimal" : undefined}
      placeholder={isKept ? (typed === null ? text.removed : text.kept) : asText(field.default)}
      required={needed && !isKept}
      autoComplete={kind === "secret" ? "new-password" : "off"}
      autoCapitalize="off"
      spellCheck={false}
    />
  );
  if (!isKept || needed) return input;
  return (
    <div>
      {input}
      <Checkbox
        label={text.remove(label)}
        checked={typed === null}
        onChange={({ target }) => onType(target.checked ? null : undefined)}
      />
    </div>
  );
}
