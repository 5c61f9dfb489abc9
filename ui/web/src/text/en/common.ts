export default {
  name: "Taleloom",
  loading: "Loading…",
  close: "Close",
  cancel: "Cancel",
  dismiss: "Dismiss",
  tryAgain: "Try again",
  reload: "Reload",
  unexpected: "Something went wrong in this page.",
  unfetched: {
    message: "Reload to go on.",
    hint: "Taleloom has been updated, or the connection dropped. Your stories are saved.",
  },
  badStatus: (status: number) => `The server answered with status ${status}.`,
  unreachable: {
    message: "Taleloom is not answering.",
    hint: "Check that it is still running, then try again.",
  },
  accountOf: (name: string) => `Account: ${name}`,
  justNow: "just now",
};
