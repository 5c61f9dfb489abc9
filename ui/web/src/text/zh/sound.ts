import type en from "../en/sound";

export default {
  title: "声音",
  titleMuted: "声音（已静音）",
  mute: "静音",
  unmute: "取消静音",
  volume: "音量",
  kinds: { bgm: "音乐", ambient: "环境音", sfx: "音效" },
  blocked: "开启声音",
  failed: (track: string) => `无法加载声音“${track}”。`,

  reading: "朗读",
  read: "朗读",
  readLatest: "朗读最新内容",
  stopReading: "停止朗读",
  readsReplies: "自动朗读新回复",
  rate: "语速",
  toVoices: "选择语音…",
  forLanguage: "文本语言",
  voice: "语音",
  automatic: "自动",
  online: (voice: string) => `${voice}（在线）`,
  tryVoice: "试听",
  sample: "门开了，你的故事就此开始。",
  aboutVoices: "语音由浏览器提供。在线语音会把文本发送给提供方，因此只有你选择后才会使用。",
  noVoices: "此浏览器没有可用于朗读的语音。请在系统设置中添加语音，或换用其他浏览器。",
  noVoiceFor: (language: string) => `此浏览器没有${language}语音。你可以在系统设置中添加。`,
  onlyOnline: (language: string) =>
    `此浏览器只有在线的${language}语音。如需使用，请在声音设置中选择。`,
  speechBlocked: "点击页面或输入文字后，浏览器才能朗读。",
  speechFailed: "朗读中断了。请重试，或在声音设置中选择其他语音。",
} satisfies typeof en;
