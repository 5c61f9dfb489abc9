import { Search as SearchIcon, SearchX } from "lucide-react";
import { type KeyboardEvent, useCallback, useEffect, useState } from "react";
import type { Match } from "../protocol";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { storyApi } from "./api";
import { highlight } from "./highlight";
import { Awaited, Empty, takeFocus } from "./parts";
import { type ToolProps, edition } from "./tool";

const PAUSE_MS = 180;

/** What was last looked for in each story, to go on to its next match. */
const sought = new Map<string, string>();

export function Search({ session, story, read }: ToolProps) {
  const [typed, setTyped] = useState(sought.get(session.id) ?? "");
  const [asked, setAsked] = useState(typed.trim());
  const load = useCallback(
    async () => (asked ? { asked, ...(await storyApi.search(session.id, asked)) } : undefined),
    [session, asked],
  );
  const { value: found, ...rest } = useLoaded(load, edition(story));
  const words = t.tools.search;

  useEffect(() => {
    sought.set(session.id, typed);
    const timer = setTimeout(() => setAsked(typed.trim()), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [session, typed]);

  function move(event: KeyboardEvent<HTMLFormElement>) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.nativeEvent.isComposing) return;
    event.preventDefault();
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, li button")];
    stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  }

  return (
    <form
      className="fields"
      role="search"
      onKeyDown={move}
      onSubmit={(event) => {
        event.preventDefault();
        const match = found?.asked === typed.trim() && found.matches[0];
        if (match) read(match.step, match.depth);
      }}
    >
      <input
        ref={takeFocus}
        enterKeyHint="search"
        autoComplete="off"
        dir="auto"
        maxLength={200}
        aria-label={words.label}
        placeholder={words.label}
        value={typed}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setTyped(event.target.value)}
      />
      <p className="hint" role="status">
        {found && words.count(found.count)}
        {found && found.count > found.matches.length && words.listed(found.matches.length)}
      </p>
      {!asked && <Empty icon={SearchIcon} text={words.about} />}
      {asked && !found && <Awaited {...rest} />}
      {asked && found?.count === 0 && <Empty icon={SearchX} text={words.nothing} />}
      {asked && found && found.count > 0 && (
        <ul className="matches">
          {found.matches.map((match) => (
            <li key={match.step + match.part}>
              <button type="button" className="quiet" onClick={() => read(match.step, match.depth)}>
                <span className="eyebrow">
                  {match.depth ? t.tools.turn(match.turn) : t.tools.greeting}
                  {match.part === "said" && ` · ${t.play.you}`}
                </span>
                <Excerpt match={match} words={found.asked} language={story.world.language} />
              </button>
            </li>
          ))}
        </ul>
      )}
    </form>
  );
}

function Excerpt({ match, words, language }: { match: Match; words: string; language: string }) {
  const marked = (text: string) =>
    highlight(text, words).map((piece, n) => (n % 2 ? <mark key={n}>{piece}</mark> : piece));
  return (
    <span className="excerpt" dir="auto" lang={language || undefined}>
      {marked(match.before)}
      <mark>{match.text}</mark>
      {marked(match.after)}
    </span>
  );
}
