import { Pencil } from "lucide-react";
import { Suspense, lazy, use, useState } from "react";
import { api } from "../api";
import { edition, shelf } from "../library/shelves";
import { useStore } from "../store";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { InsetContext } from "./inset";
import "./storyTitle.css";

const RenameDialog = lazy(async () => ({
  default: (await import("../library/RenameDialog")).RenameDialog,
}));

/** Heads the page and its tab. A story with no title of its own goes by its world's name. */
export function StoryTitle({ story, world }: { story: string; world: string }) {
  const [renaming, setRenaming] = useState(false);
  const { value: cards } = useLoaded(api.stories, useStore(edition));
  const title = cards?.find(({ id }) => id === story)?.title ?? "";
  if (use(InsetContext)) return null;
  return (
    <>
      <title>{[title, world, t.name].filter(Boolean).join(" · ")}</title>
      <h1 className="story-title">
        <button className="quiet" title={t.library.renameStory} onClick={() => setRenaming(true)}>
          <span dir="auto">{title || world}</span>
          <Pencil />
        </button>
      </h1>
      {renaming && (
        <Suspense>
          <RenameDialog
            heading={t.library.renameStory}
            name={title}
            otherwise={world}
            save={(typed) => shelf.renameStory(story, typed)}
            onClose={() => setRenaming(false)}
          />
        </Suspense>
      )}
    </>
  );
}
