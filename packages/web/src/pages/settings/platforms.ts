// Where each chat app's credentials come from. The keys themselves come from the API.
import { words } from "../../lib/language.ts";

export interface Platform {
  name: string;
  /** One a line. */
  steps: string;
  /** Where the first step happens. */
  site?: string;
  /** Something to paste there. */
  snippet?: string;
  /** What a command starts with, where the app keeps "/" for itself. */
  commandSign?: string;
}

const SLACK_MANIFEST = JSON.stringify({
  display_information: { name: "picofleet" },
  features: {
    bot_user: { display_name: "picofleet", always_online: true },
    app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
  },
  oauth_config: {
    scopes: {
      bot: "app_mentions:read channels:history chat:write files:read files:write groups:history im:history mpim:history users:read".split(
        " ",
      ),
    },
  },
  settings: {
    event_subscriptions: {
      bot_events: "app_mention message.channels message.groups message.im message.mpim".split(" "),
    },
    interactivity: { is_enabled: true },
    socket_mode_enabled: true,
  },
});

const names = words({
  feishu: ["Feishu / Lark", "飞书 / Lark"],
  wechat: ["WeChat", "微信"],
  wecom: ["WeCom", "企业微信"],
  dingtalk: ["DingTalk", "钉钉"],
  email: ["Email", "电子邮件"],
});

const steps = words({
  telegram: [
    "In Telegram, send /newbot to @BotFather.\nChoose a name, and copy the token that it answers with.",
    "在 Telegram 中向 @BotFather 发送 /newbot。\n起一个名字，然后复制它回复的令牌。",
  ],
  discord: [
    "In the Developer Portal, choose New Application.\nUnder Bot, choose Reset Token, and copy the token.\nAfter the restart, open the invitation in picofleet's log to add the bot to your server.",
    "在开发者门户中选择 New Application。\n在 Bot 页面选择 Reset Token，并复制令牌。\n重启后，打开 picofleet 日志中的邀请链接，把机器人加入你的服务器。",
  ],
  slack: [
    "Choose Create New App, then From a manifest, and paste the manifest below.\nUnder Basic Information, generate an app-level token with connections:write.\nUnder Install App, install it, and copy the Bot User OAuth Token.",
    "依次选择 Create New App、From a manifest，粘贴下方的清单。\n在 Basic Information 中生成带 connections:write 权限的应用级令牌。\n在 Install App 中安装应用，并复制 Bot User OAuth Token。",
  ],
  feishu: [
    "Create a custom app, add the Bot feature, grant its message permissions, and publish a version.\nCopy the App ID and App Secret. For Lark, say so under More settings.\nAfter the restart, choose the persistent connection under Events & Callbacks, add im.message.receive_v1 and card.action.trigger, and publish again.",
    "创建企业自建应用，添加机器人能力，开通消息权限并发布版本。\n复制 App ID 和 App Secret。使用 Lark 时请在“更多设置”中勾选。\n重启后，在“事件与回调”中选择长连接，添加 im.message.receive_v1 和 card.action.trigger，再次发布。",
  ],
  wechat: [
    "Save the account. It needs no key.\nScan the QR code that then appears with WeChat on your phone.",
    "保存账号，无需任何密钥。\n用手机微信扫描随后出现的二维码。",
  ],
  wecom: [
    "In WeCom's Workspace, create a smart bot in API mode, and choose the long connection.\nCopy its Bot ID and Secret. For a self-built app, choose the mode app.",
    "在企业微信工作台创建智能机器人，选择 API 模式和长连接。\n复制 Bot ID 和 Secret。自建应用请选择 app 模式。",
  ],
  dingtalk: [
    "Create an internal app, and add the Robot capability in Stream mode.\nGrant qyapi_robot_sendmsg, and publish a version.\nCopy the Client ID and Client Secret.",
    "创建企业内部应用，添加机器人能力并选择 Stream 模式。\n开通 qyapi_robot_sendmsg 权限并发布版本。\n复制 Client ID 和 Client Secret。",
  ],
  qq: [
    "Create a bot, and copy its AppID and AppSecret.\nIf it asks for an IP whitelist, add this machine's public address.\nAdd yourself to its sandbox, and add the bot with the code on its page.",
    "创建机器人，复制 AppID 和 AppSecret。\n如需 IP 白名单，请加入本机的公网地址。\n把自己加入沙箱，并用机器人页面上的二维码添加它。",
  ],
  line: [
    "Create an Official Account, and enable its Messaging API.\nIn the Developers Console, copy the channel secret, and issue a long-lived access token.\nSet the Webhook URL to https://YOUR-HOST/webhooks/line, and turn on Use webhook. That needs a public address, under General.",
    "创建官方账号并启用 Messaging API。\n在 Developers Console 中复制 channel secret，并签发长期访问令牌。\n将 Webhook URL 设为 https://你的域名/webhooks/line 并开启 Use webhook。需先在“常规”中设置公网地址。",
  ],
  whatsapp: [
    "For Meta's Cloud API, choose the mode cloud, create an app with WhatsApp, and copy its Phone number ID and App Secret.\nGenerate a system user's token, and make up a verify token.\nAfter the restart, give Meta https://YOUR-HOST/webhooks/whatsapp, and subscribe to messages. Subscribe the app to the business account too (subscribed_apps). A bridge needs only its address.",
    "使用 Meta Cloud API 时选择 cloud 模式，创建带 WhatsApp 的应用，复制 Phone number ID 和 App Secret。\n生成系统用户令牌，并自拟一个验证令牌。\n重启后，在 Meta 填入 https://你的域名/webhooks/whatsapp 并订阅 messages，再为商业账号订阅该应用（subscribed_apps）。使用桥接时只需填写其地址。",
  ],
  matrix: [
    "Register a user for the bot, log it in through the API, and copy its access token.\nFor a server other than matrix.org, give its address under More settings.\nInvite the bot to a private room with encryption off.",
    "为机器人注册用户，通过 API 登录并复制访问令牌。\n若不是 matrix.org，请在“更多设置”中填写服务器地址。\n邀请机器人加入未开启加密的私密房间。",
  ],
  irc: [
    "In your own client, register the bot's nick with NickServ.\nGive its password as the SASL password, under More settings.",
    "在你自己的客户端中，用 NickServ 注册机器人的昵称。\n在“更多设置”中将其密码填入 SASL 密码。",
  ],
  email: [
    "Make a mailbox for the bot alone, with an app password.\nUnless it is at Gmail, send it a mail, and copy the first word of that mail's Authentication-Results header.\nList your own address below. Strangers get no answer by mail.",
    "为机器人单独创建邮箱，并生成应用专用密码。\n若不是 Gmail，先给它发一封邮件，复制该邮件 Authentication-Results 头的第一个词。\n在下方填入你自己的地址。陌生人的邮件不会得到回复。",
  ],
  onebot: [
    "Install a OneBot 11 implementation, and log the QQ account in.\nIn its network settings, add a WebSocket server with a token.",
    "安装 OneBot 11 实现，并登录 QQ 账号。\n在其网络设置中添加带令牌的 WebSocket 服务器。",
  ],
  maixcam: [
    "Give the camera a fixed address, and list that below.\nHave its program connect to this machine's port 18790. Detections fire a trigger, which is set up in the config file.",
    "为摄像头分配固定地址，并填入下方。\n让它的程序连接本机的 18790 端口。检测结果会触发配置文件中设置的触发器。",
  ],
});

export const PLATFORMS: Record<string, Platform> = {
  telegram: { name: "Telegram", steps: steps.telegram, site: "https://t.me/BotFather" },
  discord: { name: "Discord", steps: steps.discord, site: "https://discord.com/developers/applications" },
  slack: {
    name: "Slack",
    steps: steps.slack,
    site: "https://api.slack.com/apps",
    snippet: SLACK_MANIFEST,
    commandSign: "!",
  },
  whatsapp: { name: "WhatsApp", steps: steps.whatsapp, site: "https://developers.facebook.com" },
  wechat: { name: names.wechat, steps: steps.wechat },
  feishu: { name: names.feishu, steps: steps.feishu, site: "https://open.feishu.cn/app" },
  wecom: { name: names.wecom, steps: steps.wecom },
  dingtalk: { name: names.dingtalk, steps: steps.dingtalk, site: "https://open-dev.dingtalk.com" },
  qq: { name: "QQ", steps: steps.qq, site: "https://q.qq.com" },
  line: { name: "LINE", steps: steps.line, site: "https://manager.line.biz" },
  matrix: { name: "Matrix", steps: steps.matrix },
  email: { name: names.email, steps: steps.email },
  irc: { name: "IRC", steps: steps.irc, commandSign: "!" },
  onebot: { name: "OneBot", steps: steps.onebot },
  maixcam: { name: "MaixCam", steps: steps.maixcam },
};

export function platformName(type: string): string {
  return Object.hasOwn(PLATFORMS, type) ? (PLATFORMS[type] as Platform).name : type;
}
