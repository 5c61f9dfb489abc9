import { useState } from "react";
import { address } from "../api";
import { dice } from "../parts/Threads";
import { tint } from "../parts/tint";
import type { WorldCard } from "../protocol";
import { CoverArt } from "./CoverArt";
import "./cover.css";

// Hues that stay handsome when they are darkened. Yellows turn to mud.
const HUES = [8, 22, 34, 130, 158, 178, 196, 212, 230, 258, 288, 322, 345];

/** Names that are nearly the same give numbers that are not. */
function hash(text: string) {
  return [...text].reduce((sum, letter) => {
    const mixed = Math.imul(sum ^ letter.codePointAt(0)!, 0x5bd1e995);
    return mixed ^ (mixed >>> 15);
  }, 17);
}

interface Props {
  /** A story may outlive its world, and then only this is known. */
  id: string;
  world?: WorldCard;
  /** A cover that we draw bears the world's name. */
  lettered?: boolean;
}

export function Cover({ id, world, lettered }: Props) {
  const [failed, setFailed] = useState(false);
  const [tall, setTall] = useState(false);
  const seed = (hash(id) >>> 0).toString(36);
  const hue = HUES[Math.floor(dice(`${seed}.hue`)() * HUES.length)];
  return (
    <div
      className={tall ? "cover tall" : "cover"}
      style={tint(world?.accent ?? `hsl(${hue} 58% 46%)`)}
      aria-hidden
    >
      {world?.has_cover && !failed ? (
        <img
          src={address.cover(world.id)}
          alt=""
          loading="lazy"
          draggable={false}
          onError={() => setFailed(true)}
          onLoad={({ currentTarget: image }) => setTall(image.naturalHeight >= image.naturalWidth)}
        />
      ) : (
        <>
          <CoverArt seed={seed} />
          {lettered && <span className="lettering" data-name={world?.name} />}
        </>
      )}
    </div>
  );
}
