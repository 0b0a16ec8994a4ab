import type { RunTool } from "./calls.ts";
import type { ExecutorOptions } from "./executor.ts";
import type { Confinement } from "./sandbox/confinement.ts";
import type { SandboxKind } from "./sandbox/sandbox.ts";
import type { Confine } from "./tools/confine.ts";

export interface ExtensionParts extends ExecutorOptions {
  kind: SandboxKind;
  confinement: Confinement;
  confine: Confine;
}

/** A family of tools, which is loaded when one of them is first called. */
export interface Extension {
  run: RunTool;
  stop(): Promise<void>;
}

const LOADERS: Record<string, (parts: ExtensionParts) => Promise<Extension>> = {
  web: async (parts) => (await import("./web/index.ts")).startWeb(parts),
  mcp: async (parts) => (await import("./mcp/index.ts")).startMcp(parts),
  skill: async (parts) => (await import("./skills/index.ts")).startSkills(parts),
  i2c: async (parts) => (await import("./devices/i2c.ts")).startI2c(parts),
  spi: async (parts) => (await import("./devices/spi.ts")).startSpi(parts),
  serial: async (parts) => (await import("./devices/serial.ts")).startSerial(parts),
};

/** A call goes to the family that its name begins with, as in `web_fetch`, and any other to `own`. */
export function withExtensions(own: RunTool, parts: ExtensionParts): Extension {
  const loaded = new Map<string, Promise<Extension>>();
  return {
    async run(request, signal, aboutToChange) {
      const [family = ""] = request.name.split("_");
      const load = Object.hasOwn(LOADERS, family) && LOADERS[family];
      if (!load) return own(request, signal, aboutToChange);
      const extension = loaded.get(family) ?? load(parts);
      loaded.set(family, extension);
      return (await extension).run(request, signal, aboutToChange);
    },
    async stop() {
      await Promise.allSettled([...loaded.values()].map(async (extension) => (await extension).stop()));
    },
  };
}
