import type { ComponentProps, ReactNode } from "react";
import { Suggestions } from "../guided/Suggestions";
import { Composer } from "../play/Composer";
import { useSession } from "./context";
import { MessageList } from "./MessageList";
import { Ours } from "./Ours";

interface Props extends ComponentProps<typeof MessageList> {
  aboveInput?: ReactNode;
  children?: ReactNode;
}

/** The transcript and the composer. Its children go on top. */
export function Chat({ className = "", aboveInput, children, ...list }: Props) {
  return (
    <div className={`taleloom-chat ${className}`}>
      {children}
      <MessageList {...list} />
      {aboveInput && <div className="taleloom-above">{aboveInput}</div>}
      <MessageInput />
    </div>
  );
}

export function MessageInput({ className }: { className?: string }) {
  const { session, story } = useSession();
  const { draft, ending } = story.status;
  if (!draft && ending !== null) return null;
  return (
    <Ours kind="input" className={className}>
      <Suggestions session={session} story={story} />
      <Composer session={session} writing={draft !== null} onSend={() => undefined} />
    </Ours>
  );
}
