import { parseConfig } from "@picofleet/config";
import { expect, it } from "vitest";
import { separateSecrets } from "./separate-secrets.ts";
import { fillVolumes } from "./volumes.ts";

it("gives a trigger's secret to the console alone, in a config that reads the same", () => {
  const secret = "typed-into-the-config";
  const file = {
    model_list: [{ model_name: "a", model: "x/y" }],
    triggers: { ci: { secret, prompt: "p", account: "terminal", chat: "default" } },
    devices: { usb: { account: "terminal", chat: "default" }, i2c: { a: { bus: 1, address: 72 } } },
  };
  const parse = (text: string, env = {}) => parseConfig(text, { file: "config.json", home: "/h", env });
  const config = parse(JSON.stringify(file));
  const volumes = fillVolumes(separateSecrets(config, {}), {}, {});
  expect(Object.keys(volumes).filter((name) => JSON.stringify(volumes[name]).includes(secret))).toEqual(["console"]);

  const contained = parse(volumes.config["config.json"], volumes.console);
  expect(contained.triggers.ci.secret.reveal()).toBe(secret);
  expect(contained.devices).toEqual(config.devices);
});

it("gives the OIDC client's secret to the console alone", () => {
  const oidc = { issuer: "https://id.example.com/app/", client_id: "app", client_secret: "typed-into-the-config" };
  const console = { public_url: "https://bot.example.com", oidc };
  const parse = (text: string, env = {}) => parseConfig(text, { file: "config.json", home: "/h", env });
  const config = parse(JSON.stringify({ model_list: [{ model_name: "a", model: "x/y" }], console }));
  const volumes = fillVolumes(separateSecrets(config, {}), {}, {});
  const holders = Object.keys(volumes).filter((name) => JSON.stringify(volumes[name]).includes(oidc.client_secret));
  expect(holders).toEqual(["console"]);

  const contained = parse(volumes.config["config.json"], volumes.console).console;
  expect(contained).toMatchObject({ public_url: console.public_url, oidc: { issuer: oidc.issuer } });
  expect(contained.oidc.client_secret.reveal()).toBe(oidc.client_secret);
});
