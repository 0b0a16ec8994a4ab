import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import react from "@vitejs/plugin-react";
import { build } from "vite";

/** Earlier builds' files stay, since a page that is still open may yet load one of them. */
export async function buildWebApp(folder: string, release: boolean): Promise<void> {
  // Vite would make React's slow development build, and `./run` sets this to install the tools.
  process.env.NODE_ENV = "production";
  await build({
    root: import.meta.dirname,
    configFile: false,
    plugins: [react()],
    logLevel: "warn",
    build: {
      outDir: folder,
      emptyOutDir: false,
      // The page's policy allows no data: addresses.
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      license: release && { fileName: "THIRD-PARTY-NOTICES.md" },
    },
  });
  const assets = join(folder, "assets");
  const names = new Set(readdirSync(assets));
  for (const name of names) {
    if (!/\.(js|css)$/.test(name) || names.has(`${name}.gz`)) continue;
    writeFileSync(join(assets, `${name}.gz`), gzipSync(readFileSync(join(assets, name))));
  }
}
