import type en from "../en/media";

export default {
  title: "来自其他网站的媒体",
  offer(hosts: string[]) {
    const named =
      hosts.length > 3
        ? `${hosts.slice(0, 2).join("、")} 等 ${hosts.length} 个网站`
        : hosts.join("、");
    return `这个世界使用了其他网站（${named}）上的媒体，加载时对方会看到你的 IP 地址。`;
  },
  held: "这个世界有图片或声音存放在其他网站上，目前没有加载。",
  allowed: "这个世界的图片和声音会从其他网站加载。",
  cost: "从某个网站加载内容时，该网站会看到你的 IP 地址。你的选择适用于这个世界现在和今后用到的所有网站。",
  load: "加载",
  loadAll: "加载媒体",
  notNow: "暂不加载",
  withdraw: "停止加载",
  keptAt: (host: string) => `位于 ${host}`,
  failed: "加载失败。",
  image: "图片",
  video: "视频",
  panel: "世界的面板",
} satisfies typeof en;
