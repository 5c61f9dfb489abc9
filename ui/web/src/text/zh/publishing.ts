import type en from "../en/publishing";

export default {
  publish: "发布",
  manage: "管理发布",
  by: (publisher: string) => `发布者：${publisher}`,
  yours: "已发布",
  yoursBehind: "发布后有修改",
  publishOne: (name: string) => `发布“${name}”`,
  about: "发布后，这台服务器的所有成员都能游玩当前版本。之后的修改在你再次发布前不会公开。",
  aboutSecrets:
    "玩家无法复制它，也无法查看提示词、隐藏的数值和秘密。但图片、声音和界面会发送给玩家，叙述者也可能被诱导说出它知道的内容。",
  isPublished: (name: string) => `“${name}”已发布`,
  since: (publisher: string, when: string) => `由 ${publisher} 发布（${when}）。`,
  behind: "此后你修改过这个世界。",
  aboutStories: "撤回后，进行中的故事仍可继续。发布新版本后，玩家可以自行选择是否更新。",
  publishAgain: "发布当前版本",
  withdraw: "撤回",
  published: (name: string) => `已发布“${name}”`,
  withdrawn: (name: string) => `已撤回“${name}”`,
} satisfies typeof en;
