// The questions come from the platform's schema, and so does what is said about a wrong answer.
import { log, multiselect, select } from "@clack/prompts";
import type { AccountType } from "@picofleet/config";
import {
  type AccountField,
  accountFields,
  fileValues,
  type Json,
  type Source,
  typedValue,
  valueAt,
} from "@picofleet/config/edit";
import { problemsOf } from "../config/local-file.ts";
import { shippedFile } from "../installation.ts";
import { type AccountPlan, accountAddition, accountsIn, logsInByQr, valuesFromEnvironment } from "./add-account.ts";
import { currentText } from "./addition.ts";
import { answer, askText, isBaseUrl, matching, type Terminal } from "./prompts.ts";

const SENDERS: AccountField = {
  key: "allow_from",
  description: "Who may write to it, with commas between. The others get a pairing code.",
  kind: "list",
  needed: false,
};

/** `earlier` are the answers that failed their check. They are offered again. */
export async function askForAccount(
  type: AccountType,
  source: Source,
  terminal: Terminal,
  earlier?: AccountPlan,
): Promise<AccountPlan> {
  const text = currentText(source) ?? "{}";
  const name = earlier?.name ?? (await askForName(type, Object.keys(accountsIn(text)), terminal));
  const plan: AccountPlan = { type, name, values: { ...earlier?.values } };
  const { values } = plan;
  const settled = new Set<string>();
  if (!earlier) log.info(`How to make the bot: ${shippedFile(`docs/channels/${type}.md`)}`, terminal);
  if (!earlier && name === type) {
    for (const [key, { variable, value }] of Object.entries(valuesFromEnvironment(type, source.env))) {
      log.info(`${key} comes from ${variable}.`, terminal);
      values[key] = value;
      settled.add(key);
    }
  }

  async function ask(field: AccountField): Promise<void> {
    const problemWith = (value: Json): string | undefined => {
      const edited = accountAddition({ ...plan, values: { ...values, [field.key]: value } }, source).edit(text);
      const pattern = new RegExp(` channels\\.${name}\\.${field.key}(?:\\[\\d+\\])? (.*)`);
      const found = problemsOf(edited, source)
        .map((problem) => pattern.exec(problem)?.[1])
        .find(Boolean);
      return found && `That ${found}`;
    };
    const value = await askForField(field, values[field.key], problemWith, terminal);
    if (value === undefined || value === field.default) delete values[field.key];
    else values[field.key] = value;
    settled.add(field.key);
  }
  const open = (): AccountField[] => accountFields(type, values).filter(({ key }) => !settled.has(key));
  async function askForNeeded(): Promise<void> {
    for (let field = open().find(isDue); field; field = open().find(isDue)) await ask(field);
  }
  const isDue = ({ key, needed }: AccountField): boolean => needed || values[key] !== undefined;

  const mode = open().find(({ key }) => key === "mode");
  if (mode) await ask({ ...mode, description: "How it connects. Its page in the manual compares the ways." });
  // The keys of another mode would be refused.
  if (earlier && values.mode !== earlier.values.mode) for (const { key } of open()) delete values[key];
  await askForNeeded();
  // Before the check, since a token for a server of one's own must not be tried at the usual one.
  for (const field of await chooseOthers(open(), terminal)) await ask(field);
  await askForNeeded();
  if (!logsInByQr(type) && !settled.has(SENDERS.key)) await ask(SENDERS);
  if (values.mode === "webhook" && !valueAt(fileValues(text), ["webhooks", "public_url"])) {
    const message = "The public HTTPS address that leads to picofleet's webhook port";
    plan.publicUrl = await askText({ message, usual: earlier?.publicUrl, problemWith: isBaseUrl }, terminal);
  }
  return plan;
}

async function askForName(type: AccountType, taken: string[], terminal: Terminal): Promise<string> {
  if (!taken.includes(type)) return type;
  const wellFormed = matching(/^[\w-]{1,64}$/, "Use up to 64 letters, digits, _ and -.");
  const problemWith = (typed: string): string | undefined =>
    taken.includes(typed.toLowerCase())
      ? 'That name is taken. "picofleet config set" changes an account.'
      : wellFormed(typed);
  return (
    await askText({ message: `There is a ${type} account already. A name for this one`, problemWith }, terminal)
  ).toLowerCase();
}

async function chooseOthers(fields: AccountField[], terminal: Terminal): Promise<AccountField[]> {
  if (fields.length === 0) return [];
  const options = fields.map((value) => {
    const usual = String(value.default ?? "");
    return { value, label: usual ? `${value.key}: ${usual}` : value.key, hint: value.description };
  });
  return answer(
    multiselect({
      ...terminal,
      message: "Change any of these? (Space to pick, Enter to go on)",
      options,
      required: false,
    }),
  );
}

/** `undefined` leaves the key out. */
async function askForField(
  field: AccountField,
  earlier: Json | undefined,
  problemWith: (value: Json) => string | undefined,
  terminal: Terminal,
): Promise<Json | undefined> {
  const { key, kind, needed, description } = field;
  const message = `${key}: ${description}`;
  if (kind === "choice" || kind === "boolean") {
    const options = (field.choices ?? [true, false]).map((value) => ({ value: value as string, label: String(value) }));
    return answer(select({ ...terminal, message, options, initialValue: (earlier ?? field.default) as string }));
  }
  const isSecret = kind === "secret";
  const read = (typed: string): Json | undefined =>
    typed ? typedValue(["channels", "any", key], typed) : isSecret ? earlier : undefined;
  const onEnter =
    isSecret && earlier ? " (Enter to keep it)" : !needed && !(earlier ?? field.default) ? " (Enter for none)" : "";
  const typed = await askText(
    {
      message: message + onEnter,
      hidden: isSecret,
      usual: isSecret ? undefined : String(earlier ?? field.default ?? ""),
      problemWith(each) {
        const value = read(each);
        return value === undefined ? (needed ? "This one is needed." : undefined) : problemWith(value);
      },
    },
    terminal,
  );
  return read(typed);
}
