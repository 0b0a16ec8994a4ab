import { dismissRollback, getRestart, restart } from "@picofleet/api";
import { audit } from "@picofleet/store/console/audit";
import { type Route, route } from "./route.ts";

export function restartRoutes(): Route[] {
  return [
    route(getRestart, async (input, { live }) => (await live().settings()).restartState(input)),

    route(restart, async (_, { live, http, store, caller }) => {
      const { begin, ...answer } = (await live().settings()).prepareRestart();
      await store.transaction((tx) => audit(tx, caller.id, { action: "gateway.restart" }));
      // The answer has to be out before the listener closes.
      const { closed } = http();
      if (closed.aborted) begin();
      else closed.addEventListener("abort", begin);
      return answer;
    }),

    route(dismissRollback, async (_, { live }) => {
      (await live().settings()).dismissRollback();
      return {};
    }),
  ];
}
