/** Finding a review's quotes in the text as it is set, and marking them there. */

import { createContext } from "react";

const bare = (text: string) => text.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, "");

/** Marks and spaces are passed over, since Markdown and models both change them. */
function finder(root: Element) {
  const places: [Node, number, number][] = [];
  let letters = "";
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    for (const { 0: letter, index } of node.textContent!.matchAll(/[\p{L}\p{N}]/gu)) {
      letters += bare(letter);
      while (places.length < letters.length) places.push([node, index, index + letter.length]);
    }
  }
  return (quote: string) => {
    const wanted = [...quote].map(bare).join("");
    const at = wanted ? letters.indexOf(wanted) : -1;
    if (at < 0) return [];
    const [first, last, range] = [places[at]!, places[at + wanted.length - 1]!, new Range()];
    range.setStart(first[0], first[1]);
    range.setEnd(last[0], last[2]);
    return [range];
  };
}

/** Returns what takes the marks away. */
export function mark(root: Element, name: string, quotes: string[], reveal = false) {
  if (!quotes.length) return;
  const ranges = quotes.flatMap(finder(root));
  if (reveal && ranges[0]) {
    scrollBy({ top: ranges[0].getBoundingClientRect().top - innerHeight / 3 });
  }
  if (!("highlights" in CSS)) return;
  CSS.highlights.set(name, new Highlight(...ranges));
  return () => void CSS.highlights.delete(name);
}

/** Shows a quote in the text on the page, if there is one. */
export const ShowQuote = createContext<((quote: string) => void) | null>(null);
