import { randomUUID } from "node:crypto";
import { speakable } from "@picofleet/media/speakable";
import { messageOf } from "@picofleet/protocol";
import { saveBlob } from "@picofleet/store";
import type { StepScope } from "../turn/step-scope.ts";
import { callSoundModel } from "./sound-call.ts";

/** It never rejects: the answer is already paid for, and commits with or without its speech. */
export async function addVoiceNote(scope: StepScope, name: string, markdown: string): Promise<void> {
  const { config, effects, log, meter, session } = scope;
  const { speech_voice: voice, speech_wait_seconds: seconds } = config.media;
  const text = speakable(markdown);
  if (!text) return;
  const deadline = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const signal = AbortSignal.any([scope.signal, deadline]);
  try {
    const sound = await callSoundModel({ ...scope, signal }, { name, attempts: 1 }, (model) =>
      meter.charge(model.entry, { characters: text.length }, () => model.speak(text, voice, signal), signal),
    );
    const file = { blob: randomUUID(), name: "answer.ogg", mediaType: "audio/ogg", bytes: sound.length, voice: true };
    effects.writes.push((tx) => saveBlob(tx, session.id, file.blob, sound));
    effects.replies.push({ markdown: "", file });
  } catch (error) {
    const why = deadline.aborted ? `It took over ${seconds} s (media.speech_wait_seconds).` : messageOf(error);
    if (!scope.signal.aborted) log.warn({ session: session.id }, `The answer goes without speech. ${why}`);
  }
}
