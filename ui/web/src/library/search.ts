import type { WorldCard } from "../protocol";

// Letters whose marks Unicode does not count as accents.
const PLAIN: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  đ: "d",
  ł: "l",
  ı: "i",
  ς: "σ",
  "’": "'",
};
const UNPLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");

/** Without case, width or accents, and with katakana as hiragana. Voiced kana stay voiced. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replace(UNPLAIN, (letter) => PLAIN[letter]!)
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
}

/** Finds the items that have every word. Those with them all in the first text come first. */
export function finder<T>(items: T[], textsOf: (item: T) => string[]) {
  let index: { item: T; texts: string[] }[] | undefined;
  return (query: string): T[] => {
    const words = fold(query).split(/\s+/).filter(Boolean);
    if (!words.length) return items;
    index ??= items.map((item) => ({ item, texts: textsOf(item).map(fold) }));
    const hasAll = (texts: string[]) => words.every((word) => texts.some((t) => t.includes(word)));
    const named = ({ texts }: { texts: string[] }) => Number(hasAll(texts.slice(0, 1)));
    return index
      .filter(({ texts }) => hasAll(texts))
      .sort((a, b) => named(b) - named(a))
      .map(({ item }) => item);
  };
}

export interface Tag {
  /** The same for every spelling of it. */
  key: string;
  label: string;
  count: number;
}

type Tagged = Pick<WorldCard, "tags">;

function spellings({ tags }: Tagged) {
  return new Map(tags.filter((tag) => tag.trim()).map((tag) => [fold(tag.trim()), tag]));
}

/** The commonest first. */
export function tagsOf(worlds: Tagged[]): Tag[] {
  const found = new Map<string, Tag>();
  for (const [key, label] of worlds.flatMap((world) => [...spellings(world)])) {
    const tag = found.get(key) ?? { key, label, count: 0 };
    found.set(key, { ...tag, count: tag.count + 1 });
  }
  return [...found.values()].sort((a, b) => b.count - a.count);
}

export function hasTags(world: Tagged, tags: Tag[]): boolean {
  return tags.every(({ key }) => spellings(world).has(key));
}
