/** The text in pieces, of which every second is one of the words. */
export function highlight(text: string, words: string): string[] {
  const patterns = (words.match(/\S+/g) ?? [])
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return patterns.length ? text.split(new RegExp(`(${patterns.join("|")})`, "iu")) : [text];
}
