// OpenAI's /audio endpoints, as strict as its own.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { messageOf } from "@picofleet/protocol";
import { onTestFinished } from "vitest";

const MAX_UPLOAD_BYTES = 25 * 2 ** 20;
const MAX_INPUT_LENGTH = 4096;
/** The extensions that are taken, and how such a file starts. Telegram's .oga is not among them. */
const FORMATS: Record<string, RegExp> = {
  flac: /^fLaC/,
  m4a: /^....ftyp/s,
  mp3: /^(ID3|\xff)/,
  mp4: /^....ftyp/s,
  ogg: /^OggS/,
  wav: /^RIFF/,
  webm: /^.E\xdf\xa3/s,
};

export interface SoundRequest {
  endpoint: "transcriptions" | "speech";
  headers: IncomingHttpHeaders;
  /** The JSON, or the form with its file's name in place of the file. */
  fields: Record<string, unknown>;
  sound?: Buffer;
}

/** A string is a transcript, and bytes are speech. */
export type SoundAnswer = string | Buffer | { status: number; json: unknown; headers?: Record<string, string> };

export interface FakeSound {
  url: string;
  /** Those that were valid. */
  requests: SoundRequest[];
}

export async function startFakeSound(
  script: (request: SoundRequest) => SoundAnswer | Promise<SoundAnswer>,
): Promise<FakeSound> {
  const requests: SoundRequest[] = [];
  async function answer(incoming: IncomingMessage): Promise<SoundAnswer> {
    const request = await parse(incoming);
    requests.push(request);
    return script(request);
  }
  const server = createServer(async (incoming, response) => {
    const given = await answer(incoming).catch((error: unknown) => ({
      status: 400,
      json: { error: { type: "invalid_request_error", message: messageOf(error) } },
      headers: {},
    }));
    if (Buffer.isBuffer(given)) return void response.writeHead(200, { "content-type": "audio/ogg" }).end(given);
    const { status, json, headers } = typeof given === "string" ? { status: 200, json: { text: given } } : given;
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(json));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests };
}

async function parse(incoming: IncomingMessage): Promise<SoundRequest> {
  const { headers, method, url } = incoming;
  const body = new Response(await buffer(incoming), { headers: { "content-type": headers["content-type"] ?? "" } });
  if (method === "POST" && url === "/v1/audio/speech") {
    const fields = (await body.json()) as Record<string, unknown>;
    const { model, voice, input } = fields;
    if (!model || !voice || typeof input !== "string" || !input)
      throw new Error("model, voice and input are required.");
    if (input.length > MAX_INPUT_LENGTH) throw new Error("The input is too long.");
    return { endpoint: "speech", headers, fields };
  }
  if (method !== "POST" || url !== "/v1/audio/transcriptions") throw new Error(`Invalid URL (${method} ${url}).`);
  const { file, ...fields } = Object.fromEntries(await body.formData());
  if (!(file instanceof File) || !fields.model) throw new Error("file and model are required.");
  if (file.size > MAX_UPLOAD_BYTES) throw new Error("Maximum content size limit exceeded.");
  const sound = Buffer.from(await file.arrayBuffer());
  const start = FORMATS[file.name.slice(file.name.lastIndexOf(".") + 1)];
  if (!start?.test(sound.toString("latin1", 0, 8))) throw new Error("Invalid file format.");
  return { endpoint: "transcriptions", headers, fields: { ...fields, file: file.name }, sound };
}
