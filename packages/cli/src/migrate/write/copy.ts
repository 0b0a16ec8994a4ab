import { randomUUID } from "node:crypto";
import { chmod, copyFile, mkdir, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";

/**
 * `target` appears whole or not at all. `files` are relative, and "" stands for `from` itself. The copy is made in
 * `scratch`, where no sandbox can put a link in its way.
 */
export async function copyInto(from: string, files: string[], target: string, scratch: string): Promise<void> {
  const draft = join(scratch, `.import-${randomUUID()}`);
  try {
    for (const file of files) {
      const copy = join(draft, file);
      await mkdir(dirname(copy), { recursive: true, mode: 0o700 });
      await copyFile(join(from, file), copy);
      await chmod(copy, (await stat(copy)).mode & 0o100 ? 0o700 : 0o600);
    }
    await mkdir(dirname(target), { recursive: true, mode: 0o700 });
    await rename(draft, target);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
