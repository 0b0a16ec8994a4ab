import { words } from "../../lib/language.ts";

export const text = words({
  chat: ["Chat", "聊天"],
  conversation: ["Conversation", "对话"],
  greeting: [(name: string) => `Hello, ${name}`, (name) => `${name}，你好`],
  intro: [
    "Ask a question, hand over a task or drop in a file. Type / for commands.",
    "提个问题、交代一项任务，或拖入文件。输入 / 查看命令。",
  ],
  ideaTools: ["What can you do for me?", "你能帮我做些什么？"],
  ideaReminder: ["Remind me in 20 minutes to take a break", "20 分钟后提醒我休息一下"],
  ideaMemory: ["Remember that I prefer short answers", "记住：我喜欢简短的回答"],
  you: ["You", "你"],
  assistant: ["Assistant", "助手"],
  earlier: ["Show earlier messages", "显示更早的消息"],
  latest: ["Go to the latest message", "跳到最新消息"],
  working: ["Working", "处理中"],
  stopped: ["Stopped", "已停止"],
  reconnecting: ["Reconnecting. Nothing is lost.", "正在重新连接，内容不会丢失。"],

  message: ["Message", "消息"],
  placeholder: ["Write a message, or / for commands", "输入消息，或输入 / 查看命令"],
  send: ["Send", "发送"],
  stop: ["Stop", "停止"],
  sending: ["Sending", "发送中"],
  notSent: ["Not sent", "未发送"],
  discard: ["Discard", "丢弃"],
  commands: ["Commands", "命令"],
  tooLong: [
    (most: string) => `A message can have up to ${most} characters. Attach the text as a file instead.`,
    (most) => `一条消息最多 ${most} 个字符，请改为以文件发送。`,
  ],

  attach: ["Attach files", "添加附件"],
  drop: ["Drop files to attach them", "松开即可添加附件"],
  remove: [(name: string) => `Remove ${name}`, (name) => `移除 ${name}`],
  tooLarge: [
    (name: string, most: string) => `${name} is too large. A file can have up to ${most}.`,
    (name, most) => `${name} 太大，单个文件最大 ${most}。`,
  ],
  tooMany: [(most: number) => `A message can have up to ${most} files.`, (most) => `一条消息最多附带 ${most} 个文件。`],

  request: ["Approval needed", "需要批准"],
  closedRequest: ["Request for approval", "批准请求"],
  closed: ["No longer waiting", "已不再等待"],
  approvedBy: [(name: string) => `Approved by ${name}`, (name) => `${name} 已批准`],
  deniedBy: [(name: string) => `Denied by ${name}`, (name) => `${name} 已拒绝`],
  approve: ["Approve", "批准"],
  deny: ["Deny", "拒绝"],
  link: ["That is me: link them", "是我本人，确认关联"],
  erase: ["Erase my data", "清除我的数据"],

  moreCalls: [(count: number) => `Show ${count} earlier calls`, (count) => `显示之前的 ${count} 次调用`],
  arguments: ["Arguments", "参数"],
  result: ["Result", "结果"],
  subagents: ["Subagents", "子智能体"],
  todos: ["To do", "待办"],

  topics: ["Topics", "话题"],
  firstTopic: ["Main", "主话题"],
  newTopic: ["New topic", "新话题"],
  newTopicHint: [
    "A topic is a conversation of its own. Your files and memory are the same in all.",
    "每个话题都是独立的对话，文件和记忆在各话题间共用。",
  ],
  create: ["Create", "创建"],
  rename: ["Rename topic", "重命名话题"],
  deleteTopic: ["Delete topic", "删除话题"],
  deleteWarning: [
    (name: string) => `“${name}” and all its messages are erased for good. Your files and memory stay.`,
    (name) => `“${name}”及其全部消息将被永久删除，文件和记忆会保留。`,
  ],
  unread: ["New messages", "有新消息"],
  expert: ["Expert", "专家"],
  noExpert: ["Usual assistant", "默认助手"],
});

export const callStates = words({
  waiting: ["Waiting", "等待中"],
  running: ["Running", "运行中"],
  done: ["Done", "已完成"],
  failed: ["Failed", "失败"],
  stopped: ["Stopped", "已停止"],
});

export const todoStates = words({
  open: ["Open", "未开始"],
  doing: ["Under way", "进行中"],
  done: ["Done", "已完成"],
  dropped: ["Dropped", "已放弃"],
});

/** The API has the English. */
export const COMMANDS_IN_CHINESE: Record<string, string> = {
  new: "开始新对话（文件会保留）",
  stop: "停止当前的工作",
  retry: "重新回答上一条消息",
  compact: "用摘要替换当前对话",
  model: "列出模型，或为此对话选择模型",
  topic: "管理多个话题",
  expert: "列出专家，或与专家对话",
  memory: "查看和修改记忆",
  todo: "显示当前工作的待办清单",
  cron: "查看和管理提醒与定时任务",
  heartbeat: "查看和修改定期检查的事项",
  timezone: "查看或设置时区",
  skills: "列出技能",
  subagents: "查看或取消后台任务",
  approve: "批准一项请求",
  deny: "拒绝一项请求",
  "forget-me": "清除关于你的全部数据",
  login: "获取登录链接",
  link: "关联其他聊天账号",
  usage: "显示你的用量",
  status: "显示当前状态",
  help: "显示全部命令",
};
