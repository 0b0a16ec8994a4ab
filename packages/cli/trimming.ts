// Plugins that keep unused parts of libraries out of the bundle, since whatever is loaded stays in memory.
import type { Plugin } from "rolldown";

const USED_RESOURCES = ["chat", "responses", "audio", "embeddings"];
const RESOURCE_LINE = /this\.(\w+) = new API\.\w+\(this\);|^OpenAI\.(\w+) = \2;$/gm;

/**
 * OpenAI's client builds every part of that company's API, and each gateway would keep them all in memory.
 * Without the lines that name them, the rest are shaken out. If the SDK changes its shape, they simply stay.
 */
const leanOpenAi: Plugin = {
  name: "lean-openai",
  transform: {
    filter: { id: /\/openai\/(client|resources\/.*)\.mjs$/ },
    handler(code, id) {
      if (!id.endsWith("/openai/client.mjs")) return { code, moduleSideEffects: false };
      return code.replace(RESOURCE_LINE, (line, field) => (USED_RESOURCES.includes(field) ? line : ""));
    },
  },
};

/** The Slack channel brings its own receiver. Bolt's would bring Express and a second WebSocket client. */
const leanBolt: Plugin = {
  name: "lean-bolt",
  load: {
    filter: { id: /\/@slack\/bolt\/dist\/receivers\/(Express|HTTP|SocketMode|AwsLambda)Receiver\.js$/ },
    handler: () => "module.exports = class {};",
  },
};

/** The Discord channel brings its own transport, and the library's build for browsers is the same without undici. */
const leanDiscord: Plugin = {
  name: "lean-discord",
  load: {
    filter: { id: /\/@discordjs\/rest\/dist\/index\.mjs$/ },
    handler: () => 'export * from "./web.mjs";',
  },
};

/** Zod's reader of JSON Schemas copies every kind of schema into one object, so none could be shaken out. */
const leanZod: Plugin = {
  name: "lean-zod",
  transform: {
    filter: { id: /\/zod\/v4\/classic\/from-json-schema\.js$/ },
    handler: (code) => code.replace(/^const z = \{[^}]*\};$/m, 'import * as z from "./external.js";'),
  },
};

export const TRIMMING: Plugin[] = [leanOpenAi, leanBolt, leanDiscord, leanZod];
