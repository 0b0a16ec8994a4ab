import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** Below the range that the kernel hands out, so no other socket is given one while its server is down. */
const [FIRST_PORT, LAST_PORT] = [20_000, 32_000];

/** Different free ports on loopback, for servers that must come back where they were. */
export async function freePorts(count: number): Promise<number[]> {
  const ports = new Set<number>();
  while (ports.size < count) {
    const port = randomInt(FIRST_PORT, LAST_PORT);
    const server = createServer();
    try {
      await once(server.listen(port, "127.0.0.1"), "listening");
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") continue;
      throw error;
    }
    await once(server.close(), "close");
    ports.add(port);
  }
  return [...ports];
}

/** Without it, a first run with no model would find and load an Ollama on the machine that runs the tests. */
export async function withoutOllama(): Promise<{ OLLAMA_HOST: string }> {
  return { OLLAMA_HOST: `127.0.0.1:${(await freePorts(1))[0]}` };
}
