import { homeFolder } from "@picofleet/config";
import { remoteAddress } from "./address.ts";
import type { Api, Connection } from "./client.ts";

/** On the deployment that PICOFLEET_URL names, or else on this machine's database, with or without a gateway. */
export async function withApi<Result>(work: (api: Api) => Promise<Result>): Promise<Result> {
  const { env } = process;
  const address = remoteAddress(env);
  const connection: Connection = address
    ? (await import("./remote.ts")).connectTo(address)
    : await (await import("./local.ts")).openLocally(homeFolder(env), env);
  return work(connection as Api).finally(() => connection.close());
}
