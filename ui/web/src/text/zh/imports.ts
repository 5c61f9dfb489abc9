import type en from "../en/imports";

export default {
  pick: "导入",
  invitation: "角色卡、Yumina 世界、世界书或聊天记录，都可以拖到此页面的任意位置。",
  addLorebook: "添加世界书",
  drop: "松开即可导入",
  dropInto: (world: string) => `松开即可将世界书或聊天记录添加到“${world}”`,
  report: "导入报告",
  working: "正在导入…",
  waiting: "等待中",
  sending: "发送中",
  reading: "读取中",
  outcome: (good: number, all: number) =>
    good === all ? "已导入" : good ? `已导入 ${good} 个，共 ${all} 个` : "未能导入",
  became: {
    world: (file: string) => `来自 ${file}`,
    lorebook: (file: string) => `来自 ${file} 的世界书。要添加到某个世界，请把它拖到那个世界上。`,
    added: (file: string) => `已加入 ${file} 的设定，对此后开始的故事生效。`,
    chat: (file: string) => `${file} 已成为可以接着玩的故事。`,
    story: (file: string) => `${file} 已连同所有分支导入，可以接着玩。`,
  },
  clean: "没有需要修复的地方。",
  notes: { "will-not-run": "无法运行", repaired: "已修复", warning: "值得留意" },
  unreadable: {
    message: "无法作为文件读取。",
    hint: "如果是文件夹，请先压缩成 zip 再拖进来。",
  },
  play: "开始游玩",
  chooseNarrator: "选择叙述者",
  resume: "继续",
} satisfies typeof en;
