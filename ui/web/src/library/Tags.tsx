import { useState } from "react";
import type { WorldCard } from "../protocol";
import { t } from "../text";
import { type Tag, tagsOf } from "./search";
import "./chips.css";

const FEW = 8;
const PAGE = 40;

interface Props {
  /** Those that have the chosen tags, so that no further tag leads to an empty shelf. */
  worlds: WorldCard[];
  chosen: Tag[];
  onChoose: (tags: Tag[]) => void;
}

export function Tags({ worlds, chosen, onChoose }: Props) {
  const [shown, setShown] = useState(FEW);
  const isChosen = ({ key }: Tag) => chosen.some((tag) => tag.key === key);
  const others = tagsOf(worlds).filter((tag) => !isChosen(tag));
  if (!chosen.length && !others.length) return null;
  const toggle = (tag: Tag) =>
    onChoose(isChosen(tag) ? chosen.filter(({ key }) => key !== tag.key) : [...chosen, tag]);
  const left = others.length - shown;
  return (
    <div className="chip-row shelf-tags" role="group" aria-label={t.library.tags}>
      {[...chosen, ...others.slice(0, shown)].map((tag) => (
        <button key={tag.key} aria-pressed={isChosen(tag)} onClick={() => toggle(tag)}>
          <span>{tag.label}</span>{" "}
          <span className="hint">{t.number(isChosen(tag) ? worlds.length : tag.count)}</span>
        </button>
      ))}
      {others.length > FEW && (
        <button className="quiet" onClick={() => setShown(left > 0 ? shown + PAGE : FEW)}>
          {left > 0 ? t.library.moreTags : t.library.fewer}
        </button>
      )}
    </div>
  );
}
