/** Text in pieces that a voice can say. Browsers give up part-way through a long one. */

// Tags that a model wrote, addresses, emoji, and what is left of Markdown or draws a line.
const UNSPOKEN =
  /<\/?[a-z][\w-]*(?:\s[^<>]*)?\/?>|https?:\/\/[!-~]*[\w/]|\p{Extended_Pictographic}|\p{Emoji_Modifier}|\p{Regional_Indicator}|\uFE0F|[*_~`|\u2500-\u25FF]|(?<!\S)#+(?!\S)|[-=]{3,}/giu;
const TITLE = /(?:^|\P{L})(?:Mrs?|Ms|Dr|St|Mt|Prof|Capt|Lt|Sgt|Col|Gen|Rev|Mme|\p{Lu})\. $/u;
const OPENING = /(?<=[。！？][」』”]?)(?=[「『（“])/u;
// As in: "Run!" she said.
const GOES_ON = /^(?:\p{Ll}|と[、\p{sc=Han}]|って)/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
// About twelve seconds of speech.
const LONGEST = 180;

/** How long it takes to say, in letters of English. */
export function weigh(text: string): number {
  return text.length + 2 * (text.match(UNSPACED)?.length ?? 0);
}

export function sentences(text: string): string[] {
  const segmenter = new Intl.Segmenter(undefined, { granularity: "sentence" });
  return text.split("\n").flatMap((line) => {
    const found: string[] = [];
    const words = line.replace(UNSPOKEN, " ").replace(/\s+/g, " ");
    // The segmenter would leave an opening quote with the sentence before.
    const segments = words.split(OPENING).flatMap((part) => [...segmenter.segment(part)]);
    for (const { segment } of segments) {
      const joins = found.length && (TITLE.test(found.at(-1)!) || GOES_ON.test(segment));
      found.push(joins ? found.pop() + segment : segment);
    }
    return found
      .flatMap((sentence) => shorten(sentence, CUTS))
      .map((piece) => piece.trim())
      .filter((piece) => /[\p{L}\p{N}]/u.test(piece));
  });
}

// After a clause if that is enough, else after a word, else anywhere.
const CUTS = [/(?<=[,;:] |[、，；：—…])/u, /(?<= )/u, /(?!\p{M})/u];

function shorten(text: string, [cut, ...finer]: RegExp[]): string[] {
  if (!cut || weigh(text) <= LONGEST) return [text];
  const pieces: string[] = [];
  for (const part of text.split(cut).flatMap((part) => shorten(part, finer))) {
    const fits = pieces.length && weigh(pieces.at(-1) + part) <= LONGEST;
    pieces.push(fits ? pieces.pop() + part : part);
  }
  return pieces;
}
