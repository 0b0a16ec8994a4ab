import * as z from "zod";
import { endpoint, Id, Nothing } from "./endpoint.ts";

const MAX_CONFIG_BYTES = 1024 * 1024;

/** Keys as the config file has them. Each secret reads `<hidden>`, unless it is only a `${VAR}` reference. */
export const ConfigValues = z.record(z.string(), z.unknown());

export const ConfigProblem = z.object({
  /** Such as `model_list[0].model`. Empty for a fault in the syntax. */
  key: z.string(),
  line: z.int().optional(),
  message: z.string(),
});

/** Where the settings are changed. Only `here` is written by the console. */
const Place = z.enum(["here", "file", "compose-env", "compose-file", "helm", "services"]);

const EditOutcome = z.object({
  /** `paste` is a good change to a config that is read-only. Only `saved` has written anything. */
  outcome: z.enum(["saved", "paste", "invalid"]),
  place: Place,
  file: z.string(),
  problems: z.array(ConfigProblem),
  /** The paths of the keys that differ. */
  keys: z.array(z.string()),
  /** With `paste`: the whole file after the change, with its secrets hidden. */
  text: z.string().optional(),
});

export const getSettings = endpoint({
  route: "GET /api/settings",
  summary: "The config file without its secrets, as values and as text",
  access: "owner",
  input: Nothing,
  output: z.object({
    place: Place,
    file: z.string(),
    revision: z.string(),
    values: ConfigValues,
    text: z.string(),
  }),
});

export const changeSettings = endpoint({
  route: "PATCH /api/settings",
  summary: "Set keys of the config, or with null remove them. With a revision, 409 if the file has changed since",
  access: "owner",
  input: z.object({
    revision: Id.optional(),
    changes: z
      .array(
        z.object({
          path: z
            .array(z.union([Id, z.int().min(0)]))
            .min(1)
            .max(16),
          value: z.unknown(),
        }),
      )
      .max(100),
  }),
  output: EditOutcome,
  maxBytes: 64 * 1024,
});

export const replaceSettings = endpoint({
  route: "PUT /api/settings",
  summary: "Replace the config's text. Each mark for a hidden secret keeps that secret",
  access: "owner",
  input: z.object({ revision: Id, text: z.string().max(MAX_CONFIG_BYTES) }),
  output: EditOutcome,
});
