import type en from "../en/guided";

export default {
  suggestions: "行動の提案",
  illustrate: "挿絵を描く",
  illustrateItem: (name: string) => `「${name}」の挿絵を描く`,
  menu: "挿絵のメニュー",
  redraw: "描き直す",
  remove: "挿絵を削除",
  stop: "描くのをやめる",
  drawing: "描いています…",
  failed: "挿絵を描けませんでした。",
  missing: "この挿絵を読み込めませんでした。",
  alt: (what: string) => `挿絵：${what}`,
} satisfies typeof en;
