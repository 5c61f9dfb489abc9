import type en from "../en/frame";

export default {
  toPlain: "標準のチャット",
  stay: "標準のチャットを続ける",
  toOwn: "このワールドの専用画面を表示",
  panel: "パネル",
  run: "このパネルを表示",
  failed: "このワールドの専用画面が動かなくなりました。物語は保存されています。",
  panelFailed: "このパネルは動かなくなりました。",
  hung: "応答がなくなりました。",
  hungBefore: "前回、ページをフリーズさせました。",
  left: "別のページへ移動しようとしました。",
  flooded: "一度に大量のリクエストを送ってきました。",
  offline: "接続が切れているため、実行できませんでした。",
  restarted: "最初からやり直す前",
  branched: "巻き戻す前",
  newStory: "このワールドの専用画面が、新しい物語を始めようとしています。今の物語は残ります。",
  remote:
    "このワールドは外部サイトの画像や音声を使います。読み込むと、IPアドレスがそのサイトに伝わります。",
  allowRemote: "読み込む",
} satisfies typeof en;
