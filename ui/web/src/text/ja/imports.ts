import type en from "../en/imports";

export default {
  pick: "インポート",
  invitation:
    "キャラクターカード、Yuminaのワールド、ロアブック、チャットは、このページのどこにでもドロップできます。",
  addLorebook: "ロアブックを追加",
  drop: "ドロップしてインポート",
  dropInto: (world: string) => `ロアブックやチャットをドロップして「${world}」に追加`,
  report: "インポートの結果",
  working: "インポート中…",
  waiting: "待機中",
  sending: "送信中",
  reading: "読み込み中",
  outcome: (good: number, all: number) =>
    good === all
      ? "インポートしました"
      : good
        ? `${all}件中${good}件をインポートしました`
        : "インポートできませんでした",
  became: {
    world: (file: string) => `${file} から作成`,
    lorebook: (file: string) =>
      `${file} のロアブックです。ワールドに追加するには、そのワールドの上にドロップしてください。`,
    added: (file: string) => `${file} の設定を追加しました。これからはじめる物語に反映されます。`,
    chat: (file: string) => `${file} を、つづきから遊べる物語にしました。`,
    story: (file: string) => `${file} を、すべての分岐ごと取り込みました。つづきから遊べます。`,
  },
  clean: "修復が必要な箇所はありませんでした。",
  notes: { "will-not-run": "動作しないもの", repaired: "修復したもの", warning: "お知らせ" },
  unreadable: {
    message: "ファイルとして読み込めません。",
    hint: "フォルダーの場合は、zipに圧縮してからドロップしてください。",
  },
  play: "遊ぶ",
  chooseNarrator: "語り手を選ぶ",
  resume: "つづきから",
} satisfies typeof en;
