/** A chapter as `exporting/edition.py` sets it: emphasis and scene breaks are its only markup. */

import { Lexer, type Token } from "marked";
import { Fragment, type ReactNode, type Ref, useMemo } from "react";
import "../../parts/prose.css";

const SCENE_BREAK = /^(?:(?:[-*_＊#~] *){3,}|[⁂◇◆※#])$/;

/** In a text with no blank line, every line is a paragraph. */
export function paragraphsOf(text: string): string[] {
  const parts = text.trim().split(/\n\s*\n/);
  return (parts[1] ? parts : parts[0]!.split("\n")).flatMap((part) => part.trim() || []);
}

const set = (tokens: Token[] = []): ReactNode[] =>
  tokens.map((token, n) => {
    const Mark = token.type === "em" ? "em" : token.type === "strong" ? "strong" : null;
    return Mark && "tokens" in token ? <Mark key={n}>{set(token.tokens)}</Mark> : token.raw;
  });

function emphasised(line: string): ReactNode {
  try {
    return set(Lexer.lexInline(line));
  } catch {
    // A model stuck on `*` can nest deeper than the parser's stack.
    return line;
  }
}

const paragraphOf = (text: string, key: number) =>
  SCENE_BREAK.test(text) ? (
    <hr key={key} />
  ) : (
    <p key={key}>
      {text.split("\n").map((line, n) => (
        <Fragment key={n}>
          {n > 0 && <br />}
          {emphasised(line.trim())}
        </Fragment>
      ))}
    </p>
  );

export function ChapterText(props: { text: string; language: string; ref?: Ref<HTMLDivElement> }) {
  const { text, language, ref } = props;
  const paragraphs = useMemo(() => paragraphsOf(text).map(paragraphOf), [text]);
  return (
    <div className="desk-text prose" dir="auto" lang={language} ref={ref}>
      {paragraphs}
    </div>
  );
}
