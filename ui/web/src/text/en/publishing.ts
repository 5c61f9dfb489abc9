export default {
  publish: "Publish",
  manage: "Publishing",
  by: (publisher: string) => `Published by ${publisher}`,
  yours: "Published",
  yoursBehind: "Edited since publishing",
  publishOne: (name: string) => `Publish “${name}”`,
  about:
    "Every member of this server can then play it, as it is now. Your later edits stay private until you publish again.",
  aboutSecrets:
    "Players cannot copy it, or open its prompts, hidden values and secrets. They do get its pictures, sounds and interface, and a narrator can be talked into telling what it knows.",
  isPublished: (name: string) => `“${name}” is published`,
  since: (publisher: string, when: string) => `${publisher} published it ${when}.`,
  behind: " You have edited the world since.",
  aboutStories:
    "Stories under way go on if it is withdrawn. When a newer version is published, their players can choose to update.",
  publishAgain: "Publish this version",
  withdraw: "Withdraw",
  published: (name: string) => `Published “${name}”`,
  withdrawn: (name: string) => `Withdrew “${name}”`,
};
