import { readFileSync } from "node:fs";
import { oraclePath } from "../../oracles.ts";
import type { Call } from "../telegram.ts";

interface Shape {
  fields?: { name: string; types: string[]; required: boolean }[];
  subtypes?: string[];
  returns?: string[];
}

const PRIMITIVES: Record<string, (value: unknown) => boolean> = {
  Integer: Number.isInteger,
  Float: Number.isFinite,
  String: (value) => typeof value === "string",
  InputFile: (value) => String(value).startsWith("attach://"),
  Boolean: (value) => typeof value === "boolean",
};

/** Where the calls' parameters and results depart from the published Bot API. Needs the oracles. */
export function departuresFromSpec(calls: Call[]): string[] {
  const spec: Record<"methods" | "types", Record<string, Shape>> = JSON.parse(
    readFileSync(oraclePath("telegram-bot-api", "api.min.json"), "utf8"),
  );

  function checkAny(value: unknown, types: string[], path: string): string[] {
    const verdicts = types.map((type) => check(value, type, path));
    return verdicts.some((problems) => problems.length === 0) ? [] : verdicts.flat();
  }

  function check(value: unknown, type: string, path: string): string[] {
    const element = /^Array of (.+)/.exec(type)?.[1];
    if (element && Array.isArray(value)) return value.flatMap((item) => check(item, element, `${path}[]`));
    const shape = spec.types[type];
    if (shape?.subtypes) return checkAny(value, shape.subtypes, path);
    if (shape && typeof value === "object" && value) return checkFields(value, shape, path);
    return PRIMITIVES[type]?.(value) ? [] : [`${path} is not ${type}`];
  }

  function checkFields(value: object, { fields = [] }: Shape, path: string): string[] {
    const given = new Map(Object.entries(value).filter(([, content]) => content !== undefined));
    const missing = fields.filter(({ name, required }) => required && !given.has(name));
    return [
      ...missing.map(({ name }) => `${path}.${name} is missing`),
      ...[...given].flatMap(([name, content]) => {
        const field = fields.find((candidate) => candidate.name === name);
        return field ? checkAny(content, field.types, `${path}.${name}`) : [`${path}.${name} is unknown`];
      }),
    ];
  }

  return calls.flatMap(({ method, params, result }) => {
    if (method === "download") return [];
    const shape = spec.methods[method];
    if (!shape) return [`${method} is unknown`];
    const answered = result === undefined ? [] : checkAny(result, shape.returns ?? [], `${method}()`);
    return [...checkFields(params, shape, method), ...answered];
  });
}
