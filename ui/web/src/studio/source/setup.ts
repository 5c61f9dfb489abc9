import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import {
  HighlightStyle,
  bracketMatching,
  foldGutter,
  foldKeymap,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Draft } from "../draft/draft";
import { s } from "../words";
import { completion } from "./completion";
import { hangingIndent } from "./hanging";

const colours = HighlightStyle.define([
  { tag: [tags.definition(tags.propertyName), tags.keyword, tags.tagName], color: "var(--accent)" },
  { tag: tags.comment, color: "var(--soft)", fontStyle: "italic" },
  { tag: [tags.string, tags.regexp], color: "var(--success)" },
  { tag: [tags.number, tags.bool, tags.null, tags.attributeName], color: "var(--warning)" },
  { tag: [tags.punctuation, tags.meta, tags.special(tags.string)], color: "var(--soft)" },
]);

const isYaml = (file: string) => /\.ya?ml$/i.test(file);

/** Few worlds have an interface, so its language is fetched for those. */
export async function scriptLanguage(file: string): Promise<Extension> {
  if (!/\.([jt]sx?|json)$/i.test(file)) return [];
  const { javascript } = await import("@codemirror/lang-javascript");
  return javascript({ jsx: !/\.ts$/i.test(file), typescript: true });
}

export function setup(draft: Draft, file: string, describedBy: string): Extension {
  return [
    lineNumbers(),
    foldGutter(),
    history(),
    highlightSpecialChars(),
    highlightActiveLine(),
    highlightSelectionMatches({ minSelectionLength: 3 }),
    bracketMatching(),
    search({ top: true }),
    syntaxHighlighting(colours),
    EditorView.lineWrapping,
    hangingIndent,
    EditorState.phrases.of(s.code.phrases),
    EditorView.contentAttributes.of({
      "aria-label": file,
      "aria-describedby": describedBy,
      tabindex: "0",
    }),
    isYaml(file)
      ? [yaml(), autocompletion({ override: [completion(draft, file)], icons: false })]
      : autocompletion({ icons: false }),
    // CodeMirror lets Tab move the focus just after Escape.
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      ...foldKeymap,
      ...lintKeymap,
    ]),
  ];
}
