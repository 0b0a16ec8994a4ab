import { words } from "./language.ts";

export const common = words({
  save: ["Save", "保存"],
  saved: ["Saved", "已保存"],
  cancel: ["Cancel", "取消"],
  close: ["Close", "关闭"],
  delete: ["Delete", "删除"],
  edit: ["Edit", "编辑"],
  add: ["Add", "添加"],
  copy: ["Copy", "复制"],
  copied: ["Copied", "已复制"],
  search: ["Search", "搜索"],
  name: ["Name", "名称"],
  actions: ["Actions", "操作"],
  loading: ["Loading", "加载中"],
  more: ["Show more", "显示更多"],
  retry: ["Try again", "重试"],
  failed: ["That did not work", "操作未成功"],
  unreachable: ["picofleet cannot be reached. Check your connection.", "无法连接到 picofleet，请检查网络。"],
});

export const roleNames = words({
  owner: ["Owner", "所有者"],
  admin: ["Admin", "管理员"],
  member: ["Member", "成员"],
  guest: ["Guest", "访客"],
});
