import type en from "../en/guided";

export default {
  suggestions: "行动建议",
  illustrate: "绘制插画",
  illustrateItem: (name: string) => `为“${name}”绘制插画`,
  menu: "插画选项",
  redraw: "重新绘制",
  remove: "删除插画",
  stop: "停止绘制",
  drawing: "正在绘制…",
  failed: "未能绘制插画。",
  missing: "无法加载这张插画。",
  alt: (what: string) => `插画：${what}`,
} satisfies typeof en;
