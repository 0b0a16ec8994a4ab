// The web build reads no environment and no credential files, and does not bring Google's auth library.
import { GoogleGenAI } from "@google/genai/web";
import { pooledFetch } from "@picofleet/network/fetch";
import { refusedWith } from "../errors.ts";
import type { Effort, Target, Wire } from "../wire.ts";
import { GeminiReader } from "./reader.ts";
import { geminiRequest } from "./request.ts";

/** People copy the address with its version, or that of the OpenAI-compatible endpoint. */
const VERSION = /\/(v1(?:alpha|beta)?)(?:\/openai|\/models)?\/*$/;

/** Gemini's own API. The SDK tries again only if it is given `retryOptions`. */
export function geminiWire(target: Target, effort: Effort): Wire {
  const { apiBase, apiKey } = target;
  const transport = pooledFetch(apiBase);
  const { models } = new GoogleGenAI({
    apiKey: apiKey ?? "unused",
    httpOptions: { baseUrl: apiBase.replace(VERSION, ""), apiVersion: VERSION.exec(apiBase)?.[1] ?? "v1beta" },
  });
  return {
    boundToPrefix: false,
    // The SDK has no `asResponse`. Its iterator reads nothing until it is asked, so the body is still ours to read.
    send(request, signal) {
      const { promise, resolve, reject } = Promise.withResolvers<Response>();
      async function fetch(url: string | URL | Request, init?: RequestInit): Promise<Response> {
        const headers = new Headers(init?.headers);
        if (!apiKey) headers.delete("x-goog-api-key");
        const response = await transport(url, { ...init, headers, signal });
        // The SDK's own error has lost the headers.
        if (!response.ok) throw await refusedWith(response);
        resolve(response);
        return response;
      }
      const { config, ...parameters } = geminiRequest(request, target, effort);
      models
        .generateContentStream({
          ...parameters,
          config: { ...config, automaticContinuation: false, httpOptions: { fetch } },
        })
        .catch(reject);
      return promise;
    },
    reader: (answer) => new GeminiReader(target.id, answer),
  };
}
