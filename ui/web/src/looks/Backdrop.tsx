import type { BackgroundView } from "../protocol";
import { Picture } from "./Picture";

/** The scene behind the story. The text lies on a sheet of the theme's paper, whatever it shows. */
export function Backdrop({ background }: { background: BackgroundView }) {
  const { source, blur, dim, opacity, position } = background;
  const style = {
    opacity,
    objectPosition: position,
    filter: `blur(${blur}px) brightness(${1 - dim})`,
    // A blur fades the edges, so they are put out of sight.
    inset: -2 * blur,
    width: `calc(100% + ${4 * blur}px)`,
    height: `calc(100% + ${4 * blur}px)`,
  };
  return (
    <div className="backdrop">
      <Picture key={source} source={source} style={style} />
    </div>
  );
}
