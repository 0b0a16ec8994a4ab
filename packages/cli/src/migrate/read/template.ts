import { join } from "node:path";
import { escapeReferences } from "@picofleet/config";
import { type Fields, isRecord } from "./fields.ts";
import type { Source } from "./source.ts";

/** What PicoClaw writes in its config for a secret that is in its other file. */
const ELSEWHERE = "[NOT_HERE]";
const MAX_SECRET_BYTES = 65_536;

/** A value, secret or not, as picofleet's config has to spell it. One that cannot be had becomes a reference to `variable`. */
export function templateOf(source: Source, field: Fields, variable: string): string | undefined {
  const name = variable.toUpperCase().replaceAll(/\W+/g, "_").replace(/^\d/, "_$&");
  const unreadable = (why: string): string => {
    source.leave("setting", `the secret ${field.path}`, `${why} The config names the variable ${name} in its place.`);
    return `\${${name}}`;
  };
  // OpenClaw's reference to a variable, a file or a program.
  if (isRecord(field.take())) {
    const id = field.text("id");
    return field.text("source") === "env" && id
      ? resolved(source, `\${${id}}`)
      : unreadable("It is in a secret store.");
  }
  const text = field.text();
  if (text === undefined || text === ELSEWHERE) return undefined;
  if (source.gateway !== "picoclaw") return resolved(source, text);
  const [, scheme, rest = ""] = /^(enc|file|env):\/\/(.*)/s.exec(text) ?? [];
  if (scheme === "env") return `\${${rest}}`;
  if (scheme === "enc") return unreadable("It is encrypted with your SSH key, which picofleet does not read.");
  if (!scheme) return escapeReferences(text);
  return secretIn(source, join(source.folder, rest)) ?? unreadable("Its file cannot be read.");
}

export function secretIn(source: Source, file: string): string | undefined {
  const text = source.text("setting", file, MAX_SECRET_BYTES)?.trim();
  return text ? escapeReferences(text) : undefined;
}

/** picofleet will not have the variables that the old gateway loaded by itself. Other references stay. */
export function resolved({ variables, usedVariables }: Source, template: string): string {
  return template.replaceAll(/\$\$\{|\$\{(\w+)\}/g, (whole, name?: string) => {
    const value = name && Object.hasOwn(variables, name) && variables[name];
    if (name) usedVariables.add(name);
    return value ? escapeReferences(value) : whole;
  });
}
