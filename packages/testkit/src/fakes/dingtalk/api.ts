// DingTalk's HTTP calls, old and new, for one robot.
import { randomUUID } from "node:crypto";
import type { Chat } from "@picofleet/protocol";

export const DINGTALK_CLIENT = "dingfake0123456789";
export const DINGTALK_SECRET = "fake-client-secret-0123456789";
export const DINGTALK_ALICE = "0123Alice";
export const DINGTALK_DIRECT: Chat = { kind: "direct", id: DINGTALK_ALICE };
export const DINGTALK_GROUP: Chat = { kind: "group", id: "cidAb+c/9==" };
export const DINGTALK_TOPIC = "/v1.0/im/bot/messages/get";

const MAX_SESSION_BYTES = 20_000;
const MAX_PARAM_BYTES = 15_000;
const MAX_MEGABYTES: Record<string, number> = { image: 20, voice: 2, file: 20 };
const FIELDS: Record<string, string[]> = {
  text: ["content"],
  markdown: ["title", "text"],
  sampleText: ["content"],
  sampleMarkdown: ["title", "text"],
  sampleImageMsg: ["photoURL"],
  sampleAudio: ["mediaId", "duration"],
  sampleFile: ["mediaId", "fileName", "fileType"],
};

type Fields = Record<string, string>;

const failed = (code: string, message: string, status = 400): Response => Response.json({ code, message }, { status });
const numbered = (errcode: number, errmsg: string): Response => Response.json({ errcode, errmsg });
const isWhole = (type: string, fields: Fields = {}): boolean => FIELDS[type]?.every((name) => fields[name]) ?? false;

export class DingTalkCalls {
  /** Where tickets and files point. */
  root = "";
  readonly tokens = new Set<string>();
  readonly tickets = new Set<string>();
  readonly sessions = new Map<string, Chat>();
  /** By download code or media id. */
  readonly files = new Map<string, { name: string; content: Buffer }>();
  readonly sent: { chat: string; type: string; fields: Fields }[] = [];
  /** The headers of each request for a file. */
  readonly downloads: Headers[] = [];
  limitsNextSend = false;

  async answer(request: Request): Promise<Response> {
    const { pathname, searchParams: query } = new URL(request.url);
    if (pathname === "/storage") {
      this.downloads.push(request.headers);
      return new Response(this.files.get(query.get("code") ?? "")?.content);
    }
    if (pathname === "/media/upload") return this.#upload(query, await request.formData());
    const text = await request.text();
    const body = JSON.parse(text);
    if (pathname === "/robot/sendBySession") {
      const chat = this.sessions.get(query.get("session") ?? "");
      if (!chat) return numbered(300001, "session 不存在");
      if (Buffer.byteLength(text) > MAX_SESSION_BYTES) return numbered(460101, "message too long");
      if (!isWhole(body.msgtype, body[body.msgtype])) return numbered(400402, "a parameter is missing");
      if (this.#isLimited()) return numbered(130101, "send too fast");
      this.sent.push({ chat: chat.id, type: body.msgtype, fields: body[body.msgtype] });
      return numbered(0, "ok");
    }
    if (pathname === "/v1.0/oauth2/accessToken") {
      if (body.appKey !== DINGTALK_CLIENT || body.appSecret !== DINGTALK_SECRET) {
        return failed("invalidClientIdOrSecret", "无效的clientId或者clientSecret");
      }
      return Response.json({ accessToken: issue(this.tokens), expireIn: 7200 });
    }
    if (pathname === "/v1.0/gateway/connections/open") {
      if (request.headers.get("accept") !== "application/json") return new Response("<Map></Map>");
      if (body.clientId !== DINGTALK_CLIENT || body.clientSecret !== DINGTALK_SECRET) {
        return failed("authFailed", "鉴权失败", 401);
      }
      const hears = body.subscriptions.some(
        ({ type, topic }: Fields) => type === "CALLBACK" && topic === DINGTALK_TOPIC,
      );
      return Response.json({
        endpoint: `${this.root.replace("http", "ws")}/connect`,
        ticket: hears ? issue(this.tickets) : "deaf",
      });
    }
    if (!this.tokens.has(request.headers.get("x-acs-dingtalk-access-token") ?? "")) {
      return failed("InvalidAuthentication", "不合法的access_token");
    }
    if (body.robotCode !== DINGTALK_CLIENT) return failed("invalidParameter.robotCode.notExsit", "no such robot");
    return this.#robot(pathname.replace("/v1.0/robot/", ""), body);
  }

  #robot(path: string, body: Fields): Response {
    const { downloadCode: code = "", msgKey = "", msgParam = "" } = body;
    if (path === "messageFiles/download") {
      if (!this.files.has(code)) return failed("invalidParameter.robotCode.downloadCode", "no such file");
      return Response.json({ downloadUrl: `${this.root}/storage?${new URLSearchParams({ code })}` });
    }
    const fields: Fields = JSON.parse(msgParam);
    if (Buffer.byteLength(msgParam) > MAX_PARAM_BYTES) return failed("invalidParameter.msgParam.tooLong", "too long");
    if (!isWhole(msgKey, fields)) return failed("invalidParameter.msgParam.invalid", "a parameter is missing");
    const processQueryKey = randomUUID();
    const chat = path === "oToMessages/batchSend" ? body.userIds?.[0] : body.openConversationId;
    if (path === "oToMessages/batchSend") {
      if (chat !== DINGTALK_ALICE) return Response.json({ processQueryKey, invalidStaffIdList: [chat] });
      if (this.#isLimited()) return Response.json({ processQueryKey, flowControlledStaffIdList: [chat] });
    } else if (path !== "groupMessages/send" || chat !== DINGTALK_GROUP.id) return failed("resource.not.found", "none");
    if (this.#isLimited()) return failed("too.many.group", "发送频繁限流");
    this.sent.push({ chat, type: msgKey, fields });
    return Response.json({ processQueryKey });
  }

  async #upload(query: URLSearchParams, form: FormData): Promise<Response> {
    if (!this.tokens.has(query.get("access_token") ?? "")) return numbered(40014, "不合法的access_token");
    const [type, media] = [query.get("type") ?? "", form.get("media") as File];
    const content = Buffer.from(await media.arrayBuffer());
    if (content.length > (MAX_MEGABYTES[type] ?? 0) * 2 ** 20) return numbered(40006, "不合法的文件大小");
    if (type === "image" && !/^(\x89PNG|\xff\xd8)/.test(content.toString("latin1", 0, 4))) {
      return numbered(40005, "不合法的文件类型");
    }
    const media_id = `@${randomUUID()}`;
    this.files.set(media_id, { name: media.name, content });
    return Response.json({ errcode: 0, media_id });
  }

  #isLimited(): boolean {
    const isLimited = this.limitsNextSend;
    this.limitsNextSend = false;
    return isLimited;
  }
}

function issue(issued: Set<string>): string {
  const value = randomUUID();
  issued.add(value);
  return value;
}
