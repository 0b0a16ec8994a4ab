import type { Delivery } from "@picofleet/protocol";
import { type Channel, ChannelError, type Outgoing, type OutgoingFile } from "../channel.ts";
import type { WholeFile } from "./uploads.ts";

/** Platforms turn a photo into a JPEG, which would stop a GIF and cannot be made of an SVG. */
const PHOTO_TYPES = ["image/jpeg", "image/png", "image/webp"];

/** Sends or edits, and gives up whatever part the platform objects to, each once. Resolves with the message's id. */
export async function transmit(
  channel: Channel,
  delivery: Delivery,
  whole: WholeFile | undefined,
  signal: AbortSignal,
): Promise<string> {
  const { chat, chunk, key, replyTo, buttons, handle } = delivery;
  let message: Outgoing = {
    chat,
    key,
    replyTo,
    buttons,
    handle,
    preview: key === undefined,
    text: chunk.text,
    plain: chunk.plain,
    markup: channel.abilities.markup !== "plain",
  };
  let { edit } = delivery;
  let file = whole && outgoing(whole);
  for (;;) {
    try {
      if (file) {
        if (!channel.sendFile) throw new ChannelError("refused", "This channel cannot send files");
        return await channel.sendFile(file, message, signal);
      }
      if (edit === undefined) return await channel.send(message, signal);
      if (!channel.edit) throw new ChannelError("edit-target-gone", "This channel cannot edit a message");
      await channel.edit(edit, message, signal);
      return edit;
    } catch (error) {
      const { kind } = ChannelError.from(error);
      if (kind === "unchanged" && edit !== undefined) return edit;
      if (kind === "bad-markup" && message.markup) message = { ...message, text: chunk.plain, markup: false };
      else if (kind === "reply-target-gone" && message.replyTo) message = { ...message, replyTo: undefined };
      else if (kind === "handle-expired" && message.handle) message = { ...message, handle: undefined };
      else if (kind === "refused" && file && file.form !== "document") file = { ...file, form: "document" };
      else if (kind === "refused" && message.buttons) message = { ...message, buttons: undefined };
      // A preview that somebody deleted stays deleted, but the reply has to arrive.
      else if (kind === "edit-target-gone" && edit !== undefined && key !== undefined) edit = undefined;
      else throw error;
    }
  }
}

function outgoing({ name, mediaType, voice, content }: WholeFile): OutgoingFile {
  const still = PHOTO_TYPES.includes(mediaType) ? "photo" : "document";
  return { form: voice ? "voice" : still, name, mediaType, content };
}
