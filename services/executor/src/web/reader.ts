import type { WebSettings } from "@picofleet/config";
import { type Fetched, fetchPublic, isListed, type Route } from "@picofleet/network/public";
import { clip } from "@picofleet/protocol";
import type { Confine } from "../tools/confine.ts";
import { pageOf } from "../tools/page.ts";
import { ToolError } from "../tools/tool.ts";
import { asData } from "./as-data.ts";
import { textOf } from "./content.ts";
import { saveDownload } from "./save.ts";

const ACCEPT = "text/markdown, text/html;q=0.9, */*;q=0.8";
const MAX_KEPT = 64;
const MAX_KEPT_BYTES = 16 * 2 ** 20;
const KEPT_MS = 600_000;
const ERROR_LENGTH = 500;

interface Page {
  text: Buffer;
  /** Lines of our own about it. */
  notes: string[];
  readAt: number;
}

/** Keeps long pages for a while, each for its own scope, so that an offset means what it did when it was given. */
export class WebReader {
  readonly #web: WebSettings;
  readonly #route: Route;
  readonly #confine: Confine;
  readonly #kept = new Map<string, Page>();

  constructor(web: WebSettings, route: Route, confine: Confine) {
    this.#web = web;
    this.#route = { ...route, isTrusted: (url) => isListed(web.allow_hosts, url) };
    this.#confine = confine;
  }

  async read(
    scope: string,
    { url, offset, max_bytes }: { url: string; offset: number; max_bytes: number },
    signal: AbortSignal,
  ): Promise<string> {
    const key = `${scope} ${url}`;
    let page = this.#kept.get(key);
    if (!page || offset === 0 || Date.now() - page.readAt > KEPT_MS) {
      this.#kept.delete(key);
      const address = withScheme(url);
      const fetched = await this.#fetch(address, signal);
      const content = await textOf(fetched, signal);
      if (fetched.status < 200 || fetched.status > 299) throw refusal(fetched, content?.text);
      if (!content) return this.#save(scope, fetched, signal);
      const notes = [];
      if (fetched.url.href !== URL.parse(address)?.href) notes.push(`[Redirected to ${clip(fetched.url.href, 500)}]`);
      if (content.isCut) notes.push("[The page is too large or too deeply nested, so only its start was read.]");
      page = { text: Buffer.from(content.text), notes, readAt: Date.now() };
      if (page.text.length > max_bytes) this.#keep(key, page);
    }
    const { text, notes } = page;
    if (text.length === 0) return [...notes, "The page has no text. It may need JavaScript to show any."].join("\n");
    const part = pageOf(text.subarray(offset, offset + max_bytes + 1), offset, text.length, max_bytes);
    // The line that says where to go on is ours, so it stands outside the mark.
    const end = text.length > offset + max_bytes ? part.lastIndexOf("\n") : part.length;
    return [...notes, asData(part.slice(0, end)) + part.slice(end)].join("\n");
  }

  forget(): void {
    this.#kept.clear();
  }

  #fetch(address: string, signal: AbortSignal): Promise<Fetched> {
    const limits = { maxBytes: this.#web.max_mb * 2 ** 20, timeoutMs: Math.ceil(this.#web.timeout_seconds * 1000) };
    return fetchPublic(address, { ...this.#route, ...limits, mayCut: true, headers: { accept: ACCEPT }, signal });
  }

  async #save(scope: string, fetched: Fetched, signal: AbortSignal): Promise<string> {
    if (fetched.isCut) {
      throw new ToolError(`This is not text, and is larger than ${this.#web.max_mb} MiB (tools.web.max_mb).`);
    }
    const path = await saveDownload(this.#confine, scope, fetched, signal);
    // The worker knows a download by this sentence, and reads the file if it is a document.
    return `This is not text, so its ${fetched.body.length} bytes were saved as ${path}.`;
  }

  #keep(key: string, page: Page): void {
    this.#kept.set(key, page);
    let bytes = [...this.#kept.values()].reduce((sum, { text }) => sum + text.length, 0);
    for (const [oldest, { text }] of this.#kept) {
      if (bytes <= MAX_KEPT_BYTES && this.#kept.size <= MAX_KEPT) return;
      this.#kept.delete(oldest);
      bytes -= text.length;
    }
  }
}

/** People, and so models, write `example.com/page`. */
function withScheme(address: string): string {
  return /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i.test(address) ? address : `https://${address}`;
}

function refusal({ url, status }: Fetched, text: string | undefined): ToolError {
  const detail = text ? `\n${asData(clip(text, ERROR_LENGTH))}` : "";
  return new ToolError(`${url.host} answered HTTP ${status}.${detail}`);
}
