import { changeSettings, getSettings, replaceSettings } from "@picofleet/api";
import type { OutputOf } from "@picofleet/api/calls";
import { clip } from "@picofleet/protocol";
import { audit } from "@picofleet/store/console/audit";
import { type Context, type Route, route } from "./route.ts";

const MAX_KEYS_LENGTH = 2000;

type Edit = OutputOf<"PATCH /api/settings">;

export function settingsRoutes(): Route[] {
  return [
    route(getSettings, async (input, { live }) => (await live().settings()).read(input)),
    route(changeSettings, async (input, context) =>
      audited(await (await context.live().settings()).change(input), context),
    ),
    route(replaceSettings, async (input, context) =>
      audited(await (await context.live().settings()).replace(input), context),
    ),
  ];
}

async function audited(edit: Edit, { store, caller }: Context): Promise<Edit> {
  const detail = { keys: clip(edit.keys.join(", "), MAX_KEYS_LENGTH) };
  if (edit.outcome === "saved")
    await store.transaction((tx) => audit(tx, caller.id, { action: "config.change", detail }));
  return edit;
}
