import type en from "../en/frame";

export default {
  toPlain: "普通聊天",
  stay: "继续使用普通聊天",
  toOwn: "显示世界的专属界面",
  panel: "面板",
  run: "显示此面板",
  failed: "这个世界的专属界面出了故障。你的故事已保存。",
  panelFailed: "此面板出了故障。",
  hung: "它没有响应了。",
  hungBefore: "它上次导致页面卡死。",
  left: "它试图跳转到其他页面。",
  flooded: "它一次发送了过多请求。",
  offline: "连接已断开，操作未能完成。",
  restarted: "重新开始之前",
  branched: "回退之前",
  newStory: "这个世界的专属界面请求开始一个新故事。当前故事会保留。",
  remote: "这个世界使用了其他网站上的图片或声音，加载时对方会看到你的 IP 地址。",
  allowRemote: "加载",
} satisfies typeof en;
