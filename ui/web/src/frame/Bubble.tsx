import { type ReactNode, memo, useMemo } from "react";
import { Said } from "../play/Step";
import { useStory } from "./context";
import { markdownHtml, piecesHtml } from "./markup";
import type { Message } from "./messages";

export type RenderBubble = (props: object) => ReactNode;

interface Props {
  message: Message;
  index: number;
  render?: RenderBubble;
}

function useHtml({ content, pieces }: Message) {
  return useMemo(() => (pieces ? piecesHtml(pieces) : markdownHtml(content)), [content, pieces]);
}

/** One message, as the interface draws it, or else as the reader does. */
export const Bubble = memo(function Bubble({ message, index, render }: Props) {
  if (!render) return <Plain message={message} />;
  return (
    <div className="theirs" dir="auto" aria-busy={message.status === "streaming"}>
      <Theirs key={message.role} message={message} index={index} render={render} />
    </div>
  );
});

function Plain({ message }: { message: Message }) {
  const __html = useHtml(message);
  if (message.role === "user" && !message.pieces) return <Said text={message.content} />;
  const busy = message.status === "streaming";
  return <div className="prose" dir="auto" aria-busy={busy} dangerouslySetInnerHTML={{ __html }} />;
}

/** `render` is called and not mounted, so its hooks last even if it is a new function each time. */
function Theirs({ message, index, render }: Required<Props>) {
  const { variables, renderMarkdown } = useStory();
  return render({
    content: message.content,
    contentHtml: useHtml(message),
    rawContent: message.content,
    role: message.role,
    messageIndex: index,
    isStreaming: message.status === "streaming",
    stateSnapshot: message.stateSnapshot,
    variables,
    renderMarkdown,
  });
}
