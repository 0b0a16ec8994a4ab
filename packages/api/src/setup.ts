import * as z from "zod";
import { endpoint, Id, Label, Nothing } from "./endpoint.ts";
import { ConfigProblem, ConfigValues } from "./settings.ts";

const MAX_ENTRY_BYTES = 64 * 1024;

const TestOutcome = z.object({
  /** `withheld`: a secret that was not typed just now would have gone to another address than its own. */
  outcome: z.enum(["works", "fails", "invalid", "withheld"]),
  /** The bot's name, or the cause of the failure and its cure. */
  message: z.string().optional(),
  problems: z.array(ConfigProblem).default([]),
});

export const listProviders = endpoint({
  route: "GET /api/setup/providers",
  summary: "The providers of models, and the models of an Ollama that answers",
  access: "owner",
  input: Nothing,
  output: z.object({
    providers: z.array(
      z.object({
        id: z.string(),
        protocol: z.string(),
        label: z.string(),
        suggestedModel: z.string().optional(),
        key: z.enum(["needed", "optional"]),
        /** A variable that holds its key now. */
        keyVariable: z.string().optional(),
        usualVariable: z.string().optional(),
        addressVariable: z.string().optional(),
        address: z.enum(["usual", "likely", "needed"]),
        apiBase: z.string().optional(),
      }),
    ),
    ollama: z.object({ apiBase: z.string(), models: z.array(z.string()) }).optional(),
  }),
});

export const getChannelFields = endpoint({
  route: "GET /api/setup/channels/:type",
  summary: "The keys of one kind of chat account. Which are needed can depend on its mode",
  access: "owner",
  input: z.object({ type: Id, mode: Id.optional() }),
  output: z.object({
    fields: z.array(
      z.object({
        key: z.string(),
        description: z.string(),
        kind: z.enum(["secret", "text", "number", "boolean", "choice", "list"]),
        choices: z.array(z.string()).optional(),
        default: z.unknown().optional(),
        needed: z.boolean(),
      }),
    ),
  }),
});

export const testModel = endpoint({
  route: "POST /api/setup/test-model",
  summary: "Make a small real call to an entry of model_list, as it would be with these keys. Nothing is saved",
  access: "owner",
  input: z.object({ index: z.int().min(0), keys: ConfigValues.default({}) }),
  output: TestOutcome.extend({
    ms: z.int().optional(),
    /** What Ollama really gives the model. */
    contextWindow: z.int().optional(),
  }),
  maxBytes: MAX_ENTRY_BYTES,
});

export const testChannel = endpoint({
  route: "POST /api/setup/test-channel",
  summary: "Try a chat account's credentials, as they would be with these keys. Nothing is saved",
  access: "owner",
  input: z.object({ name: Label.toLowerCase(), keys: ConfigValues.default({}) }),
  output: TestOutcome.extend({
    /** Opens the bot, where the platform has such a link. */
    link: z.string().optional(),
  }),
  maxBytes: MAX_ENTRY_BYTES,
});

const QrLogin = z.object({
  state: z.enum(["none", "waiting", "asks", "done", "failed"]),
  /** What the QR code says. */
  link: z.string().optional(),
  message: z.string().optional(),
});

export const startQrLogin = endpoint({
  route: "POST /api/setup/qr-logins/:account",
  summary: "Begin to log a WeChat account in, or give the number that the phone shows",
  access: "owner",
  input: z.object({ account: Id, number: Label.optional() }),
  output: QrLogin,
});

export const getQrLogin = endpoint({
  route: "GET /api/setup/qr-logins/:account",
  summary: "How far a WeChat login has come",
  access: "owner",
  input: z.object({ account: Id }),
  output: QrLogin,
});
