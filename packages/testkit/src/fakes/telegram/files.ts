// The files that users send to the bot, and how Telegram judges those that the bot uploads.
import { badRequest } from "./text.ts";

const MAX_DOWNLOAD_BYTES = 20 * 2 ** 20;
const MAX_PHOTO_BYTES = 10 * 2 ** 20;
export const MAX_UPLOAD_BYTES = 50 * 2 ** 20;

/** Each kind's fields, beside the ids and the size. */
const MEDIA = {
  photo: { width: 1280, height: 960 },
  voice: { duration: 3, mime_type: "audio/ogg" },
  audio: { duration: 180, file_name: "song.mp3", mime_type: "audio/mpeg" },
  document: { file_name: "report.pdf", mime_type: "application/pdf" },
  video: { width: 640, height: 480, duration: 9, mime_type: "video/mp4" },
  video_note: { length: 240, duration: 4 },
  sticker: { type: "regular", width: 512, height: 512, is_animated: false, is_video: false, emoji: "👍" },
};
export type MediaKind = keyof typeof MEDIA;

export interface UserFile {
  content: Buffer;
  name?: string;
  mimeType?: string;
  seconds?: number;
  /** The size that Telegram states, if not the true one. */
  claimedBytes?: number;
}

export const UPLOADS = { sendPhoto: "photo", sendDocument: "document", sendVoice: "voice" } as const;
export type UploadKind = (typeof UPLOADS)[keyof typeof UPLOADS];

export interface Upload {
  name: string;
  content: Buffer;
}

export class Files {
  readonly #byId = new Map<string, UserFile>();
  readonly #byPath = new Map<string, Buffer>();

  /** Gives the value of the message's field. A photo's other sizes have the same content, and ids that end in their width. */
  add(id: string, kind: MediaKind, file: UserFile = { content: Buffer.from(id) }): object {
    const describe = (file_id: string, fields: object): object => {
      this.#byId.set(file_id, file);
      return { file_id, file_unique_id: `u-${file_id}`, file_size: sizeOf(file), ...MEDIA[kind], ...fields };
    };
    if (kind === "photo") {
      return [90, 320, 800, 1280, 2560].map((width) =>
        describe(width === 1280 ? id : `${id}-${width}`, { width, height: Math.round(width * 0.75) }),
      );
    }
    return describe(id, {
      ...(file.name !== undefined && { file_name: file.name }),
      ...(file.mimeType !== undefined && { mime_type: file.mimeType }),
      ...(file.seconds !== undefined && { duration: file.seconds }),
    });
  }

  getFile(id = ""): object {
    const file = this.#byId.get(id);
    if (!file) throw badRequest("invalid file_id");
    if (sizeOf(file) > MAX_DOWNLOAD_BYTES) throw badRequest("file is too big");
    const file_path = `files/file_${this.#byPath.size}`;
    this.#byPath.set(file_path, file.content);
    return { file_id: id, file_unique_id: `u-${id}`, file_size: sizeOf(file), file_path };
  }

  at(path: string): Buffer | undefined {
    return this.#byPath.get(path);
  }
}

function sizeOf({ claimedBytes, content }: UserFile): number {
  return claimedBytes ?? content.length;
}

/** Throws what Telegram would refuse the upload with. Only a PNG's dimensions are looked at. */
export function checkUpload(kind: UploadKind, upload: Upload | undefined): asserts upload is Upload {
  if (!upload) throw badRequest(`there is no ${kind} in the request`);
  const { content } = upload;
  if (content.length === 0) throw badRequest("file must be non-empty");
  if (kind !== "photo") return;
  if (content.length > MAX_PHOTO_BYTES) throw badRequest(`file of size ${content.length} bytes is too big for a photo`);
  const start = content.toString("latin1", 0, 12);
  if (!/^(\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP)/s.test(start)) throw badRequest("IMAGE_PROCESS_FAILED");
  if (!start.includes("PNG") || content.length < 24) return;
  const [width, height] = [content.readUInt32BE(16), content.readUInt32BE(20)];
  if (width + height > 10_000 || Math.max(width / height, height / width) > 20) {
    throw badRequest("PHOTO_INVALID_DIMENSIONS");
  }
}

/** In a form, everything but a file is text, and these are JSON. */
const JSON_FIELDS = new Set(["message_thread_id", "reply_parameters", "disable_content_type_detection"]);

/** Telegram takes a file's name with or without quotes, which the standard parsers do not. */
export function readForm(body: Buffer, type: string): { params: object; upload?: Upload } {
  const params: Record<string, unknown> = {};
  let upload: Upload | undefined;
  const parts = `\r\n${body.toString("latin1")}`.split(`\r\n--${type.split("boundary=")[1]}`).slice(1, -1);
  for (const part of parts) {
    const headEnd = part.indexOf("\r\n\r\n");
    const head = Buffer.from(part.slice(0, headEnd), "latin1").toString();
    const content = Buffer.from(part.slice(headEnd + 4), "latin1");
    const [, field = ""] = /\bname="([^"]*)"/.exec(head) ?? [];
    const [, quoted, bare] = /filename=(?:"([^"]*)"|([^;\r]*))/.exec(head) ?? [];
    const name = quoted ?? bare;
    if (name === undefined) params[field] = JSON_FIELDS.has(field) ? JSON.parse(`${content}`) : `${content}`;
    else {
      upload = { name, content };
      // A file is either a parameter itself, or named by one.
      if (!Object.values(params).includes(`attach://${field}`)) params[field] = `attach://${field}`;
    }
  }
  return { params, upload };
}
