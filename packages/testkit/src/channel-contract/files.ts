import { randomBytes } from "node:crypto";
import { type Attachment, type Chat, MEGABYTE, PIECE_BYTES } from "@picofleet/protocol";
import { expect, it, type TestContext } from "vitest";
import { type Conversation, converseWith, type Harness, has } from "../channel-harness.ts";
import { sentId, type TestFile } from "./rig.ts";

export interface FileHarness {
  /** A person sends a document, and the platform states `claimedBytes` as its size if that is given. */
  send(chat: Chat, file: { name: string; content: Buffer; claimedBytes?: number }): unknown;
  /** Set if a file that comes in has no name. */
  nameless?: true;
  /** How many downloads the bot has begun. */
  downloads(): number;
  /** The bot's files in this chat. */
  shown(chat: Chat): { name: string; content: Buffer; caption: string }[];
  /** The next upload of a document takes effect, and its connection is cut before the answer. */
  cutNextUpload(): void;
}

type WithFiles = Conversation & { files: FileHarness };

const SEVERAL_PIECES = 2 * PIECE_BYTES + 1;

function document(bytes = 10): TestFile {
  return { name: "résumé 报告.bin", mediaType: "application/octet-stream", content: randomBytes(bytes) };
}

/** A failing `toEqual` would print megabytes. */
function same(actual: unknown, expected: Buffer): boolean {
  return Buffer.isBuffer(actual) && actual.equals(expected);
}

export function describeFiles(harness: Harness): void {
  async function setUp(ability: "media" | "files", test: TestContext): Promise<WithFiles> {
    const conversation = await converseWith(ability, harness, test);
    return { ...conversation, files: conversation.platform.files ?? expect.unreachable("The harness needs files") };
  }

  async function receive(
    { rig, chat, files }: WithFiles,
    file: Parameters<FileHarness["send"]>[1],
  ): Promise<Attachment> {
    const latest = (): Attachment | undefined => rig.received.at(-1)?.parts.find((part) => part.type === "media");
    await files.send(chat, file);
    await expect.poll(latest).toBeDefined();
    return latest() ?? expect.unreachable();
  }

  it("describes a file, and downloads it only when asked", async (test) => {
    const conversation = await setUp("media", test);
    const { rig, chat, files } = conversation;
    const file = document(SEVERAL_PIECES);
    const attachment = await receive(conversation, file);
    if (!files.nameless) expect(attachment.name).toBe(file.name);
    expect(files.downloads()).toBe(0);
    expect(same(await rig.download(chat, attachment, SEVERAL_PIECES), file.content)).toBe(true);
    expect(files.downloads()).toBe(1);
  });

  it("judges a file by its true size, whatever was claimed", async (test) => {
    const conversation = await setUp("media", test);
    const { rig, chat } = conversation;
    const file = document(3 * MEGABYTE);
    const attachment = await receive(conversation, { ...file, claimedBytes: 1 });
    const maxBytes = 3 * MEGABYTE - 1;
    expect(await rig.download(chat, attachment, maxBytes)).toEqual({ status: "too-large", maxBytes });
    expect(same(await rig.download(chat, attachment, maxBytes + 1), file.content)).toBe(true);
  });

  it("lets the account's next holder give the rest of a file", async (test) => {
    const conversation = await setUp("media", test);
    const { rig, chat, service } = conversation;
    const file = document(SEVERAL_PIECES);
    const attachment = await receive(conversation, file);
    await service.stop();
    await rig.start();
    const rest = await rig.download(chat, attachment, MEGABYTE, PIECE_BYTES);
    expect(same(rest, file.content.subarray(PIECE_BYTES))).toBe(true);
  });

  it("refuses a handle that the platform does not know", async (test) => {
    const { rig, chat } = await setUp("media", test);
    expect(await rig.download(chat, { kind: "file", handle: "none" }, MEGABYTE)).toMatchObject({ status: "refused" });
  });

  it("sends a file with its name and a caption of the declared length, once for a repeated key", async (test) => {
    const { rig, chat, files, abilities } = await setUp("files", test);
    const file = document(SEVERAL_PIECES);
    const caption = "a".repeat(abilities.files?.maxCaption ?? 0);
    const send = (): Promise<string> => sentId(rig.deliverFile(chat, file, caption, { key: "same" }));
    expect(new Set([...(await Promise.all([send(), send()])), await send()]).size).toBe(1);
    const shown = files.shown(chat).map(({ name, caption, content }) => [name, caption, same(content, file.content)]);
    expect(shown).toEqual([[file.name, caption, true]]);
  });

  it("falls back to a plain caption when markup is rejected", async (test) => {
    const { rig, chat, files, platform, abilities } = await setUp("files", test);
    if (!has(platform.badMarkup) || !abilities.files?.maxCaption) return test.skip();
    await sentId(rig.deliverFile(chat, document(), "", { chunk: { text: platform.badMarkup, plain: "1 < 2" } }));
    expect(files.shown(chat)).toMatchObject([{ caption: "1 < 2" }]);
  });

  it("delivers an image that the platform cannot show as one", async (test) => {
    const { rig, chat, files } = await setUp("files", test);
    await sentId(rig.deliverFile(chat, { name: "a.png", mediaType: "image/png", content: Buffer.from("damaged") }));
    expect(files.shown(chat)).toMatchObject([{ content: Buffer.from("damaged") }]);
  });

  it("reports an upload whose connection was cut as unknown, and does not repeat it", async (test) => {
    const { rig, chat, files } = await setUp("files", test);
    files.cutNextUpload();
    expect(await rig.deliverFile(chat, document())).toMatchObject({ outcome: "unknown" });
    expect(files.shown(chat)).toHaveLength(1);
  });
}
