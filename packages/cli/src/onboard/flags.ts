// Onboarding for a script. Everything is tried before anything is written.
import { ACCOUNT_TYPES, type Env } from "@picofleet/config";
import { accountFields, type Json, type Source, typedValue, valueKind } from "@picofleet/config/edit";
import { providerNamed, providers } from "@picofleet/models";
import { messageOf, OperatorError, printable } from "@picofleet/protocol";
import { readKey } from "../auth/read-key.ts";
import { typedPath } from "../config/typed-path.ts";
import { detectModel } from "../first-run/detect.ts";
import { providerAccess } from "../first-run/environment.ts";
import type { ModelPlan } from "../first-run/plan.ts";
import { COMMAND } from "../installation.ts";
import { withProgress } from "../terminal/progress.ts";
import { readHidden } from "../terminal/read-input.ts";
import { UsageError } from "../usage-error.ts";
import {
  type AccountPlan,
  accountAddition,
  accountsIn,
  logsInByQr,
  nextStep,
  valuesFromEnvironment,
} from "./add-account.ts";
import { type ModelUse, modelAddition } from "./add-model.ts";
import { configWith, currentText, save } from "./addition.ts";

export interface Flags {
  model?: string;
  apiBase?: string;
  keyEnv?: string;
  keyStdin?: boolean;
  use?: ModelUse;
  channel?: string;
  name?: string;
  set?: string[];
  check: boolean;
}

export async function onboardByFlags(source: Source, flags: Flags): Promise<void> {
  checkUsage(flags, source);
  const account = flags.channel === undefined ? undefined : await accountFrom(flags.channel, flags, source);
  const model = flags.model === undefined ? undefined : await modelFrom(flags.model, flags, source.env);
  const forModel = model ? [modelAddition(model, flags.use ?? "main", source)] : [];
  const additions = account ? [...forModel, accountAddition(account, source)] : forModel;
  const config = configWith(source, additions);

  const checked = !flags.check ? [] : account && logsInByQr(account.type) ? forModel : additions;
  const results = await withProgress("Trying the keys", Promise.allSettled(checked.map(({ check }) => check(config))));
  for (const [index, result] of results.entries()) {
    const found =
      result.status === "rejected"
        ? `failed. ${messageOf(result.reason)}`
        : [result.value.detail, result.value.warning].filter(Boolean).join(". ");
    console.error(printable(`Tried ${checked[index]?.title}: ${found}`));
  }
  if (results.some(({ status }) => status === "rejected")) {
    throw new OperatorError("Nothing was written. --no-check saves it as it is.");
  }
  await save(source, additions);
  console.log(printable(`Saved ${additions.map(({ title }) => title).join(" and ")} in ${source.file}.`));
  console.log(`Start picofleet with "${COMMAND} gateway", or restart it if it is running.`);
  const next = account && nextStep(account);
  if (next) console.log(next);
}

function checkUsage({ model, apiBase, keyEnv, keyStdin, use, channel, name, set }: Flags, source: Source): void {
  if (model === undefined && (apiBase ?? keyEnv ?? keyStdin ?? use) !== undefined) {
    throw new UsageError("--api-base, --key-env, --key-stdin and --use go with --model.");
  }
  if (channel === undefined && (name ?? set) !== undefined) throw new UsageError("--name and --set go with --channel.");
  if (model === undefined && currentText(source) === undefined)
    throw new UsageError("A first config needs --model too.");
  if (
    (set ?? []).filter((pair) => /^[^=]*=-$/.test(pair)).length + Number(keyStdin ?? false) > 1 &&
    !process.stdin.isTTY
  ) {
    throw new UsageError("Standard input can carry one value. Give the others as '${NAME}'.");
  }
}

async function modelFrom(typed: string, flags: Flags, env: Env): Promise<ModelPlan> {
  const [prefix = "", ...rest] = typed.trim().split("/");
  const { protocol, provider } = providerNamed(prefix);
  if (!provider)
    throw new UsageError(`--model must be protocol/id. The protocols are ${Object.keys(providers).join(", ")}.`);
  const id = rest.join("/") || provider.suggestedModel;
  if (!id) throw new UsageError(`${provider.label} has no usual model. Write --model ${protocol}/ID.`);
  const model = `${protocol}/${id}`;
  const access = providerAccess(protocol, env);
  const apiBase = flags.apiBase?.trim().replace(/\/chat\/completions\/?$/, "") ?? access.apiBase;
  // The provider's key is not for a server that only speaks its protocol.
  const isProvidersOwn = flags.apiBase === undefined || !provider.apiBase;
  const key = (await keyFrom(flags)) ?? (isProvidersOwn ? access.key : undefined);
  if (protocol !== "ollama" || !flags.check || key) return { model, apiBase, key };
  const named = { ...env, PICOFLEET_MODEL: model, OLLAMA_HOST: apiBase ?? env.OLLAMA_HOST };
  return (await detectModel(named, [], console.error)) ?? { model, apiBase };
}

async function keyFrom({ keyEnv, keyStdin }: Flags): Promise<ModelPlan["key"]> {
  if (keyStdin) return { typed: await readKey("The model's key") };
  if (keyEnv === undefined) return undefined;
  const variable = /^\$?\{?([A-Z_][A-Z\d_]*)\}?$/.exec(keyEnv.trim())?.[1];
  if (!variable)
    throw new UsageError("--key-env takes a variable's name in capitals, not the key. For that, use --key-stdin.");
  return { variable };
}

async function accountFrom(typed: string, flags: Flags, source: Source): Promise<AccountPlan> {
  const type = ACCOUNT_TYPES.find((each) => each === typed.trim().toLowerCase());
  if (!type) throw new UsageError(`--channel must be one of ${ACCOUNT_TYPES.join(", ")}.`);
  const name = flags.name?.trim().toLowerCase() || type;
  const present = accountsIn(currentText(source))[name];
  // The variables are named after the type, so they are those of its first account.
  const found = name === type && !present ? valuesFromEnvironment(type, source.env) : {};
  const values: Record<string, Json> = Object.fromEntries(
    Object.entries(found).map(([key, { value }]) => [key, value]),
  );
  for (const pair of flags.set ?? []) {
    const [, key, text = ""] = /^([\w -]+)=(.*)$/s.exec(pair) ?? [];
    if (!key) throw new UsageError("Write it as --set KEY=VALUE.");
    const path = typedPath(`channels.${type}.${key}`);
    const isInput = text === "-";
    values[String(path.at(-1))] = typedValue(path, isInput ? await readHidden(key) : text);
    if (!isInput && valueKind(path) === "secret" && !text.includes("${")) {
      console.error(`Your shell's history now has that secret. --set ${key}=- reads it from standard input.`);
    }
  }
  const given = { ...present, ...values };
  const missing = accountFields(type, given).filter(({ key, needed }) => needed && given[key] === undefined);
  if (missing.length === 0) return { type, name, values };
  const lines = missing.map(({ key, description }) => `  --set ${key}=…  ${description}`);
  const orElse = name === type ? `, or as a variable such as ${`${type}_${missing[0]?.key}`.toUpperCase()}` : "";
  throw new UsageError([`The ${type} account needs more. Give each as an option${orElse}:`, ...lines].join("\n"));
}
