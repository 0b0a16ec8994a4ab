import type { Finding } from "@picofleet/media";
import { ModelError, type ModelErrorKind } from "@picofleet/models";
import { clip, MAX_MESSAGE_LENGTH, type OpenedEntry } from "@picofleet/protocol";
import type { StepScope } from "../turn/step-scope.ts";
import { excerpt } from "./excerpt.ts";
import { introduce, type OpenedFile, unread } from "./opened-file.ts";
import { callSoundModel } from "./sound-call.ts";

type Sound = Extract<Finding, { extension: string }>;

const ATTEMPTS = 3;
/** For a length that the platform does not state: 64 kbit/s, between a voice note and music. */
const BYTES_PER_SECOND = 8000;

const CAUSES: Partial<Record<ModelErrorKind, string>> = {
  auth: "refused the API key. The operator needs to check it",
  billing: "has no credit or quota left. The operator needs to top it up",
  "not-found": "was not found. The operator needs to check `media.transcription_model`",
  "context-overflow": "takes nothing this long. Send it in parts",
  format: "does not take this kind of recording. Send it as MP3, or type it",
  timeout: "did not answer in time. Try again",
  "rate-limit": "is limiting our rate. Try again in a minute",
  unreachable: "cannot be reached. Try again in a minute",
};

/** A voice note is its sender's own words. A quoted one, like any other recording, may be of anybody, and is data. */
export async function listen(
  scope: StepScope,
  file: OpenedFile,
  sound: Sound,
  modelName: string,
): Promise<OpenedEntry> {
  const { attachment } = file;
  const isVoice = attachment.kind === "voice";
  // A browser records sound in the same containers as video.
  const isVideo = sound.type === "video" && !isVoice && attachment.kind !== "audio";
  const fail = (why: string): OpenedEntry => unread(attachment, isVideo ? `I cannot watch videos. ${why}` : why, file);
  const name = scope.config.media.transcription_model;
  if (!name) return fail("To hear what is said, I need the operator to set `media.transcription_model`.");

  let text: string;
  try {
    text = await transcribe(scope, name, file, sound);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return fail(`The transcription service ${CAUSES[error.kind] ?? "reported an error. Try again in a minute"}.`);
  }
  if (!text) return fail("I heard no speech in it.");
  if (isVoice && !attachment.quoted) {
    const line = introduce(file, "a voice note", "These are the sender's own words, as transcribed:");
    return { type: "opened", text: `${line}\n${clip(text, MAX_MESSAGE_LENGTH)}` };
  }
  const what = isVideo
    ? "a video that you cannot see, with a transcript of its sound"
    : "a recording, with its transcript";
  return { type: "opened", text: await excerpt(scope, file, { what, text, plain: false, cut: false }, modelName) };
}

function transcribe(
  scope: StepScope,
  name: string,
  { attachment, content }: OpenedFile,
  sound: Sound,
): Promise<string> {
  const { meter, signal } = scope;
  const seconds = attachment.seconds || Math.ceil(content.length / BYTES_PER_SECOND);
  return callSoundModel(scope, { name, attempts: ATTEMPTS }, (model) => {
    const amount = { seconds };
    async function call(): Promise<string> {
      const transcript = await model.transcribe({ ...sound, content, seconds }, signal);
      amount.seconds = transcript.seconds ?? seconds;
      return transcript.text;
    }
    return meter.charge(model.entry, amount, call, signal);
  });
}
