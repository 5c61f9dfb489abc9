import type en from "../en/common";

export default {
  name: "Taleloom",
  loading: "加载中…",
  close: "关闭",
  cancel: "取消",
  dismiss: "忽略",
  tryAgain: "重试",
  reload: "重新加载",
  unexpected: "此页面出了点问题。",
  unfetched: {
    message: "请重新加载以继续。",
    hint: "Taleloom 已更新，或连接已中断。你的故事已保存。",
  },
  badStatus: (status: number) => `服务器返回了状态码 ${status}。`,
  unreachable: {
    message: "Taleloom 没有响应。",
    hint: "请确认它仍在运行，然后重试。",
  },
  accountOf: (name: string) => `账号：${name}`,
  justNow: "刚刚",
} satisfies typeof en;
