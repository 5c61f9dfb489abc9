/** Closes the emphasis that a reply has only begun, so that its asterisks never show. */
export function closeEmphasis(draft: string): string {
  const text = draft.trimEnd();
  // Emphasis does not outlast a paragraph.
  const paragraph = text.split(/\n\s*\n/).at(-1)!;
  const open: string[] = [];
  for (const { 0: run, index } of paragraph.matchAll(/(?<![\\*])\*{1,3}(?!\*)/g)) {
    const [before = " ", after = " "] = [paragraph[index - 1], paragraph[index + run.length]];
    if (open.length && before.trim() && run.length >= open.at(-1)!.length) {
      let left = run.length;
      while (open.length && left >= open.at(-1)!.length) left -= open.pop()!.length;
    } else if (after.trim() && !/\w/.test(before)) {
      open.push(run);
    }
  }
  return text + open.join("");
}
