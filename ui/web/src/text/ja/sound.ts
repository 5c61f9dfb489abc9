import type en from "../en/sound";

export default {
  title: "サウンド",
  titleMuted: "サウンド（ミュート中）",
  mute: "ミュート",
  unmute: "ミュートを解除",
  volume: "音量",
  kinds: { bgm: "音楽", ambient: "環境音", sfx: "効果音" },
  blocked: "音を出す",
  failed: (track: string) => `サウンド「${track}」を読み込めませんでした。`,

  reading: "読み上げ",
  read: "読み上げる",
  readLatest: "最新の文を読む",
  stopReading: "読み上げを停止",
  readsReplies: "新しい返答を自動で読み上げる",
  rate: "速さ",
  toVoices: "声を選ぶ…",
  forLanguage: "文章の言語",
  voice: "声",
  automatic: "自動",
  online: (voice: string) => `${voice}（オンライン）`,
  tryVoice: "試聴",
  sample: "扉が開き、あなたの物語が始まります。",
  aboutVoices:
    "ブラウザーの音声を使います。オンラインの音声は文章を提供元に送るため、自分で選んだときにだけ使われます。",
  noVoices:
    "このブラウザーには読み上げ用の音声がありません。システムの設定で音声を追加するか、別のブラウザーをお使いください。",
  noVoiceFor: (language: string) =>
    `このブラウザーには${language}の音声がありません。システムの設定で追加できます。`,
  onlyOnline: (language: string) =>
    `このブラウザーの${language}の音声はオンラインのものだけです。使うには、サウンドの設定で選んでください。`,
  speechBlocked: "ページをクリックするか文字を入力すると、読み上げられるようになります。",
  speechFailed: "読み上げが止まりました。もう一度試すか、サウンドの設定で別の声を選んでください。",
} satisfies typeof en;
