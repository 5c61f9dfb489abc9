import { useState } from "react";
import { address } from "../api";
import { Threads } from "../parts/Threads";
import { tint } from "../parts/tint";
import type { WorldCard } from "../protocol";

function hueOf(name: string) {
  return [...name].reduce((hue, letter) => (hue * 31 + letter.codePointAt(0)!) % 360, 0);
}

/** A story may outlive its world, and then only the name is known. */
export function Cover({ name, world }: { name: string; world?: WorldCard }) {
  const [failed, setFailed] = useState(false);
  const [tall, setTall] = useState(false);
  return (
    <div
      className={tall ? "cover tall" : "cover"}
      style={tint(world?.accent ?? `hsl(${hueOf(name)} 40% 40%)`)}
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
        <Threads seed={name} />
      )}
    </div>
  );
}
