// Bundles the product. Each dynamic import becomes a chunk that is loaded only when it is needed.

import { chmodSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildWebApp } from "@picofleet/web/build";
import { build, type Plugin } from "rolldown";
import { TRIMMING } from "./trimming.ts";

/**
 * To the shell this starts Node, and to Node it is a string and a comment. `env -S` would do, but busybox lacks it.
 * One helper thread in place of four saves memory, since each keeps an arena. So does a small young generation; below
 * 4 MiB it costs throughput. Every Node knows these flags.
 */
const LAUNCHER = '#!/bin/sh\n":" //; exec node --max-semi-space-size=4 --v8-pool-size=1 --expose-gc -- "$0" "$@"';

/** The gRPC exporter loads its library under another name for `require`, which the bundler would not follow. */
const bundledGrpc: Plugin = {
  name: "bundled-grpc",
  transform: {
    filter: { id: /\/otlp-grpc-exporter-base\/.*\.mjs$/ },
    handler: (code) => code.replaceAll('__require("@grpc/grpc-js")', 'require("@grpc/grpc-js")'),
  },
};

async function thirdPartyNotices(dist: string): Promise<Plugin> {
  const { default: license } = await import("rollup-plugin-license");
  const thirdParty = { multipleVersions: true, output: join(dist, "THIRD-PARTY-NOTICES.txt") };
  return license({ cwd: join(import.meta.dirname, "../.."), thirdParty }) as Plugin;
}

/** Earlier builds' chunks stay, since a gateway that is still running may yet load one of them. */
export async function bundle(dist: string, { release }: { release: boolean }): Promise<void> {
  await Promise.all([bundleCommand(dist, release), buildWebApp(join(dist, "web"), release)]);
}

async function bundleCommand(dist: string, release: boolean): Promise<void> {
  await build({
    input: { picofleet: join(import.meta.dirname, "src/picofleet.ts") },
    platform: "node",
    // Its CommonJS build cannot be shaken, and holds the client of every Lark API.
    resolve: { alias: { "@larksuiteoapi/node-sdk": "@larksuiteoapi/node-sdk/es/index.js" } },
    // The Copilot SDK, with its runtime, is over 200 MiB. Those who want it install it beside the product.
    // So do those who want a driver for hardware, each of which is a native addon.
    external: ["pg-native", "@github/copilot-sdk", "serialport", "i2c-bus", "spi-device"],
    transform: { define: { IS_RELEASE: `${release}` } },
    plugins: [...TRIMMING, bundledGrpc, ...(release ? [await thirdPartyNotices(dist)] : [])],
    experimental: { chunkOptimization: { avoidRedundantChunkLoads: false } },
    // It would be left for Node to find, and an installed copy has no node_modules.
    onLog: (level, log, report) => report(log.code === "UNRESOLVED_IMPORT" ? "error" : level, log),
    output: {
      dir: dist,
      // An ES module that imports node:http reads its lazy getters, and so loads all of undici.
      format: "cjs",
      dynamicImportInCjs: false,
      // V8 keeps source text in memory, at two bytes a character unless all of it is ASCII. Names stay, for stacks.
      minify: { compress: false, mangle: false, codegen: { removeWhitespace: true, asciiOnly: true } },
      comments: { legal: true, annotation: false, jsdoc: false },
      postBanner: ({ isEntry }) => (isEntry ? LAUNCHER : ""),
    },
  });
  writeFileSync(join(dist, "package.json"), '{ "type": "commonjs" }\n');
  chmodSync(join(dist, "picofleet.js"), 0o755);
}

if (realpathSync(process.argv[1] ?? ".") === import.meta.filename) {
  await bundle(join(import.meta.dirname, "dist"), { release: false });
}
