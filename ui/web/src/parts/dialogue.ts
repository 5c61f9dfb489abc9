const CLOSERS: Partial<Record<string, string>> = {
  '"': '"',
  "“": "”",
  "«": "»",
  "「": "」",
  "『": "』",
};
const TAG = /(<(?:[^">]|"[^"]*")*>)/;
const INLINE = /^<\/?(em|strong|del|a|code)\b/;

/**
 * Clean HTML with what is between quotation marks in `span.dialogue`. A quotation that is not
 * closed, as while it is being written, runs to the end of its line.
 */
export function markDialogue(html: string): string {
  let closer: string | undefined;
  let inCode = false;

  function mark(text: string) {
    const span = (words: string) => words && `<span class="dialogue">${words}</span>`;
    let marked = "";
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const letter = text[at]!;
      if (letter === closer) {
        marked += span(text.slice(from, (from = at + 1)));
        closer = undefined;
      } else if (!closer && CLOSERS[letter]) {
        // After a digit it is inches.
        if (letter === '"' && /\d/.test(text[at - 1] ?? "")) continue;
        marked += text.slice(from, (from = at));
        closer = CLOSERS[letter];
      }
    }
    return marked + (closer ? span(text.slice(from)) : text.slice(from));
  }

  return html
    .split(TAG)
    .map((part, n) => {
      if (n % 2 === 0) return inCode ? part : mark(part);
      if (!INLINE.test(part)) closer = undefined;
      inCode = part === "<code>";
      return part;
    })
    .join("");
}
