import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, StateEffect, type Text, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useId, useRef } from "react";
import type { DraftProblem } from "../../protocol";
import { useBench, usePlace } from "../editor/bench";
import { s } from "../words";
import { scriptLanguage, setup } from "./setup";
import "./source.css";

const fromDraft = Annotation.define<true>();
const withNewlines = (text: string) => text.replace(/\r\n?/g, "\n");

/** The one stretch that differs, so that the cursor and the scroll stay where they are. */
function difference(old: string, now: string) {
  const most = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === now[start]) start++;
  while (end < most - start && old.at(-1 - end) === now.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: now.slice(start, now.length - end) };
}

function lineIn(doc: Text, number: number) {
  const { from, to, text } = doc.line(Math.min(Math.max(number, 1), doc.lines));
  return { from: from + text.search(/\S|$/), to };
}

function diagnostic(doc: Text, { line, severity, message, hint }: DraftProblem): Diagnostic {
  return { ...lineIn(doc, line), severity, message: hint ? `${message}\n${hint}` : message };
}

export default function Source({ file }: { file: string }) {
  const { draft, cursors } = useBench();
  const place = usePlace();
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const help = useId();

  useEffect(() => {
    let held = draft.state.get().files[file] ?? "";
    let marked: DraftProblem[] | undefined;
    const view = new EditorView({
      parent: holder.current!,
      doc: held,
      extensions: [
        setup(draft, file, help),
        EditorView.updateListener.of(({ docChanged, selectionSet, transactions, state }) => {
          if (selectionSet) cursors.set(file, state.doc.lineAt(state.selection.main.head).number);
          if (!docChanged || transactions.some((it) => it.annotation(fromDraft))) return;
          held = state.doc.sliceString(0, undefined, held.includes("\r\n") ? "\r\n" : "\n");
          void draft.setText(file, held);
        }),
      ],
    });

    function follow() {
      const { files, problems, waiting } = draft.state.get();
      const text = files[file];
      if (text !== undefined && text !== held) {
        held = text;
        view.dispatch({
          changes: difference(view.state.doc.toString(), withNewlines(text)),
          annotations: [fromDraft.of(true), Transaction.addToHistory.of(false)],
        });
      }
      // Until the server has caught up, its lines are those of an older text.
      if (waiting || problems === marked || view.composing) return;
      marked = problems;
      const ours = problems.filter((problem) => problem.file === file);
      view.dispatch(
        setDiagnostics(
          view.state,
          ours.map((it) => diagnostic(view.state.doc, it)),
        ),
      );
    }

    // Problems come up from below, and must not cover the cursor.
    const resized = new ResizeObserver(() => {
      const { head } = view.state.selection.main;
      if (view.hasFocus)
        view.dispatch({ effects: EditorView.scrollIntoView(head, { yMargin: 32 }) });
    });
    resized.observe(view.dom);

    editor.current = view;
    follow();
    void scriptLanguage(file).then((language) => {
      if (editor.current === view)
        view.dispatch({ effects: StateEffect.appendConfig.of(language) });
    });
    const unsubscribe = draft.state.subscribe(follow);
    return () => {
      unsubscribe();
      resized.disconnect();
      editor.current = null;
      view.destroy();
    };
  }, [draft, cursors, file, help]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !place.line) return;
    const { from } = lineIn(view.state.doc, place.line);
    const effects = EditorView.scrollIntoView(from, { y: "start", yMargin: 72 });
    view.dispatch({ selection: { anchor: from }, effects });
    // On a phone it would bring up the keyboard, over the line.
    if (matchMedia("(hover: hover)").matches) view.focus();
  }, [place]);

  return (
    <div className="source-view">
      <div ref={holder} />
      <p id={help} className="hint">
        {s.code.keys}
      </p>
    </div>
  );
}
