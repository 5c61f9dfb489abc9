import type en from "../en/common";

export default {
  name: "Taleloom",
  loading: "読み込み中…",
  close: "閉じる",
  cancel: "キャンセル",
  dismiss: "非表示にする",
  tryAgain: "再試行",
  reload: "再読み込み",
  unexpected: "このページで問題が発生しました。",
  unfetched: {
    message: "再読み込みして続けてください。",
    hint: "Taleloomが更新されたか、接続が切れました。物語は保存されています。",
  },
  badStatus: (status: number) => `サーバーからステータス ${status} が返されました。`,
  unreachable: {
    message: "Taleloom から応答がありません。",
    hint: "起動したままになっているか確かめてから、もう一度お試しください。",
  },
  accountOf: (name: string) => `アカウント：${name}`,
  justNow: "たった今",
} satisfies typeof en;
