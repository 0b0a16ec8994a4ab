import { promisify } from "node:util";
import type { Extension, ExtensionParts } from "../extension.ts";
import { deviceFamily, showBytes } from "./family.ts";

export const SPI_DRIVER = { install: "spi-device@3.1.2", load: () => import("spi-device") };

export function startSpi({ devices }: Pick<ExtensionParts, "devices">): Extension {
  return deviceFamily({
    devices: devices?.spi,
    ...SPI_DRIVER,
    async exchange({ openSync }, { bus, chip_select, mode, speed_hz }, { send }) {
      const sendBuffer = Buffer.from(send, "hex");
      const receiveBuffer = Buffer.alloc(sendBuffer.length);
      const chip = openSync(bus, chip_select, { mode, maxSpeedHz: speed_hz });
      try {
        await promisify(chip.transfer.bind(chip))([{ byteLength: sendBuffer.length, sendBuffer, receiveBuffer }]);
        return `Received, in hex: ${showBytes(receiveBuffer)}`;
      } finally {
        chip.closeSync();
      }
    },
  });
}
