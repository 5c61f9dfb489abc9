import type { CompletionSource } from "@codemirror/autocomplete";
import { request } from "../../api";
import type { Draft } from "../draft/draft";
import { WORLD_FILE } from "../draft/foresee";
import { type Schema, offersAt } from "./offers";
import { spotAfter } from "./spot";

let schema: Promise<Schema | undefined> | undefined;

/** If it cannot be fetched, names are still offered, and it is asked for again. */
function loadSchema() {
  return (schema ??= request<Schema>("GET", "studio/schema").catch(() => (schema = undefined)));
}

export function completion(draft: Draft, file: string): CompletionSource {
  // A line that is half written may leave the world unreadable, and so without names.
  const known: Record<string, string[]> = {};
  const learn = () => {
    const { names, playable } = draft.state.get();
    for (const [kind, list] of Object.entries(names))
      if (playable || list.length) known[kind] = list;
  };
  learn();
  if (file === WORLD_FILE) void loadSchema();

  return async ({ state: { doc }, pos, explicit }) => {
    const here = doc.lineAt(pos);
    const lines = [here.text.slice(0, pos - here.from)];
    for (let n = here.number - 1; n > 0 && !/^[^\s#-]/.test(lines.at(-1)!); n--) {
      lines.push(doc.line(n).text);
    }
    const spot = spotAfter(lines.reverse());
    if (!spot) return null;
    learn();
    const { word, options } = offersAt(spot, known, file === WORLD_FILE ? await loadSchema() : {});
    // Unasked, an empty spot gets a list only where nothing but the list will do.
    const opens = /(\{\{|::|^(action|timer|event) )$/.test(spot.typed);
    if (!options.length || !(explicit || /^\D/.test(word) || opens)) return null;
    return { from: pos - word.length, options };
  };
}
