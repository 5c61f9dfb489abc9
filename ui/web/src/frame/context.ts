import { createContext, use, useMemo } from "react";
import { useStore } from "../store";
import type { Api } from "./api";
import type { Message } from "./messages";

/** Inside a transcript, the reply being written is one of the messages. */
export const ListedContext = createContext<Message[] | null>(null);

/** An interface may start a React root of its own, which no provider of ours is above. */
export const running: { api?: Api; lists: number } = { lists: 0 };

export function useStory() {
  const members = useStore(running.api!.members);
  const messages = use(ListedContext);
  return useMemo(() => (messages ? { ...members, messages } : members), [members, messages]);
}

export function useSession() {
  const { session } = running.api!;
  return { session, story: useStore(session.story)! };
}
