// Another program's settings, read leniently. What nobody has asked for is what was not carried over.

interface Layer {
  value: unknown;
  path: string;
  taken: Set<string>;
}

/** nanobot takes all of these. */
const [YES, NO] = [/^(true|yes|on|1|t|y)$/i, /^(false|no|off|0|f|n)$/i];

export function fold(name: string): string {
  return name.toLowerCase().replaceAll(/[\s_-]/g, "");
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isBlank(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.values(value).every(isBlank);
  return value === undefined || value === null || value === "";
}

function firstValue(layers: Layer[]): unknown {
  return layers.find(({ value }) => !isBlank(value))?.value;
}

function childOf({ value, path, taken }: Layer, key: string): Layer {
  return { value: (value as Record<string, unknown>)[key], path: path ? `${path}.${key}` : key, taken };
}

/** Keys match in camelCase and snake_case alike. Of several layers, or several names, the first with a value wins. */
export class Fields {
  readonly #layers: Layer[];

  private constructor(layers: Layer[]) {
    this.#layers = layers;
  }

  static of(value: unknown): Fields {
    return new Fields([{ value, path: "", taken: new Set() }]);
  }

  get path(): string {
    return this.#layers.at(-1)?.path ?? "";
  }

  get exists(): boolean {
    return this.#layers.some(({ value }) => !isBlank(value));
  }

  over(...others: Fields[]): Fields {
    return new Fields([this, ...others].flatMap((each) => each.#layers));
  }

  at(...path: string[]): Fields {
    const step = (layers: Layer[], name: string): Layer[] =>
      layers.flatMap((layer) => {
        const keys = isRecord(layer.value) ? Object.keys(layer.value) : [];
        const key = keys.includes(name) ? name : keys.find((each) => fold(each) === fold(name));
        return key === undefined ? [] : childOf(layer, key);
      });
    return new Fields(path.reduce(step, this.#layers));
  }

  /** Counts as carried over, with all below it. Without a name, it is this value itself. */
  take(...names: string[]): unknown {
    const layers = this.#named(names);
    for (const { path, taken } of layers) taken.add(path);
    return firstValue(layers);
  }

  #named(names: string[]): Layer[] {
    return names.length === 0 ? this.#layers : names.flatMap((name) => this.at(name).#layers);
  }

  /** A value that `read` makes nothing of is not taken, and so is listed. */
  #scalar<Value>(names: string[], read: (text: string) => Value | undefined): Value | undefined {
    const written = firstValue(this.#named(names));
    const value = written === undefined || typeof written === "object" ? undefined : read(String(written).trim());
    if (value !== undefined) this.take(...names);
    return value;
  }

  text(...names: string[]): string | undefined {
    const value = this.take(...names);
    return typeof value === "string" || typeof value === "number" ? String(value).trim() || undefined : undefined;
  }

  number(...names: string[]): number | undefined {
    return this.#scalar(names, (text) => (text && Number.isFinite(Number(text)) ? Number(text) : undefined));
  }

  flag(...names: string[]): boolean | undefined {
    return this.#scalar(names, (text) => (YES.test(text) ? true : NO.test(text) ? false : undefined));
  }

  /** One value stands for a list of one. */
  items(): Fields[] {
    const layer = this.#layers.find(({ value }) => !isBlank(value));
    if (!layer) return [];
    const each = Array.isArray(layer.value) ? Object.keys(layer.value).map((index) => childOf(layer, index)) : [layer];
    return each.map((item) => new Fields([item]));
  }

  texts(name: string): string[] {
    this.take(name);
    return this.at(name)
      .items()
      .flatMap((item) => item.text() ?? []);
  }

  /** For a list that means "none" when it is empty, and "all" when it is absent. */
  list(name: string): string[] | undefined {
    const layer = this.at(name).#layers.find(({ value }) => Array.isArray(value) || !isBlank(value));
    this.take(name);
    return layer && new Fields([layer]).items().flatMap((item) => item.text() ?? []);
  }

  entries(): [string, Fields][] {
    const keys = new Set(this.#layers.flatMap(({ value }) => (isRecord(value) ? Object.keys(value) : [])));
    return [...keys].map((key) => [key, this.at(key)]);
  }

  /** The paths of values that nothing took. A section of which nothing was taken is one path. */
  untaken(): string[] {
    function under(layer: Layer): string[] {
      const { value, path, taken } = layer;
      if (taken.has(path) || isBlank(value)) return [];
      const isTouched = path === "" || [...taken].some((each) => each.startsWith(`${path}.`));
      return isTouched ? Object.keys(Object(value)).flatMap((key) => under(childOf(layer, key))) : [path];
    }
    return this.#layers.flatMap(under);
  }
}
