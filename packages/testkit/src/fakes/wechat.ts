// iLink and its CDN at the wire: the QR login, the long poll, and the limits on speaking.
import { createCipheriv, createDecipheriv, hash, randomBytes, randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { type Exchange, isImage, serveFake } from "./wechat/http.ts";

export const WECHAT_USER = "o9cq80_Alice@im.wechat";
const MAX_TEXT = 4000;
const SENDS_PER_TOKEN = 10;
/** Above 2^53, where neighbours are one double. */
const FIRST_ID = 7_400_000_000_000_000_001n;

type Media = { encrypt_query_param: string; aes_key: string };
interface SentItem {
  type: number;
  text_item?: { text: string };
  image_item?: { media: Media };
  file_item?: { media: Media; file_name: string };
}
interface Body {
  get_updates_buf?: string;
  msg?: { to_user_id: string; client_id: string; context_token?: string; item_list: SentItem[] };
  [field: string]: unknown;
}

export type FakeWeChat = Awaited<ReturnType<typeof startFakeWeChat>>;

export async function startFakeWeChat() {
  const news = new EventEmitter().setMaxListeners(0);
  const queue: Record<string, unknown>[] = [];
  const cdn = new Map<string, Buffer>();
  const uploads = new Map<string, Body>();
  /** By `context_token`, how many more messages it allows. */
  const allowances = new Map<string, number>();
  let nextId = FIRST_ID;
  const state = {
    token: `bot-token-${randomUUID()}`,
    botId: "a1b2c3@im.bot",
    /** What the polls of a QR code are told, before it is confirmed. */
    scan: [] as string[],
    verifyCode: "42",
    acknowledged: 0,
    downloads: 0,
    takesNoToken: false,
    givesNoCursor: false,
    nextSend: undefined as "cut" | { retryAfter: number } | undefined,
    calls: [] as { path: string; body: Body }[],
    texts: [] as { to: string; text: string; id: string }[],
    files: [] as { name: string; content: Buffer; caption: string }[],
  };

  const { url, server } = await serveFake(async (exchange) => {
    const { pathname, searchParams: query } = exchange.url;
    const { headers } = exchange.request;
    if (pathname.startsWith("/c2c/")) return serveFile(exchange);
    if (headers["ilink-app-id"] !== "bot" || !headers["ilink-app-clientversion"]) return { ret: -3 };
    const path = pathname.replace("/ilink/bot/", "");
    const body: Body = JSON.parse(exchange.body.toString() || "{}");
    state.calls.push({ path, body });
    if (path === "get_bot_qrcode") return { qrcode: "qr", qrcode_img_content: `${url}/q/${state.calls.length}` };
    if (path === "get_qrcode_status") return scanStatus(query.get("verify_code"));
    const isKnown =
      headers.authorization === `Bearer ${state.token}` && headers.authorizationtype === "ilink_bot_token";
    if (!isKnown || !headers["x-wechat-uin"]) return { errcode: -14, errmsg: "session timeout" };
    if (path === "getupdates") return poll(body, exchange);
    if (path === "sendmessage") return send(body, exchange);
    if (path === "getconfig") return { typing_ticket: `ticket for ${body.context_token}` };
    if (path !== "getuploadurl") return /^(sendtyping|msg\/notifystart)$/.test(path) ? {} : { ret: -3 };
    uploads.set(String(body.filekey), body);
    return { upload_param: `up+${body.filekey}` };
  });

  function scanStatus(code: string | null): object {
    if (state.scan[0] === "need_verifycode" && code !== state.verifyCode) return { status: "need_verifycode" };
    if (state.scan[0] === "need_verifycode") state.scan.shift();
    const status = state.scan.shift();
    const login = { bot_token: state.token, ilink_bot_id: state.botId, ilink_user_id: WECHAT_USER, baseurl: url };
    return status ? { status } : { status: "confirmed", ...login };
  }

  async function poll({ get_updates_buf }: Body, { response }: Exchange): Promise<string> {
    const [botId, position] = (get_updates_buf ?? "").split(" ");
    if (botId && botId !== state.botId) return JSON.stringify({ ret: -3, errmsg: "another bot's cursor" });
    const from = Number(position ?? 0);
    state.acknowledged = from;
    if (from >= queue.length) await Promise.race([once(news, "news"), once(response, "close")]);
    const cursor = state.givesNoCursor ? undefined : `${botId || state.botId} ${queue.length}`;
    const updates = { msgs: queue.slice(from), get_updates_buf: cursor };
    return JSON.stringify(updates).replaceAll(/"(message_id|svr_id)":"(\d+)"/g, '"$1":$2');
  }

  function send({ msg }: Body, { response }: Exchange): object | string | undefined {
    const fault = state.nextSend;
    state.nextSend = undefined;
    if (typeof fault === "object")
      return void response.writeHead(429, { "retry-after": String(fault.retryAfter) }).end();
    const [item, ...more] = msg?.item_list ?? [];
    if (!msg?.client_id || !item || more.length > 0 || (item.text_item?.text.length ?? 0) > MAX_TEXT)
      return { ret: -3 };
    const left = msg.context_token ? allowances.get(msg.context_token) : Number(state.takesNoToken);
    if (!left) return { ret: -2, errmsg: "prepare failed" };
    if (msg.context_token) allowances.set(msg.context_token, left - 1);
    const id = String(nextId++);
    const media = (item.type === 2 ? item.image_item : item.file_item)?.media;
    if (item.type === 1) state.texts.push({ to: msg.to_user_id, text: item.text_item?.text ?? "", id });
    else if (media) {
      const content = decrypt(cdn.get(media.encrypt_query_param) ?? Buffer.alloc(0), atob(media.aes_key));
      state.files.push({ name: item.file_item?.file_name ?? "a photo", content, caption: "" });
    }
    return fault === "cut" ? void response.destroy() : `{"message_id":${id}}`;
  }

  function serveFile({ url: { pathname, searchParams }, body, response }: Exchange): Buffer | undefined {
    const parameter = searchParams.get("encrypted_query_param") ?? "";
    if (pathname === "/c2c/download") {
      state.downloads++;
      return cdn.get(parameter) ?? void response.writeHead(404).end();
    }
    const promised = uploads.get(searchParams.get("filekey") ?? "");
    const content = promised?.filesize === body.length && decrypt(body, String(promised.aeskey));
    const isPromised =
      content && parameter === `up+${promised.filekey}` && hash("md5", content) === promised.rawfilemd5;
    if (!isPromised || (promised.media_type === 1 && !isImage(content))) return void response.writeHead(400).end();
    cdn.set(`down+${parameter}`, body);
    return void response.writeHead(200, { "x-encrypted-param": `down+${parameter}` }).end();
  }

  function push(message: Record<string, unknown>): void {
    queue.push(message);
    news.emit("news");
  }

  return Object.assign(state, {
    url,
    keys: { base_url: url, cdn_base_url: `${url}/c2c` },
    /** As a scan just now would have stored it. */
    login: () =>
      JSON.stringify({ token: state.token, baseUrl: url, botId: state.botId, userId: WECHAT_USER, since: Date.now() }),
    /** `content` is text or an item. Gives the message's id. */
    userSays(content: string | object, fields: object = {}): string {
      const [message_id, context_token] = [String(nextId++), randomUUID()];
      const item_list = [typeof content === "string" ? { type: 1, text_item: { text: content } } : content];
      allowances.set(context_token, SENDS_PER_TOKEN);
      const from = { from_user_id: WECHAT_USER, message_type: 1, create_time_ms: Date.now() };
      push({ message_id, context_token, item_list, ...from, ...fields });
      return message_id;
    },
    /** Puts a person's file on the CDN. */
    store(content: Buffer): { encrypt_query_param: string; key: Buffer } {
      const [encrypt_query_param, key] = [randomBytes(30).toString("base64"), randomBytes(16)];
      const cipher = createCipheriv("aes-128-ecb", key, null);
      cdn.set(encrypt_query_param, Buffer.concat([cipher.update(content), cipher.final()]));
      return { encrypt_query_param, key };
    },
    /** Ends the login, but not the polls under way. The next scan gives a new bot. */
    replaceBot(): void {
      Object.assign(state, { token: `bot-token-${randomUUID()}`, botId: `${randomUUID()}@im.bot` });
      queue.length = 0;
    },
    redeliver: (id: string) => push({ ...queue.find(({ message_id }) => message_id === id) }),
    unacknowledged: () => queue.length - state.acknowledged,
    expireTokens: () => allowances.clear(),
    dropConnections: () => server.closeAllConnections(),
    shown: (user = WECHAT_USER) => state.texts.flatMap(({ to, text }) => (to === user ? text : [])),
    callsTo: (wanted: string) => state.calls.flatMap(({ path, body }) => (path === wanted ? body : [])),
  });
}

function decrypt(body: Buffer, hexKey: string): Buffer {
  const decipher = createDecipheriv("aes-128-ecb", Buffer.from(hexKey, "hex"), null);
  return Buffer.concat([decipher.update(body), decipher.final()]);
}
