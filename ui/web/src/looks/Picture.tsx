import { type ComponentProps, type ReactNode, useState } from "react";
import { useMedia } from "./media";

interface Props extends ComponentProps<"img"> {
  source: string;
  /** Shown while the picture is held back, or if it cannot be loaded. */
  otherwise?: ReactNode;
}

export function Picture({ source, otherwise, alt = "", ...rest }: Props) {
  const url = useMedia().url(source);
  const [failed, setFailed] = useState<string | null>(null);
  if (!url || url === failed) return otherwise;
  return <img src={url} alt={alt} loading="lazy" onError={() => setFailed(url)} {...rest} />;
}
