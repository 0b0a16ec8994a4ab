// A self-built WeCom app at the wire: its API, and the encrypted callbacks that it posts until one is taken.
import { hash, randomBytes, randomUUID } from "node:crypto";
import { pause } from "@picofleet/protocol";
import { onTestFinished } from "vitest";
import { type Exchange, isImage, serveFake } from "../wechat/http.ts";
import { encrypt, Screens, WECOM_USER } from "../wecom.ts";

const MAX_TEXT_BYTES = 2048;
const RETRY_MS = 50;

export interface CallbackKeys {
  token: string;
  encoding_aes_key: string;
  corp_id: string;
}

export function sealCallback(message: string, keys: CallbackKeys, random: Buffer = randomBytes(16)): string {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(Buffer.byteLength(message));
  const plain = Buffer.concat([random, length, Buffer.from(message + keys.corp_id)]);
  return encrypt(plain, keys.encoding_aes_key).toString("base64");
}

export async function startFakeWeComApp(callbackUrl: string) {
  const keys = {
    mode: "app",
    corp_id: "ww0123456789abcdef",
    agent_id: 1_000_002,
    corp_secret: `app-secret-${randomUUID()}`,
    token: "CallbackToken1",
    encoding_aes_key: randomBytes(32).toString("base64").slice(0, 43),
  };
  const screens = new Screens();
  const stored = new Map<string, Buffer>();
  const delivered = new Map<string, string>();
  const ending = new AbortController();
  onTestFinished(() => ending.abort());
  let [posting, nextId] = [Promise.resolve(), 7_400_000_000_000_000_001n];
  const state = {
    accessToken: randomUUID(),
    isTrusted: true,
    downloads: 0,
    unacknowledged: 0,
    pressesTaken: 0,
    nextSend: undefined as "cut" | number | undefined,
  };

  const { url, server } = await serveFake(async (exchange) => {
    const result = await perform(exchange);
    if (typeof result !== "number") return result;
    return { errcode: result, errmsg: result ? "refused, hint: [1], from ip: 203.0.113.7, more info at …" : "ok" };
  });

  async function perform(exchange: Exchange): Promise<number | object | undefined> {
    const { pathname, searchParams: query } = exchange.url;
    if (pathname === "/cgi-bin/gettoken") {
      if (query.get("corpid") !== keys.corp_id) return 40_013;
      return query.get("corpsecret") === keys.corp_secret
        ? { access_token: state.accessToken, expires_in: 7200 }
        : 40_001;
    }
    if (query.get("access_token") !== state.accessToken) return 42_001;
    if (!state.isTrusted) return 60_020;
    if (pathname === "/cgi-bin/agent/get")
      return Number(query.get("agentid")) === keys.agent_id ? { name: "小助手" } : 301_002;
    if (pathname === "/cgi-bin/message/send") return send(exchange);
    if (pathname === "/cgi-bin/media/upload") return upload(exchange);
    const content = pathname === "/cgi-bin/media/get" && stored.get(query.get("media_id") ?? "");
    if (!content) return 40_007;
    state.downloads++;
    exchange.response.setHeader("content-disposition", 'attachment; filename="file"');
    return content;
  }

  function send({ body, response }: Exchange): number | object | undefined {
    const fault = state.nextSend;
    state.nextSend = undefined;
    if (typeof fault === "number") return fault;
    const { touser: chat, agentid, text, ...content } = JSON.parse(body.toString());
    if (agentid !== keys.agent_id) return 40_056;
    if (chat !== WECOM_USER) return { errcode: 0, invaliduser: chat };
    const code = content.msgtype === "text" ? 0 : screens.attach(chat, content);
    // The excess is cut off without a word.
    if (text) screens.texts.push({ chat, text: Buffer.from(text.content).toString("utf8", 0, MAX_TEXT_BYTES) });
    return fault === "cut" ? void response.destroy() : code || { errcode: 0, msgid: randomUUID() };
  }

  async function upload({ url: { searchParams }, request, body }: Exchange): Promise<number | object> {
    const headers = { "content-type": request.headers["content-type"] ?? "" };
    const file = (await new Response(new Uint8Array(body), { headers }).formData()).get("media");
    if (!(file instanceof File)) return 44_001;
    const [media_id, content] = [randomUUID(), Buffer.from(await file.arrayBuffer())];
    if (searchParams.get("type") === "image" && !isImage(content)) return 40_123;
    screens.uploads.set(media_id, { name: file.name, content });
    return { media_id };
  }

  /** One attempt. A GET is the check that WeCom makes when the address is saved. */
  function callBack(method: "GET" | "POST", message: string, unlike: Partial<CallbackKeys> & { ageS?: number } = {}) {
    const used = { ...keys, ...unlike };
    const sealed = sealCallback(message, used);
    const [timestamp, nonce] = [String(Math.floor(Date.now() / 1000) - (unlike.ageS ?? 0)), randomUUID()];
    const msg_signature = hash("sha1", [used.token, timestamp, nonce, sealed].sort().join(""));
    const query = new URLSearchParams({
      msg_signature,
      timestamp,
      nonce,
      ...(method === "GET" && { echostr: sealed }),
    });
    const body = method === "POST" ? toXml({ ToUserName: keys.corp_id, Encrypt: sealed }) : undefined;
    return fetch(`${callbackUrl}?${query}`, { method, body, signal: ending.signal });
  }

  function deliver(xml: string): void {
    state.unacknowledged++;
    posting = posting.then(async () => {
      while (!ending.signal.aborted && !(await callBack("POST", xml).catch(() => undefined))?.ok) await pause(RETRY_MS);
      state.unacknowledged--;
      if (xml.includes("template_card_event")) state.pressesTaken++;
    });
  }

  function messageOf(fields: object): string {
    const from = { ToUserName: keys.corp_id, FromUserName: WECOM_USER, CreateTime: Math.floor(Date.now() / 1000) };
    return toXml({ ...from, AgentID: keys.agent_id, ...fields });
  }

  /** `content` is text or a message's fields. Gives the message's id. */
  function userSays(content: string | object): string {
    const MsgId = String(nextId++);
    const xml = messageOf({
      MsgId,
      ...(typeof content === "string" ? { MsgType: "text", Content: content } : content),
    });
    delivered.set(MsgId, xml);
    deliver(xml);
    return MsgId;
  }

  return Object.assign(state, {
    keys: { ...keys, api_root: url },
    screens,
    callBack,
    messageOf,
    userSays,
    userPresses(label: string): string {
      const { task_id: TaskId, key: EventKey } = screens.button(WECOM_USER, label);
      const press = { Event: "template_card_event", TaskId, EventKey, ResponseCode: randomUUID() };
      return userSays({ MsgId: undefined, MsgType: "event", ...press });
    },
    /** Gives the id of a person's file. */
    store(content: Buffer): string {
      const id = randomUUID();
      stored.set(id, content);
      return id;
    },
    redeliver: (id: string) => deliver(delivered.get(id) ?? ""),
    dropConnections: () => server.closeAllConnections(),
  });
}

function toXml(fields: object): string {
  const written = Object.entries(fields).map(([name, value]) => {
    const text = typeof value === "string" ? `<![CDATA[${value.replaceAll("]]>", "]]]]><![CDATA[>")}]]>` : value;
    return value === undefined ? "" : `<${name}>${text}</${name}>\n`;
  });
  return `<xml>${written.join("")}</xml>`;
}
