import type en from "../en/media";

export default {
  title: "外部サイトのメディア",
  offer(hosts: string[]) {
    const named =
      hosts.length > 3
        ? `${hosts.slice(0, 2).join("、")} ほか${hosts.length - 2}件`
        : hosts.join("、");
    return `このワールドは外部サイト（${named}）のメディアを使います。読み込むと、IPアドレスがそのサイトに伝わります。`;
  },
  held: "このワールドには外部サイトの画像や音声があります。現在は読み込んでいません。",
  allowed: "このワールドの画像や音声を外部サイトから読み込んでいます。",
  cost: "読み込むと、そのサイトにIPアドレスが伝わります。この選択は、今後追加されるものも含め、このワールドが使うすべてのサイトに適用されます。",
  load: "読み込む",
  loadAll: "メディアを読み込む",
  notNow: "今はしない",
  withdraw: "読み込みをやめる",
  keptAt: (host: string) => `${host} にあります`,
  failed: "読み込めませんでした。",
  image: "画像",
  video: "動画",
  panel: "このワールドのパネル",
} satisfies typeof en;
