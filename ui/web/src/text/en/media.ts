const list = new Intl.ListFormat("en");

export default {
  title: "Media from other sites",
  offer(hosts: string[]) {
    const named = hosts.length > 3 ? [...hosts.slice(0, 2), `${hosts.length - 2} more`] : hosts;
    return `This world has media on ${list.format(named)}, which would see your IP address.`;
  },
  held: "This world has pictures or sounds on other sites. They are not loaded.",
  allowed: "This world's pictures and sounds are loaded from other sites.",
  cost: "A site sees your IP address when something is loaded from it. Your choice covers every site that this world names, now or later.",
  load: "Load",
  loadAll: "Load media",
  notNow: "Not now",
  withdraw: "Stop loading",
  keptAt: (host: string) => `On ${host}`,
  failed: "It could not be loaded.",
  image: "Picture",
  video: "Video",
  panel: "The world's panel",
};
