export type Path = (string | number)[];
export type Values = Record<string, unknown>;

/** What the API gives in place of a secret. */
export const HIDDEN = "<hidden>";

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce<unknown>((value, step) => (value as Values | null | undefined)?.[step], root);
}

/** An object, also where the file has something else. */
function sectionAt(root: unknown, path: Path): Values {
  const value = valueAt(root, path);
  return typeof value === "object" && value !== null ? (value as Values) : {};
}

export function modelsIn(values: Values): Values[] {
  const models = sectionAt(values, ["model_list"]);
  return Object.keys(models).map((index) => sectionAt(models, [index]));
}

export function accountsIn(values: Values): { name: string; type: string; keys: Values }[] {
  return Object.keys(sectionAt(values, ["channels"])).map((name) => {
    const keys = sectionAt(values, ["channels", name]);
    return { name, type: String(keys.type ?? name).toLowerCase(), keys };
  });
}

/** As the API names the key of a problem. */
export function keyOf(path: Path): string {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : index > 0 ? `.${step}` : step)).join("");
}

/** `base`, or `base-2` and so on. */
export function freeName(base: string, taken: string[]): string {
  let name = base;
  for (let number = 2; taken.includes(name); number++) name = `${base}-${number}`;
  return name;
}
