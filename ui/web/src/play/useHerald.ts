import { useEffect } from "react";
import { announce } from "../parts/announce";
import { toHtml } from "../parts/markdown";
import { differences } from "../state/values";
import { t } from "../text";
import { Herald, type News } from "./herald";
import type { Session } from "./session";

/** Has a screen reader say each reply once, when it is whole. */
export function useHerald(session: Session, shownIn: "reader" | "frame" | null) {
  useEffect(() => {
    if (!shownIn) return;
    let { status, steps } = session.story.get()!;
    const herald = new Herald(steps);
    return session.story.subscribe(() => {
      const before = { steps, draft: status.draft, ...status.variants };
      ({ status, steps } = session.story.get()!);
      const heard = herald.hear(steps);
      const news = (shownIn === "frame" ? heard.map(asFramed) : heard).map(spoken).filter(Boolean);
      const { step, index, count } = status.variants;
      const depthOf = (line: typeof steps, id: string) => line.findLast((s) => s.id === id)?.depth;
      const swiped =
        step !== before.step && depthOf(steps, step) === depthOf(before.steps, before.step);
      if (swiped && !before.draft && index !== before.index)
        news.unshift(t.play.version(index + 1, count));
      if (news.length) announce(news.join("\n"));
    });
  }, [session, shownIn]);
}

/** A frame lists no changes, and its other notices are toasts, which speak for themselves. */
function asFramed({ step, text }: News): News {
  const notices = step.notices.filter(({ style }) => style === "story");
  return { step: { ...step, notices, changes: [] }, text };
}

function spoken({ step, text }: News): string {
  // What came of a reply was told with its first part.
  if (text !== step.text) return plain(text);
  const notices = (early: boolean) =>
    step.notices.filter((it) => it.early === early).flatMap((it) => [it.title, plain(it.text)]);
  const changes = step.changes.filter(({ listed }) => listed).flatMap(differences);
  return [
    ...notices(true),
    step.speaker,
    plain(text),
    ...notices(false),
    ...changes.map(({ label, from, to }) => [label, from, to].filter(Boolean).join(" ")),
  ]
    .filter(Boolean)
    .join("\n");
}

function plain(markdown: string) {
  const html = toHtml(markdown).replaceAll("<br>", "\n");
  return new DOMParser().parseFromString(html, "text/html").body.textContent.trim();
}
