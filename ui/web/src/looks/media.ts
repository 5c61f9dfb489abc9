import { createContext, useContext } from "react";

/** The pictures and films of the story that is open. */
export interface Media {
  allowed: boolean;
  allow: () => void;
  /** Null where there is nothing that may be loaded. */
  url: (source: string) => string | null;
}

export const MediaContext = createContext<Media>({
  allowed: false,
  allow: () => {},
  url: () => null,
});

export function useMedia(): Media {
  return useContext(MediaContext);
}
