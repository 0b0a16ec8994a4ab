import { mcpServerName } from "@picofleet/config";
import { OperatorError } from "@picofleet/protocol";
import { deleteCredential } from "@picofleet/store";
import { editConfig } from "../config/local-file.ts";
import { withoutServer } from "./edit.ts";
import { localConfig, localCredentials, localVault, serverNamed } from "./local.ts";
import { LOGIN } from "./tokens.ts";

export async function removeServer(typed: string): Promise<void> {
  const [name] = serverNamed(localConfig(), typed);
  await editConfig((text) => withoutServer(text, name), `delete the entry ${name} from the MCP servers.`);
  console.log(
    `Removed ${name}${(await forget(name)) ? " and its login" : ""}. Restart picofleet for chats to lose it.`,
  );
}

/** It works for a server that has left the config too. */
export async function logOut(typed: string): Promise<void> {
  const name = mcpServerName(typed);
  if (!(await forget(name))) throw new OperatorError(`No login is stored for ${JSON.stringify(typed)}.`);
  console.log(`Removed the login to ${name}. It stays valid until you revoke it there.`);
}

async function forget(server: string): Promise<boolean> {
  const rows = (await localCredentials()).filter(({ kind, name }) => kind === LOGIN && name.startsWith(`${server} `));
  for (const row of rows) await localVault().transaction((tx) => deleteCredential(tx, row));
  return rows.length > 0;
}
