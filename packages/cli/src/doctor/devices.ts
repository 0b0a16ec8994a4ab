import { accessSync, constants } from "node:fs";
import { type Config, DEVICE_KINDS } from "@picofleet/config";
import { checkDevice } from "@picofleet/executor/devices";
import { messageOf, OperatorError } from "@picofleet/protocol";
import { type Check, hasExecutor, isService, skipped, warning } from "./check.ts";

/** No device is opened, since that alone can reset one. */
export function deviceChecks({ devices, executor }: Config): Check[] {
  const checks = DEVICE_KINDS.flatMap((kind) =>
    Object.entries(devices[kind]).map(([name, device]) => ({
      name: `device ${name}`,
      run: () => checkDevice(kind, device),
    })),
  );
  const { usb } = devices;
  if (usb) checks.push({ name: "device usb", run: async () => checkUsb(usb.sysfs) });
  return checks.map(({ name, run }) => ({
    name,
    run(machine) {
      if (!hasExecutor(machine)) return skipped("only an executor has the hardware");
      if (!isService(machine) || executor.shards === 1) return run();
      return run().catch((error: unknown) => warning(`If this is shard ${devices.shard}: ${messageOf(error)}`));
    },
  }));
}

function checkUsb(folder: string): string {
  try {
    accessSync(folder, constants.R_OK);
    return `${folder} can be read`;
  } catch (cause) {
    throw new OperatorError(`Cannot read ${folder}. Set devices.usb.sysfs to where the kernel lists USB devices.`, {
      cause,
    });
  }
}
