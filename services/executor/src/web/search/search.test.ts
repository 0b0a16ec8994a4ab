import { describe, expect, it } from "vitest";
import { servedShard } from "../../executor.test-support.ts";
import { ONLY_SITE, startSite, webSettings } from "../site.test-support.ts";
import { search } from "./search.ts";

const QUERY = "C++ & 日本?";
const KEY = "key-1234";

/** The provider is on loopback, which the policy refuses. */
async function setUp(provider, answer) {
  const requests = [];
  const site = await startSite((response, { method, url, headers }, body) => {
    const { pathname: path, searchParams } = new URL(url ?? "", "http://site.test");
    requests.push({ method, path, query: Object.fromEntries(searchParams), headers, body });
    const [status, content, more] = answer;
    response.writeHead(status, more).end(typeof content === "string" ? content : JSON.stringify(content));
  });
  const api_key = /brave|tavily/.test(provider) ? KEY : null;
  const web = webSettings({
    search: { provider, api_key, api_base: `http://127.0.0.1:${site.port}/`, max_results: 2 },
  });
  const context = { web, route: { policy: ONLY_SITE }, signal: new AbortController().signal };
  return { web, requests, run: (maxBytes = 16_000) => search(QUERY, maxBytes, context) };
}

const result = (href, title, snippet) => `<div class="result results_links web-result "><h2 class="result__title">
  <a rel="nofollow" class="result__a" href="${href}">${title}</a></h2><a class="result__url" href="${href}">host</a>
  ${snippet && `<a class="result__snippet" href="${href}">${snippet}</a>`}</div>`;
const wrapped = (url) => `//duckduckgo.com/l/?uddg=${encodeURIComponent(url)}&amp;rut=0a`;
const hits = (field, title, snippet) => [
  { title, url: "https://one.test/?a=1&b", [field]: snippet },
  { title: "Script", url: "javascript:go()" },
  { title: "Two", url: "https://two.test/", [field]: null },
  { title: "Three", url: "https://three.test/" },
];

describe.each([
  {
    provider: "duckduckgo",
    answer:
      result(wrapped("https://duckduckgo.com/y.js?ad_domain=shop.test"), "Buy", "Now") +
      result(wrapped("https://one.test/?a=1&b"), "One &amp; <b>only</b>", "It&#x27;s\n <b>first</b>") +
      result("https://two.test/", "Two", "") +
      result("https://three.test/", "Three", "Last"),
    nothing: '<div class="no-results">No results.</div>',
    request: { method: "POST", path: "/html/", body: `${new URLSearchParams({ q: QUERY })}` },
  },
  {
    provider: "brave",
    answer: { type: "search", web: { results: hits("description", "One &amp; only", "It&#x27;s <b>first</b>") } },
    nothing: { type: "search" },
    request: { path: "/res/v1/web/search", query: { q: QUERY, count: "2" }, headers: { "x-subscription-token": KEY } },
  },
  {
    provider: "tavily",
    answer: { results: hits("content", "One & only", "It's\nfirst") },
    nothing: { results: [] },
    request: {
      method: "POST",
      path: "/search",
      headers: { authorization: `Bearer ${KEY}`, "content-length": expect.any(String) },
      body: JSON.stringify({ query: QUERY, max_results: 2 }),
    },
  },
  {
    provider: "searxng",
    answer: { results: hits("content", "One & only", "It's first"), unresponsive_engines: [["bing", "timeout"]] },
    nothing: { results: [], unresponsive_engines: [] },
    request: { method: "GET", path: "/search", query: { q: QUERY, format: "json" } },
  },
])("$provider", ({ provider, answer, nothing, request }) => {
  it("is asked in its own way, and gives the same list as the others", async () => {
    const { run, requests } = await setUp(provider, [200, answer]);
    expect((await run()).split("\n").slice(1, -1).join("\n")).toBe(
      "1. One & only\nhttps://one.test/?a=1&b\nIt's first\n\n2. Two\nhttps://two.test/",
    );
    expect(requests).toMatchObject([request]);
    expect(await run(60)).not.toContain("Two");
  });

  it("tells no results from an answer that it cannot read", async () => {
    expect(await (await setUp(provider, [200, nothing])).run()).toBe("No results.");
    await expect((await setUp(provider, [200, "<p>Log in"])).run()).rejects.toThrow(
      "did not answer with search results",
    );
  });
});

it.each([
  ["duckduckgo", 202, "", "is throttling"],
  ["duckduckgo", 200, '<div class="anomaly-modal__title">Are you a bot?</div>', "is throttling"],
  ["brave", 429, "", "is throttling"],
  ["tavily", 401, KEY, /^Tavily answered HTTP 401. The operator has to check tools.web.search.$/],
  ["tavily", 432, "", "limit is used up"],
  ["searxng", 403, "", "search.formats"],
  ["searxng", 200, { results: [], unresponsive_engines: [["bing", "CAPTCHA"]] }, "1 of its engines did not answer"],
])("explains a refusal by %s with HTTP %i", async (provider, status, body, message) => {
  await expect((await setUp(provider, [status, body])).run()).rejects.toThrow(message);
});

it("trusts the configured server, but not where it redirects to", async () => {
  const other = await startSite((response) => response.end());
  const { run } = await setUp("searxng", [302, "", { location: `http://127.0.0.1:${other.port}/` }]);
  await expect(run()).rejects.toThrow("not on the public internet");
  expect(other.seen).toEqual([]);
});

it("runs on the executor, which refuses an empty query", async () => {
  const { web } = await setUp("tavily", [200, { results: hits("content", "One", "First") }]);
  const shard = await servedShard({ web, networkPolicy: ONLY_SITE });
  expect((await shard.call("web_search", { query: QUERY })).output).toMatch(/^<web_content .*\n1\. One/);
  expect((await shard.call("web_search", { query: " " })).output).toContain("Wrong arguments for web_search");
});
