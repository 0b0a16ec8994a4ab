import { ACCOUNT_TYPES, parseConfig } from "@picofleet/config";
import { accountFields } from "@picofleet/config/edit";
import { expect, it, vi } from "vitest";
import { keysFrom } from "../../packages/web/src/pages/settings/key-field.tsx";
import { PLATFORMS } from "../../packages/web/src/pages/settings/platforms.ts";

vi.hoisted(() => vi.stubGlobal("localStorage", { getItem: () => "en" }));

/** What a person would type where digits, which must stay text, will not do. */
const TYPED = {
  ...{ "feishu app_id": "cli_0123456789abcdef", address: "bot@example.test", nick: "pico" },
  ...{ ws_url: "ws://127.0.0.1:1", bridge_url: "ws://127.0.0.1:1", host: "127.0.0.1" },
  ...{ "email allow_from": "me@example.test", "maixcam allow_from": "192.168.1.50， 192.168.1.51" },
};

const BASE = {
  version: 1,
  model_list: [{ model_name: "main", model: "openai/test" }],
  webhooks: { public_url: "https://bot.example.test" },
};
const FORMS = ACCOUNT_TYPES.flatMap((type) =>
  (accountFields(type).find(({ key }) => key === "mode")?.choices ?? [""]).map((mode) => [type, mode]),
);

it("offers every chat app", () => expect(Object.keys(PLATFORMS).sort()).toEqual([...ACCOUNT_TYPES].sort()));

it.each(FORMS)("makes a config that loads of the needed fields of %s %s", (type, mode) => {
  const fields = [...accountFields(type, { mode: mode || undefined }), { key: "allow_from", kind: "list" }];
  const typed = fields.map(({ key, needed }) => [
    key,
    TYPED[`${type} ${key}`] ?? (needed ? ` ${TYPED[key] ?? "12345"} ` : ""),
  ]);
  const keys = keysFrom(fields, { ...Object.fromEntries(typed), mode }, {});
  const text = JSON.stringify({ ...BASE, channels: { [type]: keys } });
  const { channels } = parseConfig(text, { file: "config.json", home: "/home", env: {} });
  expect(channels[type]).toMatchObject({ type, ...(mode && { mode }) });
});
