import type en from "../en/publishing";

export default {
  publish: "公開する",
  manage: "公開の管理",
  by: (publisher: string) => `公開：${publisher}`,
  yours: "公開中",
  yoursBehind: "公開後に編集あり",
  publishOne: (name: string) => `「${name}」を公開`,
  about:
    "このサーバーのメンバー全員が、今の内容でプレイできるようになります。その後の編集は、もう一度公開するまで反映されません。",
  aboutSecrets:
    "プレイヤーは複製できず、プロンプトや隠された値、秘密も開けません。ただし画像、音、インターフェースは届きます。また、語り手が誘導されて知っていることを話す場合があります。",
  isPublished: (name: string) => `「${name}」は公開中です`,
  since: (publisher: string, when: string) => `${publisher}さんが公開しました（${when}）。`,
  behind: "その後、ワールドが編集されています。",
  aboutStories:
    "公開をやめても、進行中の物語は続けられます。新しい版を公開すると、更新するかどうかをプレイヤーが選べます。",
  publishAgain: "今の版を公開",
  withdraw: "公開をやめる",
  published: (name: string) => `「${name}」を公開しました`,
  withdrawn: (name: string) => `「${name}」の公開をやめました`,
} satisfies typeof en;
