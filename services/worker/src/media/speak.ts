import type { OpenTurn } from "@picofleet/agent";
import type { StepScope } from "../turn/step-scope.ts";

/** Adds a voice note of the answer to the step's effects, if the settings ask for one. Failing to is no failure. */
export async function speakAnswer(scope: StepScope, turn: OpenTurn, markdown: string): Promise<void> {
  const { speech_model: name, speech_when: when } = scope.config.media;
  if (!name || !scope.session.route.abilities.files || scope.session.side?.completion) return;
  const wasSpokenTo = turn.messages.some(({ attachments }) =>
    attachments?.some(({ kind, quoted }) => kind === "voice" && !quoted),
  );
  if (when === "always" || wasSpokenTo) await (await import("./voice-note.ts")).addVoiceNote(scope, name, markdown);
}
