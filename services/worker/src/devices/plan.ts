// From a model's arguments to the bytes that go to a device, and whether that is a write.
import type { DeviceKind, DevicesSettings } from "@picofleet/config";
import { type DeviceCall, MAX_LISTEN_SECONDS, Refusal } from "@picofleet/protocol";
import * as z from "zod";
import { optionalText, readArguments } from "../tools/arguments.ts";

/** An approver has to be able to read it. */
const MAX_SENT_BYTES = 1024;
/** SMBus's limit for a block. */
const MAX_I2C_READ_BYTES = 32;
const USUAL_SECONDS = 2;

export type Plan = { type: "list" } | { type: "read" | "write"; call: z.input<typeof DeviceCall> };

const hex = z
  .string()
  .nullish()
  .transform((text) => (text ?? "").split(/[\s,:]+/).map((word) => word.replace(/^0x/i, "")))
  .refine((words) => words.every((word) => /^([\da-f]{2})*$/i.test(word)), 'must be pairs of digits, as in "01 ff"')
  .transform((words) => Buffer.from(words.join(""), "hex"));

/** Register 0 is a real one, so only null and "" stand for none. */
const register = z.preprocess(
  (value) => (String(value ?? "").trim() === "" ? undefined : Number(value)),
  z.int('must be a number, such as "0x10"').min(0).max(255).optional(),
);

const amount = (usual: number, schema: z.ZodNumber) => z.preprocess((value) => Number(value || 0) || usual, schema);
const actionOf = <const Actions extends string[]>(...actions: Actions) =>
  z.preprocess((value) => String(value).trim().toLowerCase(), z.enum(["list", ...actions]));

const I2c = z.object({
  action: actionOf("read", "write"),
  register,
  length: amount(1, z.int().min(1).max(MAX_I2C_READ_BYTES)),
  hex,
});
const Spi = z.object({ action: actionOf("transfer"), hex });
const Serial = z.object({
  action: actionOf("read", "write"),
  text: z.string().nullish(),
  hex,
  seconds: amount(USUAL_SECONDS, z.number().positive().max(MAX_LISTEN_SECONDS)),
});

export function planCall(kind: DeviceKind, devices: DevicesSettings, args: Record<string, unknown>): Plan {
  const given = readArguments(kind, { i2c: I2c, spi: Spi, serial: Serial }[kind] as z.ZodType<Arguments>, args);
  if (given.action === "list") return { type: "list" };
  const device = deviceNamed(Object.keys(devices[kind]), kind, args);
  if (given.text && given.hex.length > 0) throw new Refusal("Not run: give text or hex, and not both.");
  const data = given.text ? Buffer.from(given.text) : given.hex;
  const send = Buffer.concat([Buffer.from(given.register === undefined ? [] : [given.register]), data]).toString("hex");
  const { length, seconds } = given;

  if (given.action === "read") {
    if (data.length > 0) throw new Refusal('Not run: a read sends nothing. Use the action "write" for that.');
    // A register's number goes out as a written byte, which a chip without registers takes as data.
    const isWrite = send !== "" && !devices.i2c[device]?.has_registers;
    return { type: isWrite ? "write" : "read", call: { device, send, length, seconds } };
  }
  if (send === "") throw new Refusal('Not run: there is nothing to send. Give bytes as hex, such as "01 ff".');
  if (data.length > MAX_SENT_BYTES) throw new Refusal(`Not run: one call sends up to ${MAX_SENT_BYTES} bytes.`);
  return { type: "write", call: { device, send, seconds } };
}

interface Arguments {
  action: string;
  hex: Buffer;
  text?: string | null;
  register?: number;
  length?: number;
  seconds?: number;
}

/** The name is needed even where there is one device, so that an approver sees it. */
function deviceNamed(names: string[], kind: DeviceKind, args: Record<string, unknown>): string {
  const name = readArguments(kind, z.object({ device: optionalText }), args).device?.toLowerCase();
  if (name && names.includes(name)) return name;
  throw new Refusal(`Not run: device has to be one that the operator has listed: ${names.join(", ")}.`);
}
