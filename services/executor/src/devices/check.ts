import { accessSync, constants } from "node:fs";
import type { Device, DeviceKind } from "@picofleet/config";
import { messageOf, OperatorError } from "@picofleet/protocol";
import { cureFor } from "./family.ts";
import { I2C_DRIVER } from "./i2c.ts";
import { SERIAL_DRIVER } from "./serial.ts";
import { SPI_DRIVER } from "./spi.ts";

const DRIVERS = { i2c: I2C_DRIVER, spi: SPI_DRIVER, serial: SERIAL_DRIVER };

/** Loads the driver and looks at the device's file, without opening it. Throws the cause and the cure. */
export async function checkDevice(kind: DeviceKind, device: Device<DeviceKind>): Promise<string> {
  const { load, install } = DRIVERS[kind];
  await load().catch((cause: unknown) => {
    const why = messageOf(cause).split("\n")[0];
    throw new OperatorError(`Its driver does not load (${why}). Run "npm install --global ${install}".`, { cause });
  });
  const file = fileOf(device);
  try {
    accessSync(file, constants.R_OK | constants.W_OK);
  } catch (cause) {
    throw new OperatorError(`Cannot use ${file} (${messageOf(cause)}). ${cureFor(messageOf(cause)) ?? ""}`, { cause });
  }
  return `the driver loads, and ${file} may be opened`;
}

function fileOf(device: Device<DeviceKind>): string {
  if ("path" in device) return device.path;
  return "chip_select" in device ? `/dev/spidev${device.bus}.${device.chip_select}` : `/dev/i2c-${device.bus}`;
}
