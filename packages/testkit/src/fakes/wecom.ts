// What the fakes of WeCom's bot and app share.
import { createCipheriv } from "node:crypto";

export const WECOM_USER = "ZhangSan";

export interface Card {
  task_id: string;
  button_list: { text: string; key: string }[];
}

export interface Content {
  msgtype?: string;
  template_card?: Card;
  image?: { media_id: string };
  file?: { media_id: string };
}

export function encrypt(plain: Buffer, base64Key: string): Buffer {
  const key = Buffer.from(base64Key, "base64");
  const padding = 32 - (plain.length % 32);
  const cipher = createCipheriv("aes-256-cbc", key, key.subarray(0, 16)).setAutoPadding(false);
  return cipher.update(Buffer.concat([plain, Buffer.alloc(padding, padding)]));
}

/** All that the bot has shown. */
export class Screens {
  readonly texts: { chat: string; text: string }[] = [];
  readonly cards: (Card & { chat: string })[] = [];
  readonly files: { type: string; name: string; content: Buffer; caption: string }[] = [];
  readonly uploads = new Map<string, { name: string; content: Buffer }>();

  shown(wanted: string = WECOM_USER): string[] {
    return this.texts.flatMap(({ chat, text }) => (chat === wanted ? text : []));
  }

  /** Shows a card or a file, and gives WeCom's code. */
  attach(chat: string, { msgtype: type, template_card: card, ...rest }: Content): number {
    if (type === "template_card" && card) {
      const { task_id, button_list: buttons } = card;
      const isNew = /^[\w@-]{1,128}$/.test(task_id) && !this.cards.some((each) => each.task_id === task_id);
      if (!isNew || buttons.length > 6 || buttons.some(({ key }) => Buffer.byteLength(key) > 1024)) return 40_058;
      this.cards.push({ ...card, chat });
      return 0;
    }
    const upload = (type === "image" || type === "file") && this.uploads.get(rest[type]?.media_id ?? "");
    if (!upload) return 40_008;
    this.files.push({ ...upload, type, caption: "" });
    return 0;
  }

  button(chat: string, label: string): { task_id?: string; key?: string } {
    const card = this.cards.findLast((each) => each.chat === chat);
    return { task_id: card?.task_id, key: card?.button_list.find(({ text }) => text === label)?.key };
  }
}
