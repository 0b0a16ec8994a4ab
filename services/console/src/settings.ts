// What the wiring lets the console do with the config, the models and the channels, none of which it may import.
import type {
  changeSettings,
  getChannelFields,
  getQrLogin,
  getRestart,
  getSettings,
  listProviders,
  replaceSettings,
  restart,
  startQrLogin,
  testChannel,
  testModel,
} from "@picofleet/api";
import type * as z from "zod";

type Ability<E extends { input: z.ZodType; output: z.ZodType }, More extends unknown[] = []> = (
  input: z.output<E["input"]>,
  ...more: More
) => Promise<z.input<E["output"]>>;

export interface Settings {
  read: Ability<typeof getSettings>;
  change: Ability<typeof changeSettings>;
  replace: Ability<typeof replaceSettings>;
  restartState: Ability<typeof getRestart>;
  /** Refuses unless the file loads. The restart begins with `begin`. */
  prepareRestart(): z.input<typeof restart.output> & { begin(): void };
  dismissRollback(): void;
  providers: Ability<typeof listProviders>;
  channelFields: Ability<typeof getChannelFields>;
  testModel: Ability<typeof testModel>;
  testChannel: Ability<typeof testChannel>;
  startQrLogin: Ability<typeof startQrLogin, [actorId: string]>;
  qrLogin: Ability<typeof getQrLogin>;
}
