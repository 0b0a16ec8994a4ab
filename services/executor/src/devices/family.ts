// What the tools for hardware share. They run in the executor itself, since a sandbox has no devices.
import { DeviceCall, messageOf, Slots, unlessAborted } from "@picofleet/protocol";
import type { Extension } from "../extension.ts";
import { success, ToolError } from "../tools/tool.ts";

/** A driver's call holds one of Node's four threads for files. */
const MAX_RUNNING = 2;
const DEADLINE_MS = 90_000;
export const UNSURE = "A write may or may not have reached the device.";

const CURES: [RegExp, string][] = [
  [/ENOENT|no such file/i, "Check that it is plugged in and enabled, and in a container that it is passed in."],
  [/EACCES|EPERM|denied|not permitted/i, "The executor's user has to be in the group that owns the device's file."],
  [/EBUSY|busy|cannot lock/i, "Another program or a kernel driver is using it."],
  [/EREMOTEIO|ENXIO|remote I\/O/i, "Nothing answered. Check the wiring and the address."],
];

export interface Family<Device, Driver> {
  devices: Record<string, Device> | undefined;
  /** What npm needs to be told to install the driver. */
  install: string;
  load(): Promise<Driver>;
  /** Opens the device, and has closed it when it settles. */
  exchange(driver: Driver, device: Device, call: DeviceCall, signal: AbortSignal): Promise<string>;
}

export function deviceFamily<Device, Driver>(family: Family<Device, Driver>): Extension {
  const slots = new Slots(MAX_RUNNING, 1);
  return {
    async run(request, cancelled, aboutToChange) {
      const call = DeviceCall.parse(request.arguments);
      const device = Object.entries(family.devices ?? {}).find(([name]) => name === call.device)?.[1];
      if (!device) throw new ToolError("Not run: the executor's config does not list that device. Restart it.");
      const driver = await family.load().catch((error: unknown) => {
        throw new ToolError(
          `Not run: the driver is not installed, or does not load (${messageOf(error).split("\n")[0]}). The operator has ` +
            `to run "npm install --global ${family.install}" where the executor is, and restart it. See docs/devices.md.`,
        );
      });
      const deadline = AbortSignal.timeout(DEADLINE_MS);
      const signal = AbortSignal.any([cancelled, deadline]);
      const exchange = slots.use(call.device, signal, () => {
        // Even a read can change a device, as when it empties a buffer.
        aboutToChange();
        return family.exchange(driver, device, call, signal);
      });
      try {
        return success(await unlessAborted(exchange, signal));
      } catch (error) {
        if (error instanceof ToolError) throw error;
        if (cancelled.aborted) throw new ToolError(`Stopped. ${UNSURE}`);
        const why = deadline.aborted ? `it was busy or stuck for ${DEADLINE_MS / 1000} s` : messageOf(error);
        const cure = cureFor(why) ?? UNSURE;
        throw new ToolError(`The device "${call.device}" failed: ${why}. ${cure}`);
      }
    },
    stop: async () => undefined,
  };
}

export function cureFor(reason: string): string | undefined {
  return CURES.find(([pattern]) => pattern.test(reason))?.[1];
}

export function showBytes(bytes: Buffer): string {
  return bytes.toString("hex").replaceAll(/..(?!$)/g, "$& ");
}
