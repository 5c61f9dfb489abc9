import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const DEEPEST = 16;

/** A wrapped line keeps its indentation, which in YAML is its meaning. */
export const hangingIndent = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const lines = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to; at = doc.lineAt(at).to + 1) {
    const { from, text } = doc.lineAt(at);
    const depth = Math.min(text.search(/[^ ]|$/), DEEPEST);
    if (depth)
      lines.add(from, from, Decoration.line({ attributes: { style: `--hang: ${depth}ch` } }));
  }
  return lines.finish();
});
