import { configPath, homeFolder } from "@picofleet/config";
import { ConfigEditError, editConfigFile, type Source } from "@picofleet/config/edit";
import { OperatorError } from "@picofleet/protocol";
import { isCluster } from "../wiring/last-store.ts";

export function localSource(): Source {
  const { env } = process;
  const home = homeFolder(env);
  return { file: configPath(home, env), home, env };
}

/** `byHand` ends the sentence that tells what to do where the config is read-only. */
export async function editConfig(edit: (text: string) => string, byHand: string): Promise<void> {
  try {
    await editConfigFile(localSource(), edit);
  } catch (cause) {
    if (!(cause instanceof ConfigEditError && cause.reason === "read-only")) throw cause;
    const where = isCluster(process.env) ? "In the config that you deploy" : "In that file";
    throw new OperatorError(`${cause.message} ${where}, ${byHand}`, { cause });
  }
}
