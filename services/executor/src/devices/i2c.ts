import type { Extension, ExtensionParts } from "../extension.ts";
import { deviceFamily, showBytes } from "./family.ts";

export const I2C_DRIVER = { install: "i2c-bus@5.2.3", load: () => import("i2c-bus") };

export function startI2c({ devices }: Pick<ExtensionParts, "devices">): Extension {
  return deviceFamily({
    devices: devices?.i2c,
    ...I2C_DRIVER,
    async exchange({ openPromisified }, device, { send, length }) {
      const [address, sent, received] = [Number(device.address), Buffer.from(send, "hex"), Buffer.alloc(length)];
      const bus = await openPromisified(device.bus);
      try {
        if (length === 0) return `Bytes written: ${(await bus.i2cWrite(address, sent.length, sent)).bytesWritten}.`;
        const [register] = sent;
        const { bytesRead } = await (register === undefined
          ? bus.i2cRead(address, length, received)
          : bus.readI2cBlock(address, register, length, received));
        return `Read, in hex: ${showBytes(received.subarray(0, bytesRead))}`;
      } finally {
        await bus.close();
      }
    },
  });
}
