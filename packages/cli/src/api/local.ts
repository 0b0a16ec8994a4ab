import { Readable } from "node:stream";
import { ApiError, type Route } from "@picofleet/api/calls";
import { type Config, loadConfig } from "@picofleet/config";
import { allRoutes, type Served, type Surroundings, theOperator } from "@picofleet/console/routes";
import { Refusal } from "@picofleet/protocol";
import { openStore } from "@picofleet/store";
import { createLogger } from "@picofleet/telemetry";
import { existingStore } from "../wiring/with-store.ts";
import { ApiRefusal, type Connection } from "./client.ts";

/** Runs the console's routes in this process, as the operator. */
export async function openLocally(home: string, env: NodeJS.ProcessEnv): Promise<Connection> {
  const log = createLogger({ level: "error" });
  const store = await openStore({ ...existingStore(home, env), poolSize: 1 }, log, AbortSignal.abort());
  const routes = new Map(allRoutes().map((route) => [route.endpoint.route, route]));
  const config = whenFirstRead(() => loadConfig(home, env));
  const surroundings: Surroundings = { home, config, store, log, publish: () => undefined, live: refuse, http: refuse };

  async function call(route: Route, input: object = {}): Promise<unknown> {
    const { run } = routes.get(route) ?? refuse();
    try {
      return await run(input, { ...surroundings, caller: await store.transaction(theOperator) });
    } catch (error) {
      if (error instanceof ApiError) throw new ApiRefusal(error.status, error.message);
      throw error instanceof Refusal ? new ApiRefusal(400, error.message) : error;
    }
  }

  return {
    call,
    async download(route, input) {
      const { body } = (await call(route, input)) as Served;
      return body instanceof Readable ? body : Readable.from([body]);
    },
    close: () => store.close(),
  };
}

function refuse(): never {
  throw new ApiRefusal(503, "This needs a running console. Set PICOFLEET_URL and PICOFLEET_TOKEN to reach one.");
}

/** A broken config stops only a route that looks into it. */
function whenFirstRead(load: () => Config): Config {
  const config = {} as Config;
  const loaded = (): Config => (Object.keys(config).length > 0 ? config : Object.assign(config, load()));
  return new Proxy(config, {
    get: (_, key) => Reflect.get(loaded(), key),
    ownKeys: () => Reflect.ownKeys(loaded()),
  });
}
